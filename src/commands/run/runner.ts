/** The loop that hands ready tasks to idle workers, and decides when the run is over. */
import os from 'node:os';
import { asT2aError, type Backlog, isT2aError, pause, type Settled, T2aError } from '../../core/index.ts';
import type { RunContext } from './context.ts';
import type { Display } from './display.ts';
import { Job } from './job.ts';
import type { Landings } from './landings.ts';
import { Pacing } from './pacing.ts';
import * as say from './wording.ts';

const RETRY_MS = 100;
const LONGEST_WAIT_MS = 30_000;

export class Runner {
  readonly #context: RunContext;
  readonly #display: Display;
  readonly #pacing: Pacing;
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
    for (let over = false; !over; ) {
      const wake = new AbortController();
      this.#wake = wake;
      try {
        await this.#stopLostJobs();
        // Asked before the landings are, since a job that ends in between may add to the queue.
        const working = this.#jobs.size > 0;
        const landing = await this.#keepLanding();
        const waitMs = await this.#dispatch(working || landing);
        over = this.#closing && !working && !landing && this.#jobs.size === 0;
        const retryMs = (this.#landings?.retryAt ?? Number.POSITIVE_INFINITY) - performance.now();
        if (!over) await this.#context.client.changed(wake.signal, Math.min(waitMs, Math.max(retryMs, RETRY_MS)));
      } catch (error) {
        if (!isT2aError(error, 'BUSY')) this.#close(asT2aError(error));
        over = this.#failure !== undefined && this.#jobs.size === 0;
        await pause(RETRY_MS);
      }
    }
    await this.#conclude();
  }

  #close(failure?: T2aError): void {
    this.#closing = true;
    this.#failure ??= failure;
    this.#wake.abort();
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
    const { label, lease, backoffMs, worktree, land } = settings;
    const wanted = { label, lease, backoffMs, host: os.hostname(), folder, worktree, land };
    const pacing = this.#pacing;
    for (const worker of settings.workers) {
      if (this.#closing || pacing.pausedUntil > performance.now()) break;
      if (this.#jobs.has(worker)) continue;
      // A task that its command has handed back is ready again while that command is still running.
      const skip = [...pacing.resting(performance.now()), ...[...this.#jobs.values()].map(({ ref }) => ref.id)];
      const taken = await client.call('take', worker, { ...wanted, skip, program: settings.program });
      if (!taken) break;
      void this.#work(new Job(this.#context, worker, taken));
      if (settings.once) this.#close();
    }
    if (this.#closing || this.#jobs.size === settings.workers.length) return LONGEST_WAIT_MS;

    const now = performance.now();
    const inHand = [...this.#jobs.values()].map(({ ref }) => ref.id);
    const resting = pacing.resting(now);
    const backlog = await this.#backlog([...resting, ...inHand], resting);
    if (backlog.takeable && pacing.pausedUntil <= now) return 0;
    const { retry } = backlog;
    if (inHand.length === 0 && pacing.pausedUntil <= now) this.#display.awaiting(retry);
    const wakeAt = Math.min(pacing.wakeAt(backlog.ready_ids, now), now + (retry?.in_ms ?? Number.POSITIVE_INFINITY));
    const moreMayCome = settings.watch || busy || inHand.length > 0 || backlog.leases > 0 || Number.isFinite(wakeAt);
    if (!moreMayCome) this.#close();
    return Math.min(wakeAt - now, LONGEST_WAIT_MS);
  }

  async #work(job: Job): Promise<void> {
    this.#jobs.set(job.worker, job);
    if (this.#stopped) job.stop();
    this.#display.started(job);
    job.onWarning = (warning): void => this.#display.warned(job, warning);
    try {
      const settled = await job.run();
      this.#display.ended(job, settled);
      this.#learnFrom(job, settled);
    } catch (error) {
      this.#close(asT2aError(error));
    }
    this.#jobs.delete(job.worker);
    this.#wake.abort();
  }

  #learnFrom({ ref, fault, again }: Job, { outcome }: Settled): void {
    const now = performance.now();
    this.#tally.runs++;
    if (outcome === 'done') this.#tally.done++;
    // A brief that is too large is one task's trouble. Any other fault would meet the next task too.
    if (fault?.code === 'TOO_LARGE') this.#failure ??= fault;
    else if (fault) this.#close(fault);
    const streak = again ? undefined : this.#pacing.note(ref.id, outcome, now);
    if (!streak) return;
    if (!this.#context.settings.watch) this.#close(new T2aError('RUN_FAILED', say.gaveUp(streak), { failed: streak }));
    else if (this.#pacing.pausedUntil <= now) this.#display.paused(streak, this.#pacing.pause(now));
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
