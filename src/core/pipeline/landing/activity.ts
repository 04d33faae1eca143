/** Tells the board what the lander is doing, so that a stuck queue can be seen. */

import os from 'node:os';
import { MINUTE_MS } from '../../base/model.ts';
import type { Clock } from '../../base/system/clock.ts';
import type { LanderStep } from '../../board/runs/fleet/landers.ts';
import type { Ask } from '../client.ts';

const TERM_MS = MINUTE_MS;
/** A step that is over sooner than this is not worth a write. */
const FIRST_REPORT_MS = 300;

export class LanderActivity {
  /** How often in a row the target has moved under the batch. */
  restarts = 0;
  readonly #ask: Ask;
  readonly #clock: Clock;
  readonly #name = `lander-${process.pid}@${os.hostname()}`;
  #batch = { target: '', task_ids: [] as number[] };
  #step: AbortController | undefined;
  #isListed = false;

  constructor(ask: Ask, clock: Clock) {
    this.#ask = ask;
    this.#clock = clock;
  }

  startBatch(target: string, task_ids: number[]): void {
    this.#batch = { target, task_ids };
    this.start('merging');
  }

  start(doing: LanderStep): void {
    this.#step?.abort();
    this.#step = new AbortController();
    void this.#reportUntil(this.#step.signal, doing);
  }

  async #reportUntil(over: AbortSignal, doing: LanderStep): Promise<void> {
    const since = this.#clock.steady();
    const about = { ...this.#batch, name: this.#name, host: os.hostname(), doing, termMs: TERM_MS };
    for (let waitMs = FIRST_REPORT_MS; ; waitMs = TERM_MS / 3) {
      await this.#clock.sleep(waitMs, over);
      if (over.aborted) return;
      this.#isListed = true;
      await this.#ask('reportLander', { ...about, restarts: this.restarts, forMs: this.#clock.steady() - since }).catch(
        () => {},
      );
    }
  }

  /** If this fails, the lander drops off the list when its term ends. */
  async end(): Promise<void> {
    this.#step?.abort();
    if (this.#isListed) await this.#ask('removeLander', { name: this.#name }).catch(() => {});
    this.#isListed = false;
  }
}
