/** The loop that hands ready tasks to idle workers, and decides when the run is over. */
import os from 'node:os';
import { askAs, asT2aError, type Backlog, isT2aError, pause, type Settled, T2aError } from '../index.ts';
import { landingFlags } from '../../commands/land/wording.ts';
import type { RunContext } from './context.ts';
import type { Display } from '../../commands/run/renderer.ts';
import { Job } from './task-run.ts';
import type { Landings } from './landing/background.ts';
import { Presence } from './presence.ts';
import { Throttle } from './admission/admission.ts';
import * as say from '../../commands/run/wording.ts';

const RETRY_MS = 100;
const LONGEST_WAIT_MS = 30_000;
const NEVER = Number.POSITIVE_INFINITY;

export class Runner {
  readonly #context: RunContext;
  readonly #display: Display;
  readonly #throttle: Throttle;
  readonly #presence: Presence;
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
    const ask = askAs(context.client, context.settings.name);
    this.#throttle = new Throttle(context.settings, ask, display);
    this.#presence = new Presence(ask, context.settings);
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
    this.#throttle.checkBudget();
    for (let over = false; !over; ) {
      const wake = new AbortController();
      this.#wake = wake;
      try {
        await this.#stopLostJobs();
        await this.#throttle.heedPause(this.#jobs);
        // Asked before the landings are, since a job that ends in between may add to the queue.
        const working = this.#jobs.size > 0;
        const landing = await this.#keepLanding();
        const waitMs = await this.#dispatch(working || landing);
        over = this.#closing && !working && !landing && this.#jobs.size === 0;
        if (over) break;
        await this.#presence.keepUp(this.#throttle.ownWaitMs, this.#throttle.isLimited);
        const retryMs = Math.min(this.#landings?.retryAt ?? NEVER, this.#presence.dueAt) - performance.now();
        await this.#context.client.changed(wake.signal, Math.min(waitMs, Math.max(retryMs, RETRY_MS)));
      } catch (error) {
        if (!isT2aError(error, 'BUSY')) this.#close(asT2aError(error));
        over = this.#failure !== undefined && this.#jobs.size === 0;
        await pause(RETRY_MS);
      }
    }
    // A board that has failed must not hold up the report of its failure.
    if (!isT2aError(this.#failure, 'REMOTE')) {
      await this.#throttle.close();
      await this.#presence.leave();
    }
    await this.#conclude();
  }

  #close(failure?: T2aError): void {
    this.#closing = true;
    this.#failure ??= failure;
    this.#wake.abort();
  }

  /** Closes the run once a cap is reached. */
  #heedCaps(): void {
    const cap = this.#closing ? undefined : this.#throttle.allowance.reached(Date.now());
    if (!cap) return;
    this.#display.capped(cap, this.#throttle.allowance.spentUsd);
    this.#close();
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
  async #dispatch(busy: boolean): Promise<number> {
    const { client, settings, cwd: folder } = this.#context;
    const { label, lease, backoffMs, worktree, land, check } = settings;
    const place = this.#context.git?.repository.place;
    const wanted = { label, lease, backoffMs, host: os.hostname(), folder, worktree, land, check, place };
    const { pacing, allowance } = this.#throttle;
    for (const worker of settings.workers) {
      this.#heedCaps();
      if (this.#closing || !this.#throttle.mayStart([...this.#jobs.values()])) break;
      if (this.#jobs.has(worker)) continue;
      // A task that its command has handed back is ready again while that command is still running.
      const skip = [...pacing.resting(performance.now()), ...[...this.#jobs.values()].map(({ ref }) => ref.id)];
      const taken = await client.call('take', worker, { ...wanted, skip, program: settings.program });
      if (!taken) break;
      allowance.started++;
      void this.#work(new Job(this.#context, worker, taken));
      if (settings.once) this.#close();
    }
    this.#heedCaps();
    if (this.#closing) return LONGEST_WAIT_MS;
    const longestMs = Math.min(LONGEST_WAIT_MS, allowance.endsAt - Date.now());
    if (this.#jobs.size === settings.workers.length) return longestMs;

    const now = performance.now();
    const { liftsInMs } = this.#throttle;
    const inHand = [...this.#jobs.values()].map(({ ref }) => ref.id);
    const resting = pacing.resting(now);
    const backlog = await this.#backlog([...resting, ...inHand], resting);
    const mayStart = this.#throttle.mayStart([...this.#jobs.values()]);
    if (backlog.takeable && mayStart) return 0;
    const { retry } = backlog;
    if (inHand.length === 0 && mayStart) this.#display.awaiting(retry);
    const wakeAt = Math.min(pacing.wakeAt(backlog.ready_ids, now), now + (retry?.in_ms ?? NEVER));
    const moreMayCome =
      settings.watch || busy || backlog.takeable || inHand.length > 0 || backlog.leases > 0 || Number.isFinite(wakeAt);
    if (!moreMayCome) this.#close();
    return Math.min(wakeAt - now, liftsInMs, longestMs);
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
    const { fault, limit } = job;
    this.#tally.runs++;
    if (outcome === 'done') this.#tally.done++;
    // A brief that is too large is one task's trouble. Any other fault would meet the next task too.
    if (fault?.code === 'TOO_LARGE') this.#failure ??= fault;
    else if (fault) this.#close(fault);
    const streak = this.#throttle.learnFrom(job, outcome, this.#stopped);
    if (streak || limit) this.#presence.dueAt = 0;
    if (limit && !this.#closing) await this.#throttle.waitOut(job);
    if (!streak) return;
    const { pacing } = this.#throttle;
    const now = performance.now();
    if (!this.#context.settings.watch) this.#close(new T2aError('RUN_FAILED', say.gaveUp(streak), { failed: streak }));
    else if (pacing.pausedUntil <= now) this.#display.paused(streak, pacing.pause(now));
  }

  async #conclude(): Promise<void> {
    const failure = this.#failure;
    if (failure && failure.code !== 'RUN_FAILED' && failure.code !== 'TOO_LARGE') throw failure;
    const backlog = await this.#backlog([], [...this.#throttle.pacing.failed, ...this.#display.returned]);
    const failed = backlog.blocked_ids;
    this.#display.finished(this.#tally, backlog);
    if (failure) throw new T2aError('RUN_FAILED', failure.wording, { failed, ...failure.details });
    if (failed.length > 0) throw new T2aError('RUN_FAILED', say.leftBlocked(failed), { failed });
    const held = this.#stopped ? [] : (this.#landings?.held ?? []);
    if (held.length > 0)
      throw new T2aError(
        'LAND_FAILED',
        say.leftHeld(
          held.map(({ id }) => id),
          landingFlags(this.#context.settings, held),
        ),
        { held },
      );
  }
}
