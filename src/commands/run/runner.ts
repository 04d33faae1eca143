/** The loop that hands ready tasks to idle workers, and decides when the run is over. */
import os from 'node:os';
import {
  type Ask,
  askAs,
  asT2aError,
  type Backlog,
  describePause,
  isT2aError,
  type PauseState,
  pause,
  type Settled,
  T2aError,
} from '../../core/index.ts';
import { Allowance } from './caps.ts';
import type { RunContext } from './context.ts';
import type { Display } from './display.ts';
import { HOSTS } from './hosts/index.ts';
import { Job } from './job.ts';
import type { Landings } from './landings.ts';
import { Pacing } from './pacing.ts';
import { Presence } from './presence.ts';
import { RateLimit } from './rate-limit.ts';
import * as say from './wording.ts';

const RETRY_MS = 100;
const LONGEST_WAIT_MS = 30_000;
const NEVER = Number.POSITIVE_INFINITY;

export class Runner {
  readonly #context: RunContext;
  readonly #display: Display;
  readonly #pacing: Pacing;
  readonly #limit: RateLimit;
  readonly #allowance: Allowance;
  readonly #presence: Presence;
  /** Asks under the runner's own name. */
  readonly #ask: Ask;
  /** The jobs that `pause --now` has stopped, which says nothing about their tasks. */
  readonly #suspended = new WeakSet<Job>();
  /** By worker. */
  readonly #jobs: Map<string, Job>;
  readonly #landings: Landings | undefined;
  readonly #caller: string;
  readonly #tally = { runs: 0, done: 0 };
  #wake = new AbortController();
  /** Take nothing more, and end when the jobs in hand have. */
  #closing = false;
  #stopped = false;
  #landerFailed = false;
  #failure: T2aError | undefined;

  constructor(context: RunContext, display: Display, jobs: Map<string, Job>, landings: Landings | undefined) {
    this.#landings = landings;
    this.#context = context;
    this.#display = display;
    this.#jobs = jobs;
    this.#pacing = new Pacing(context.settings.backoffMs, context.settings.watch);
    this.#limit = new RateLimit(context.settings.backoffMs);
    this.#allowance = new Allowance(context.settings, Date.now());
    this.#ask = askAs(context.client, context.settings.name);
    this.#presence = new Presence(this.#ask, context.settings);
    this.#caller = context.settings.workers[0] ?? '';
  }

  /** Stops the commands, which releases their tasks. Being stopped is the ordinary end of a watch. */
  stop(cause: string): void {
    this.#stopped = true;
    this.#close(this.#context.settings.watch ? undefined : new T2aError('RUN_FAILED', say.interrupted(cause)));
    for (const job of this.#jobs.values()) job.stop();
  }

  async run(): Promise<void> {
    // A wrong project, label or database is the caller's plain error, before any stream has begun.
    await this.#backlog([], []);
    // Said at once where it is certain, while somebody may still be watching.
    const { budgetUsd, with: host } = this.#context.settings;
    if (budgetUsd !== undefined && (!host || HOSTS[host].noCost)) this.#display.uncounted();
    for (let over = false; !over; ) {
      const wake = new AbortController();
      this.#wake = wake;
      try {
        await this.#stopLostJobs();
        const paused = await this.#heedPause();
        // Asked before the landings are, since a job that ends in between may add to the queue.
        const working = this.#jobs.size > 0;
        const landing = await this.#keepLanding();
        const waitMs = await this.#dispatch(working || landing, paused);
        over = this.#closing && !working && !landing && this.#jobs.size === 0;
        if (over) break;
        await this.#presence.keepUp(
          Math.max(this.#limit.waitLeft(Date.now()), this.#pacing.pausedUntil - performance.now()),
        );
        const retryMs = Math.min(this.#landings?.retryAt ?? NEVER, this.#presence.dueAt) - performance.now();
        await this.#context.client.changed(wake.signal, Math.min(waitMs, Math.max(retryMs, RETRY_MS)));
      } catch (error) {
        if (!isT2aError(error, 'BUSY')) this.#close(asT2aError(error));
        over = this.#failure !== undefined && this.#jobs.size === 0;
        await pause(RETRY_MS);
      }
    }
    // A board that has failed must not hold up the report of its failure.
    if (!isT2aError(this.#failure, 'REMOTE')) await this.#leave();
    await this.#conclude();
  }

  #close(failure?: T2aError): void {
    this.#closing = true;
    this.#failure ??= failure;
    this.#wake.abort();
  }

  async #leave(): Promise<void> {
    if (this.#limit.waitLeft(Date.now()) > 0) await this.#recordLimit(0);
    await this.#presence.leave();
  }

  /** It serves only the digest, so a failure to write it does not end the run. */
  async #recordLimit(waitMs: number): Promise<void> {
    await this.#ask('recordLimit', { waitMs }).catch(() => {});
  }

  async #heedPause(): Promise<PauseState | null> {
    const state = await this.#ask('pauseState', {});
    this.#display.pauseIs(state?.paused ?? null);
    if (!state?.stops_runs) return state;
    for (const job of this.#jobs.values()) {
      this.#suspended.add(job);
      job.stop(describePause(state.paused, Date.now()));
    }
    return state;
  }

  /** Closes the run once a cap is reached. */
  #heedCaps(): void {
    const cap = this.#closing ? undefined : this.#allowance.reached(Date.now());
    if (!cap) return;
    this.#display.capped(cap, this.#allowance.spentUsd);
    this.#close();
  }

  #mayStart(paused: PauseState | null): boolean {
    const jobs = [...this.#jobs.values()];
    // A job that has met a limit may take a while to hand its task back.
    if (jobs.some(({ limit }) => limit)) return false;
    const running = jobs.map(({ startedAt }) => startedAt);
    return !paused && this.#pacing.pausedUntil <= performance.now() && this.#limit.allows(running, Date.now());
  }

  /** Returns whether a round of landings is under way. */
  async #keepLanding(): Promise<boolean> {
    if (this.#stopped || this.#landerFailed || !this.#landings) return false;
    return this.#landings.keepUp((error) => {
      if (error !== undefined && !this.#stopped && !isT2aError(error, 'BUSY')) {
        this.#landerFailed = true;
        this.#close(asT2aError(error));
      }
      this.#wake.abort();
    });
  }

  #backlog(skip: number[], ids: number[]): Promise<Backlog> {
    const { label, backoffMs, land } = this.#context.settings;
    return this.#context.client.call('remaining', this.#caller, { label, backoffMs, land, skip, ids });
  }

  async #stopLostJobs(): Promise<void> {
    const jobs = [...this.#jobs.values()];
    if (jobs.length === 0) return;
    const standings = await this.#context.client.call('standings', this.#caller, { runs: jobs.map(({ ref }) => ref) });
    for (const [index, job] of jobs.entries())
      if (standings[index] === 'lost' || standings[index] === 'restart') job.stop();
  }

  /** Starts what can be started, and returns how long to wait if the board does not change. */
  async #dispatch(busy: boolean, paused: PauseState | null): Promise<number> {
    const { client, settings, cwd: folder } = this.#context;
    const { label, lease, backoffMs, worktree, land } = settings;
    const wanted = { label, lease, backoffMs, host: os.hostname(), folder, worktree, land };
    const pacing = this.#pacing;
    for (const worker of settings.workers) {
      this.#heedCaps();
      if (this.#closing || !this.#mayStart(paused)) break;
      if (this.#jobs.has(worker)) continue;
      // A task that its command has handed back is ready again while that command is still running.
      const skip = [...pacing.resting(performance.now()), ...[...this.#jobs.values()].map(({ ref }) => ref.id)];
      const taken = await client.call('take', worker, { ...wanted, skip, program: settings.program });
      if (!taken) break;
      this.#allowance.started++;
      void this.#work(new Job(this.#context, worker, taken));
      if (settings.once) this.#close();
    }
    this.#heedCaps();
    if (this.#closing) return LONGEST_WAIT_MS;
    const longestMs = Math.min(LONGEST_WAIT_MS, this.#allowance.endsAt - Date.now());
    if (this.#jobs.size === settings.workers.length) return longestMs;

    const now = performance.now();
    const limitMs = this.#limit.waitLeft(Date.now());
    const inHand = [...this.#jobs.values()].map(({ ref }) => ref.id);
    const resting = pacing.resting(now);
    const backlog = await this.#backlog([...resting, ...inHand], resting);
    const mayStart = this.#mayStart(paused);
    if (backlog.takeable && mayStart) return 0;
    const { retry } = backlog;
    if (inHand.length === 0 && mayStart) this.#display.awaiting(retry);
    const wakeAt = Math.min(pacing.wakeAt(backlog.ready_ids, now), now + (retry?.in_ms ?? NEVER));
    const moreMayCome =
      settings.watch || busy || backlog.takeable || inHand.length > 0 || backlog.leases > 0 || Number.isFinite(wakeAt);
    if (!moreMayCome) this.#close();
    return Math.min(wakeAt - now, limitMs || NEVER, paused?.left_ms ?? NEVER, longestMs);
  }

  async #work(job: Job): Promise<void> {
    this.#jobs.set(job.worker, job);
    if (this.#stopped) job.stop();
    this.#display.started(job);
    job.onWarning = (warning): void => this.#display.warned(job, warning);
    try {
      const settled = await job.run();
      this.#display.ended(job, settled);
      await this.#learnFrom(job, settled);
    } catch (error) {
      this.#close(asT2aError(error));
    }
    this.#jobs.delete(job.worker);
    this.#wake.abort();
  }

  async #learnFrom(job: Job, { outcome }: Settled): Promise<void> {
    const { ref, fault, again, limit, usage, startedAt } = job;
    const now = performance.now();
    this.#tally.runs++;
    if (outcome === 'done') this.#tally.done++;
    // A brief that is too large is one task's trouble. Any other fault would meet the next task too.
    if (fault?.code === 'TOO_LARGE') this.#failure ??= fault;
    else if (fault) this.#close(fault);
    const cutShort = outcome === 'lost' || (outcome === 'released' && (this.#suspended.has(job) || this.#stopped));
    const cost = usage.cost_usd;
    if (cost !== null) this.#allowance.spend(cost);
    else if (this.#context.settings.budgetUsd !== undefined && !limit && !fault && !cutShort) this.#display.uncounted();
    if (limit) return this.#waitOut(startedAt, limit.resetAt);
    if (!cutShort) this.#limit.passed(startedAt);
    const streak = again || (cutShort && outcome !== 'lost') ? undefined : this.#pacing.note(ref.id, outcome, now);
    if (!streak) return;
    this.#presence.dueAt = 0;
    if (!this.#context.settings.watch) this.#close(new T2aError('RUN_FAILED', say.gaveUp(streak), { failed: streak }));
    else if (this.#pacing.pausedUntil <= now) this.#display.paused(streak, this.#pacing.pause(now));
  }

  async #waitOut(startedAt: number, resetAt: number | null): Promise<void> {
    const now = Date.now();
    if (this.#closing || !this.#limit.met(startedAt, resetAt, now)) return;
    const waitMs = Math.ceil(this.#limit.waitLeft(now));
    this.#display.limited(waitMs, now);
    this.#presence.dueAt = 0;
    await this.#recordLimit(waitMs);
  }

  async #conclude(): Promise<void> {
    const failure = this.#failure;
    if (failure && failure.code !== 'RUN_FAILED' && failure.code !== 'TOO_LARGE') throw failure;
    const backlog = await this.#backlog([], [...this.#pacing.failed, ...this.#display.returned]);
    const failed = backlog.blocked_ids;
    this.#display.finished(this.#tally, backlog);
    if (failure) throw new T2aError('RUN_FAILED', failure.wording, { failed, ...failure.details });
    if (failed.length > 0) throw new T2aError('RUN_FAILED', say.leftBlocked(failed), { failed });
    const held = this.#stopped ? [] : (this.#landings?.held ?? []);
    if (held.length > 0) throw new T2aError('LAND_FAILED', say.leftHeld(held.map(({ id }) => id)), { held });
  }
}
