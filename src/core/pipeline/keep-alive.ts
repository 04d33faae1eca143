/** A worker's claim on its task while the command runs: renewing it, and learning that it is lost. */
import { type Ask, type Capture, isT2aError, pause, type RunRef, type RunState, SECOND_MS } from '../index.ts';

const LONGEST_BETWEEN_RENEWALS_MS = 60 * SECOND_MS;

const isRefusal = (error: unknown): boolean =>
  isT2aError(error, 'CONFLICT') || isT2aError(error, 'NOT_FOUND') || isT2aError(error, 'INVALID_STATUS');

/** A board that does not answer is no reason to drop the work. */
export function runStateOf(ask: Ask, ref: RunRef): Promise<RunState> {
  return ask('runState', ref).catch((): RunState => ({ claim: 'held', reported: false, superseded: false }));
}

/** Whether the task's branch is still this run's. A held claim is renewed, so that it stays so while git works. */
export async function mayCommit(ask: Ask, ref: RunRef): Promise<boolean> {
  if ((await ask('runState', ref)).claim === 'held') {
    await ask('renew', { ...ref, active: false }).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
    });
  }
  const { claim, superseded } = await ask('runState', ref);
  return claim !== 'lost' && !superseded;
}

/** Each renewal also tells the board what the command has printed since the last. */
export async function renewUntil(
  over: AbortSignal,
  { ask, ref, leaseMs }: { ask: Ask; ref: RunRef; leaseMs: number | null },
  capture: Capture,
  onLost: () => void,
): Promise<void> {
  const everyMs = Math.min((leaseMs ?? Number.POSITIVE_INFINITY) / 3, LONGEST_BETWEEN_RENEWALS_MS);
  let seen = 0;
  for (;;) {
    await pause(everyMs, over);
    if (over.aborted) return;
    const active = capture.length > seen;
    seen = capture.length;
    try {
      await ask('renew', { ...ref, active });
      if (active) await ask('record', { ...ref, evidence: { output: capture.tail } });
    } catch (error) {
      // A distant board is tried again next time: a late holder loses nothing until it is displaced.
      if (isRefusal(error) && (await runStateOf(ask, ref)).claim === 'lost') onLost();
    }
  }
}
