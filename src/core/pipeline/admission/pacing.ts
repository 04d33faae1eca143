/** Which released tasks to leave alone for now, and when failures say more about the command than about the tasks. */

import { SECOND_MS } from '../../base/model.ts';
import { doubledWait } from '../../board/runs/choice.ts';
import type { RunOutcome } from '../../board/runs/settle.ts';

const FAILURES_IN_A_ROW = 3;
const NEVER = Number.POSITIVE_INFINITY;

export class Pacing {
  /** The tasks whose latest run failed. */
  readonly failed = new Set<number>();
  pausedUntil = 0;
  readonly #backoffMs: number;
  readonly #watch: boolean;
  readonly #rests = new Map<number, { until: number; times: number }>();
  readonly #streak = new Set<number>();
  #pauses = 0;

  constructor(backoffMs: number, watch: boolean) {
    this.#backoffMs = backoffMs;
    this.#watch = watch;
  }

  /** Returns the tasks that failed in a row, once there are too many. An empty run counts as a failure here. */
  note(id: number, outcome: RunOutcome, now: number, wasEmpty = false): number[] | undefined {
    const times = this.#rests.get(id)?.times ?? 0;
    const rest = (ms: number): void => void this.#rests.set(id, { until: now + ms, times: times + 1 });
    this.failed.delete(id);
    if (outcome === 'failed') this.failed.add(id);
    if (outcome === 'failed' || wasEmpty) {
      this.#streak.add(id);
      return this.#streak.size >= FAILURES_IN_A_ROW ? [...this.#streak] : undefined;
    }
    // A release charges no attempt, so without a rest an agent could take and release the same task for ever.
    if (outcome === 'released') rest(this.#watch ? doubledWait(Math.max(this.#backoffMs, SECOND_MS), times) : NEVER);
    // Whoever took the task away did not mean it to start again at once.
    else if (outcome === 'lost') rest(this.#backoffMs);
    else {
      this.#rests.delete(id);
      this.#streak.clear();
      this.#pauses = 0;
    }
    return undefined;
  }

  /** Starts a pause, longer than the one before it, and returns its length. */
  pause(now: number): number {
    const ms = doubledWait(Math.max(this.#backoffMs, SECOND_MS), ++this.#pauses);
    this.pausedUntil = now + ms;
    this.#streak.clear();
    return ms;
  }

  resting(now: number): number[] {
    return [...this.#rests].filter(([, { until }]) => until > now).map(([id]) => id);
  }

  /** When the pause ends or, if there is no pause, when the first of these tasks may be tried again. */
  wakeAt(ids: readonly number[], now: number): number {
    if (this.pausedUntil > now) return this.pausedUntil;
    return ids.reduce((first, id) => Math.min(first, this.#rests.get(id)?.until ?? NEVER), NEVER);
  }
}
