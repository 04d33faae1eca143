/** A worker's hold on its task while the command runs: renewing it, and learning that it is lost. */
import { isT2aError, pause, type RunRef, type RunStanding, SECOND_MS } from '../../core/index.ts';
import type { Capture } from './capture.ts';
import type { Desk } from './client.ts';

const LONGEST_BETWEEN_RENEWALS_MS = 60 * SECOND_MS;

export interface Hold {
  desk: Desk;
  worker: string;
  ref: RunRef;
  leaseMs: number | null;
}

/** A board that does not answer is no reason to drop the work. */
export async function standingOf({ desk, worker, ref }: Hold): Promise<RunStanding> {
  const standings = await desk.call('standings', worker, { runs: [ref] }).catch(() => []);
  return standings[0] ?? 'held';
}

/** Each renewal also tells the board what the command has printed since the last. */
export async function renewUntil(over: AbortSignal, hold: Hold, capture: Capture, onLost: () => void): Promise<void> {
  const { desk, worker, ref, leaseMs } = hold;
  const everyMs = Math.min((leaseMs ?? Number.POSITIVE_INFINITY) / 3, LONGEST_BETWEEN_RENEWALS_MS);
  let seen = 0;
  for (;;) {
    await pause(everyMs, over);
    if (over.aborted) return;
    const active = capture.length > seen;
    seen = capture.length;
    try {
      await desk.call('renew', worker, { ...ref, active });
      if (active) await desk.call('record', worker, { ...ref, evidence: { output: capture.tail } });
    } catch (error) {
      // A busy or distant board is tried again next time: a late holder loses nothing until it is displaced.
      const refused = isT2aError(error, 'CONFLICT') || isT2aError(error, 'NOT_FOUND');
      if (refused && (await standingOf(hold)) === 'lost') onLost();
    }
  }
}
