/** Whether a runner may start another job: it heeds a pause, a rate limit, a streak of failures and its caps. */
import { type Ask, describePause, type PauseState, type Settled } from '../../index.ts';
import { Allowance } from './caps.ts';
import type { Display } from '../../../commands/run/renderer.ts';
import { HOSTS } from '../agents/index.ts';
import type { Job } from '../task-run.ts';
import { Pacing } from './pacing.ts';
import { RateLimit } from './rate-limit.ts';
import type { Settings } from '../settings.ts';

const NEVER = Number.POSITIVE_INFINITY;

export class Throttle {
  readonly pacing: Pacing;
  readonly allowance: Allowance;
  readonly #limit: RateLimit;
  readonly #settings: Settings;
  readonly #ask: Ask;
  readonly #display: Display;
  /** The jobs that `pause --now` has stopped, which says nothing about their tasks. */
  readonly #suspended = new WeakSet<Job>();
  #pause: PauseState | null = null;

  constructor(settings: Settings, ask: Ask, display: Display) {
    this.pacing = new Pacing(settings.backoffMs, settings.watch);
    this.allowance = new Allowance(settings, Date.now());
    this.#limit = new RateLimit(settings.backoffMs);
    this.#settings = settings;
    this.#ask = ask;
    this.#display = display;
  }

  /** Where it is certain that `--budget` cannot count, that is said at once, while somebody may still be watching. */
  checkBudget(): void {
    const { budgetUsd, with: host } = this.#settings;
    if (budgetUsd !== undefined && (!host || HOSTS[host].noCost)) this.#display.uncounted();
  }

  async heedPause(jobs: ReadonlyMap<string, Job>): Promise<void> {
    const state = await this.#ask('pauseState', {});
    this.#pause = state;
    this.#display.pauseIs(state?.paused ?? null);
    if (!state?.stops_runs) return;
    for (const job of jobs.values()) {
      this.#suspended.add(job);
      job.stop(describePause(state.paused, Date.now()));
    }
  }

  mayStart(jobs: readonly Job[]): boolean {
    // A job that has met a limit may take a while to hand its task back.
    if (this.#pause || jobs.some(({ limit }) => limit)) return false;
    const running = jobs.map(({ startedAt }) => startedAt);
    return this.pacing.pausedUntil <= performance.now() && this.#limit.allows(running, Date.now());
  }

  get isLimited(): boolean {
    return this.#limit.waitLeft(Date.now()) > 0;
  }

  /** How long the runner will wait of its own accord, for `status` to show. */
  get ownWaitMs(): number {
    return Math.max(this.#limit.waitLeft(Date.now()), this.pacing.pausedUntil - performance.now());
  }

  /** How soon a rate limit or a pause ends by the clock. */
  get liftsInMs(): number {
    return Math.min(this.#limit.waitLeft(Date.now()) || NEVER, this.#pause?.left_ms ?? NEVER);
  }

  /** Returns the tasks that have failed in a row, once there are too many. `stopped` says that the runner was. */
  learnFrom(job: Job, outcome: Settled['outcome'], stopped: boolean): number[] | undefined {
    const { ref, fault, again, limit, usage, startedAt } = job;
    const interrupted = outcome === 'released' && (stopped || this.#suspended.has(job));
    const cutShort = interrupted || outcome === 'lost';
    if (usage.cost_usd !== null) this.allowance.spend(usage.cost_usd);
    else if (this.#settings.budgetUsd !== undefined && !limit && !fault && !cutShort) this.#display.uncounted();
    if (limit) return undefined;
    if (!cutShort) this.#limit.passed(startedAt);
    return again || interrupted ? undefined : this.pacing.note(ref.id, outcome, performance.now());
  }

  /** Starts the wait for the rate limit that this job met, or makes it longer. */
  async waitOut({ startedAt, limit }: Job): Promise<void> {
    const now = Date.now();
    if (!this.#limit.met(startedAt, limit?.resetAt ?? null, now)) return;
    const waitMs = Math.ceil(this.#limit.waitLeft(now));
    this.#display.limited(waitMs, now);
    await this.#recordLimit(waitMs);
  }

  /** Tells the board that a wait is over early, because the runner is ending. */
  async close(): Promise<void> {
    if (this.#limit.waitLeft(Date.now()) > 0) await this.#recordLimit(0);
  }

  /** It serves only the digest, so a failure to write it does not end the run. */
  async #recordLimit(waitMs: number): Promise<void> {
    await this.#ask('recordLimit', { waitMs }).catch(() => {});
  }
}
