/** Keeps a runner on the list that `status` shows. */

import os from 'node:os';
import { MINUTE_MS, SECOND_MS } from '../base/model.ts';
import type { Clock } from '../base/system/clock.ts';
import type { Ask } from './client.ts';
import type { RunnerContext } from './context.ts';
import type { RunnerSettings } from './settings.ts';

export class Presence {
  /** When to report again. */
  dueAt = 0;
  #wasWaiting = false;
  readonly #ask: Ask;
  readonly #settings: RunnerSettings;
  readonly #clock: Clock;
  readonly #termMs: number;

  constructor(ask: Ask, { settings, clock }: RunnerContext) {
    this.#clock = clock;
    this.#ask = ask;
    this.#settings = settings;
    this.#termMs = Math.max(SECOND_MS, Math.min(settings.leaseMs ?? MINUTE_MS, MINUTE_MS));
  }

  /** Each report keeps the runner on the list for one term. It is written three times a term, and when a wait begins or ends. */
  async keepUp(waitMs: number, limited: boolean): Promise<void> {
    const waiting = waitMs > 0;
    if (this.#clock.steady() < this.dueAt && waiting === this.#wasWaiting) return;
    this.#wasWaiting = waiting;
    const { agent, workers, backoffMs } = this.#settings;
    const termMs = this.#termMs;
    this.dueAt = this.#clock.steady() + termMs / 3;
    const about = { host: os.hostname(), program: agent.name, workers: workers.length, limited, backoffMs };
    const written = await this.#ask('reportRunner', { ...about, termMs, waitMs: Math.ceil(waitMs) });
    if (!written) this.dueAt = Math.min(this.dueAt, this.#clock.steady() + termMs / 30);
  }

  /** If this fails, the runner drops off the list when its term ends. */
  async leave(): Promise<void> {
    await this.#ask('removeRunner', {}).catch(() => {});
  }
}
