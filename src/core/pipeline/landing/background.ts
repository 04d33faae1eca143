/** Under `--land`: a round of landings whenever the queue has changed, beside the workers. */
import { type Ask, doubledWait, type Lander, type LandResult, SECOND_MS } from '../../index.ts';

/** Only git knows when an obstacle has gone, so held work is tried again after this long, and then ever more seldom. */
const FIRST_RETRY_MS = 5 * SECOND_MS;
const MOST_DOUBLINGS = 6;

export class Landings {
  /** What the latest round left waiting. */
  held: LandResult['held'] = [];
  /** When to try that again. */
  retryAt = Number.POSITIVE_INFINITY;
  readonly #lander: Lander;
  readonly #ask: Ask;
  #round: Promise<void> | undefined;
  #mark: string | undefined;
  #retries = 0;

  constructor(lander: Lander, ask: Ask) {
    this.#lander = lander;
    this.#ask = ask;
  }

  /** Starts a round if one is due, and returns whether one is under way. `onEnd` gets its error, if it had one. */
  async keepUp(onEnd: (error?: unknown) => void): Promise<boolean> {
    if (this.#round) return true;
    const mark = await this.#ask('queueMark', {});
    if (mark === this.#mark && performance.now() < this.retryAt) return false;
    this.#retries = mark === this.#mark ? Math.min(this.#retries + 1, MOST_DOUBLINGS) : 0;
    this.#mark = mark;
    this.#round = this.#land().then(
      () => onEnd(),
      (error: unknown) => {
        this.#mark = undefined;
        onEnd(error);
      },
    );
    return true;
  }

  async #land(): Promise<void> {
    this.retryAt = Number.POSITIVE_INFINITY;
    try {
      this.held = (await this.#lander.land()).held;
      if (this.held.length > 0) this.retryAt = performance.now() + doubledWait(FIRST_RETRY_MS, this.#retries);
    } finally {
      this.#round = undefined;
    }
  }

  async close(): Promise<void> {
    await this.#round;
    await this.#lander.close();
  }
}
