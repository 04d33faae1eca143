/** Keeps a runner on the list that `status` shows. */
import os from 'node:os';
import { type Ask, MINUTE_MS, SECOND_MS } from '../index.ts';
import type { Settings } from './settings.ts';

export class Presence {
  /** When to report again. */
  dueAt = 0;
  #wasWaiting = false;
  readonly #ask: Ask;
  readonly #settings: Settings;
  readonly #termMs: number;

  constructor(ask: Ask, settings: Settings) {
    this.#ask = ask;
    this.#settings = settings;
    this.#termMs = Math.max(SECOND_MS, Math.min(settings.leaseMs ?? MINUTE_MS, MINUTE_MS));
  }

  /** Writes only when a report is due, which is three times a term, and when a wait begins or ends. */
  async keepUp(waitMs: number, limited: boolean): Promise<void> {
    const waiting = waitMs > 0;
    if (performance.now() < this.dueAt && waiting === this.#wasWaiting) return;
    this.#wasWaiting = waiting;
    const { program, workers, backoffMs } = this.#settings;
    const termMs = this.#termMs;
    this.dueAt = performance.now() + termMs / 3;
    const about = { host: os.hostname(), program, workers: workers.length, limited, backoffMs };
    const written = await this.#ask('reportRunner', { ...about, termMs, waitMs: Math.ceil(waitMs) });
    if (!written) this.dueAt = Math.min(this.dueAt, performance.now() + termMs / 30);
  }

  /** If this fails, the runner drops off the list when its term ends. */
  async leave(): Promise<void> {
    await this.#ask('removeRunner', {}).catch(() => {});
  }
}
