/** Keeps a runner on the list that `status` shows. */

import os from 'node:os';
import { MINUTE_MS, SECOND_MS } from '../base/model.ts';
import type { Clock } from '../base/system/clock.ts';
import type { RunnerEnd } from '../board/runs/fleet/lifetime.ts';
import type { Admission } from './admission/admission.ts';
import type { Ask } from './client.ts';
import type { RunnerContext } from './context.ts';
import type { RunnerSettings } from './settings.ts';

export class Presence {
  /** When to report again. */
  dueAt = 0;
  #lastWaits = '';
  /** Whether the board has recorded the start of a detached runner, and so expects to hear of its end. */
  #hasStarted = false;
  readonly #detached: RunnerContext['detached'];
  readonly #ask: Ask;
  readonly #settings: RunnerSettings;
  readonly #clock: Clock;
  readonly #termMs: number;

  constructor(ask: Ask, { settings, clock, detached }: RunnerContext) {
    this.#detached = detached;
    this.#clock = clock;
    this.#ask = ask;
    this.#settings = settings;
    this.#termMs = Math.max(SECOND_MS, Math.min(settings.leaseMs ?? MINUTE_MS, MINUTE_MS));
  }

  /**
   * Each report keeps the runner on the list for `termMs`. A report is written three times in that period, and whenever
   * a wait begins or ends.
   */
  async keepUp({ ownWaitMs: waitMs, isLimited: limited, rests, firstAuthor }: Admission): Promise<void> {
    const waits = JSON.stringify([waitMs > 0, rests.map(({ agent, reason }) => [agent, reason])]);
    if (this.#clock.steady() < this.dueAt && waits === this.#lastWaits) return;
    this.#lastWaits = waits;
    const { workers, backoffMs } = this.#settings;
    const resting = rests.map(({ until, ...rest }) => ({
      ...rest,
      until: Number.isFinite(until) ? Math.ceil(until - this.#clock.now()) : null,
    }));
    const termMs = this.#termMs;
    this.dueAt = this.#clock.steady() + termMs / 3;
    const about = { host: os.hostname(), program: firstAuthor, workers: workers.length, limited, resting, backoffMs };
    const report = { ...about, termMs, waitMs: Math.ceil(waitMs) };
    if (this.#detached && !this.#hasStarted) {
      await this.#ask('recordRunnerStart', { ...report, log: this.#detached.log });
      this.#hasStarted = true;
      this.#detached.onUp();
    } else if (!(await this.#ask('reportRunner', report)))
      this.dueAt = Math.min(this.dueAt, this.#clock.steady() + termMs / 30);
  }

  /** If this fails, the runner drops off the list when its term ends. */
  async leave(end: RunnerEnd): Promise<void> {
    await (this.#hasStarted ? this.#ask('recordRunnerEnd', end) : this.#ask('removeRunner', {})).catch(() => {});
  }
}
