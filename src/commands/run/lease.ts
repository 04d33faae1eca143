/** A worker's hold on its task while the command runs: renewing it, and learning that it is lost. */
import { type ClaimState, isT2aError, pause, type RunRef, SECOND_MS } from '../../core/index.ts';
import type { Capture } from './capture.ts';
import type { RunnerClient } from './client.ts';

const LONGEST_BETWEEN_RENEWALS_MS = 60 * SECOND_MS;

export interface RunClaim {
  client: RunnerClient;
  worker: string;
  ref: RunRef;
  leaseMs: number | null;
}

/** A board that does not answer is no reason to drop the work. */
export async function claimStateOf({ client, worker, ref }: RunClaim): Promise<ClaimState> {
  const standings = await client.call('standings', worker, { runs: [ref] }).catch(() => []);
  return standings[0] ?? 'held';
}

/** Each renewal also tells the board what the command has printed since the last. */
export async function renewUntil(
  over: AbortSignal,
  hold: RunClaim,
  capture: Capture,
  onLost: () => void,
): Promise<void> {
  const { client, worker, ref, leaseMs } = hold;
  const everyMs = Math.min((leaseMs ?? Number.POSITIVE_INFINITY) / 3, LONGEST_BETWEEN_RENEWALS_MS);
  let seen = 0;
  for (;;) {
    await pause(everyMs, over);
    if (over.aborted) return;
    const active = capture.length > seen;
    seen = capture.length;
    try {
      await client.call('renew', worker, { ...ref, active });
      if (active) await client.call('record', worker, { ...ref, evidence: { output: capture.tail } });
    } catch (error) {
      // A busy or distant board is tried again next time: a late holder loses nothing until it is displaced.
      const refused = isT2aError(error, 'CONFLICT') || isT2aError(error, 'NOT_FOUND');
      if (refused && (await claimStateOf(hold)) === 'lost') onLost();
    }
  }
}
