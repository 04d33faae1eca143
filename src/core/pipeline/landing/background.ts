/** Under `--land`: a round of landings whenever the queue has changed, while the workers carry on. */

import { SECOND_MS } from '../../base/model.ts';
import { doubledWait } from '../../board/runs/choice.ts';
import type { Ask } from '../client.ts';
import type { RunnerContext } from '../context.ts';
import type { LandingEvent } from '../events.ts';
import type { GitAndBoard } from '../worktrees/repository.ts';
import { Lander } from './lander.ts';
import type { LandResult } from './result.ts';

/** Only git knows when an obstacle has gone, so held work is tried again after this long, and then ever more seldom. */
const FIRST_RETRY_MS = 5 * SECOND_MS;
const MOST_DOUBLINGS = 6;

export class BackgroundLander {
  /** What the latest round left waiting. */
  held: LandResult['held'] = [];
  /** When to try the held work again. */
  #retryHeldAt = Number.POSITIVE_INFINITY;
  readonly landed = new Set<number>();
  /** The tasks that it has sent back. */
  readonly returned = new Set<number>();
  readonly #lander: Lander;
  readonly #ask: Ask;
  readonly #context: RunnerContext;
  /** Why each held task was last said to wait, so that a retry does not say it again. */
  readonly #holds = new Map<number, string>();
  readonly #startsRuns: () => boolean;
  #round: Promise<void> | undefined;
  #queueMark: string | undefined;
  #retries = 0;

  constructor(context: RunnerContext, place: GitAndBoard, stop: AbortSignal, startsRuns: () => boolean) {
    const { settings, env, launch, clock, language } = context;
    const processes = { env, timeoutMs: settings.timeoutMs, launch, clock, stop };
    this.#lander = new Lander({
      ...place,
      options: settings,
      processes,
      language,
      emit: this.#report,
      runner: { startsRuns, endsAt: clock.now() + (settings.forMs ?? Number.POSITIVE_INFINITY) },
    });
    this.#context = context;
    this.#ask = place.ask;
    this.#startsRuns = startsRuns;
  }

  /** When the next round is due, though the queue has not changed. */
  get retryAt(): number {
    return this.#round ? Number.POSITIVE_INFINITY : Math.min(this.#retryHeldAt, this.#lander.followAt);
  }

  readonly #report = (event: LandingEvent): void => {
    if ('id' in event) {
      const { id } = event;
      const hold =
        event.event === 'held' ? `${event.reason} ${event.reason === 'turn' ? '' : event.detail}` : undefined;
      if (hold && this.#holds.get(id) === hold) return;
      if (hold) this.#holds.set(id, hold);
      else this.#holds.delete(id);
      if (event.event === 'landed') this.landed.add(id);
      if (event.event === 'returned') this.returned.add(id);
    }
    this.#context.emit(event);
  };

  /** Starts a round if one is due, and returns whether one is under way. `onEnd` gets its error, if it had one. */
  async keepUp(onEnd: (error?: unknown) => void): Promise<boolean> {
    if (this.#round) return true;
    // Once the runner stops starting tasks, work that waits for another task's conflict is tried once more, since that
    // task will not run.
    const isWaitingForRuns = this.#startsRuns() || !this.held.some(({ reason }) => reason === 'turn');
    const mark = `${await this.#ask('queueMark', {})} ${isWaitingForRuns}`;
    if (mark === this.#queueMark && this.#context.clock.steady() < this.retryAt) return false;
    this.#retries = mark === this.#queueMark ? Math.min(this.#retries + 1, MOST_DOUBLINGS) : 0;
    this.#queueMark = mark;
    this.#round = this.#land().then(
      () => onEnd(),
      (error: unknown) => {
        this.#queueMark = undefined;
        onEnd(error);
      },
    );
    return true;
  }

  async #land(): Promise<void> {
    this.#retryHeldAt = Number.POSITIVE_INFINITY;
    try {
      this.held = (await this.#lander.land()).held;
      if (this.held.length > 0)
        this.#retryHeldAt = this.#context.clock.steady() + doubledWait(FIRST_RETRY_MS, this.#retries);
    } finally {
      this.#round = undefined;
    }
  }

  async close(): Promise<void> {
    await this.#round;
    await this.#lander.close();
  }
}
