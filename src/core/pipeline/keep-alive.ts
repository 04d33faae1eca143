/** What a run tells the board while it lasts: that its claim is still wanted, and what the agent is doing. */

import { isT2aError } from '../base/errors.ts';
import { SECOND_MS } from '../base/model.ts';
import type { Clock } from '../base/system/clock.ts';
import type { RunRef } from '../board/runs/settle.ts';
import type { Ask } from './client.ts';
import type { Capture } from './output/capture.ts';

const LONGEST_BETWEEN_RENEWALS_MS = 60 * SECOND_MS;
/** Activity is stored no more often than this, so that a talkative agent costs few writes. */
const BETWEEN_ACTIVITY_WRITES_MS = 5 * SECOND_MS;

export interface LiveRun {
  ask: Ask;
  ref: RunRef;
  clock: Clock;
  capture: Capture;
}

const isRefusal = (error: unknown): boolean =>
  isT2aError(error, 'CONFLICT') || isT2aError(error, 'NOT_FOUND') || isT2aError(error, 'INVALID_STATUS');

/** Whether the task's branch is still this run's. The claim is renewed first, so that it cannot lapse while git works. */
export async function ownsBranch(ask: Ask, ref: RunRef): Promise<boolean> {
  if ((await ask('runState', ref)).claim === 'active') {
    await ask('renew', { ...ref, active: false }).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
    });
  }
  const { claim, superseded } = await ask('runState', ref);
  return claim !== 'lost' && !superseded;
}

/** Each renewal also stores what the agent has printed since the last one. */
export async function renewUntil(
  over: AbortSignal,
  { ask, ref, clock, capture }: LiveRun,
  leaseMs: number | null,
  onLost: () => void,
): Promise<void> {
  const everyMs = Math.min((leaseMs ?? Number.POSITIVE_INFINITY) / 3, LONGEST_BETWEEN_RENEWALS_MS);
  let seen = 0;
  for (;;) {
    await clock.sleep(everyMs, over);
    if (over.aborted) return;
    const active = capture.length > seen;
    seen = capture.length;
    try {
      await ask('renew', { ...ref, active });
      if (active) await ask('record', { ...ref, evidence: { output: capture.tail } });
    } catch (error) {
      // A board that cannot be reached is tried again next time, since a late renewal works until somebody else claims the task.
      if (isRefusal(error) && (await ask('runState', ref).catch(() => undefined))?.claim === 'lost') onLost();
    }
  }
}

export async function reportActivityUntil(over: AbortSignal, { ask, ref, clock, capture }: LiveRun): Promise<void> {
  let seen = 0;
  for (let waitMs = SECOND_MS; ; ) {
    await clock.sleep(waitMs, over);
    if (over.aborted) return;
    const isNew = capture.length > seen;
    seen = capture.length;
    waitMs = isNew ? BETWEEN_ACTIVITY_WRITES_MS : SECOND_MS;
    if (!isNew) continue;
    await ask('record', { ...ref, evidence: { activity: capture.lastLine } }).catch(() => {
      // A board that cannot be reached is tried again next time.
      seen = 0;
    });
  }
}
