/** Waiting out a rate limit, and then trying one task before all workers go back to work. */
import { doubledWait } from '../../board/runs/choice.ts';

/** Keeps `--backoff 0s` from hammering a service that has just asked for a rest. */
const SHORTEST_WAIT_MS = 100;

/** Its times are the wall clock's, like a reset time, so a wait also passes while the machine sleeps. */
export class RateLimit {
  readonly #backoffMs: number;
  /** When the latest wait ends. */
  #until = 0;
  /** The waits since a run last got through. */
  #waits = 0;

  constructor(backoffMs: number) {
    this.#backoffMs = Math.max(backoffMs, SHORTEST_WAIT_MS);
  }

  /** A run has met the limit. Returns whether that made the wait longer. */
  met(startedAt: number, resetAt: number | null, now: number): boolean {
    const reset = resetAt !== null && resetAt > now ? resetAt : undefined;
    // Workers that were running together meet the same limit, which counts once.
    const known = startedAt < this.#until;
    const until = reset ?? (known ? 0 : now + doubledWait(this.#backoffMs, this.#waits));
    if (until <= this.#until) return false;
    if (!known || this.#waits === 0) this.#waits++;
    this.#until = until;
    return true;
  }

  /** A run has ended without meeting it. One that began before the wait was over proves nothing. */
  passed(startedAt: number): void {
    if (startedAt >= this.#until) this.#waits = 0;
  }

  waitLeft(now: number): number {
    return Math.max(0, this.#until - now);
  }

  /** Whether another run may start beside those that started at these times. */
  allows(running: readonly number[], now: number): boolean {
    return now >= this.#until && (this.#waits === 0 || running.every((startedAt) => startedAt < this.#until));
  }
}
