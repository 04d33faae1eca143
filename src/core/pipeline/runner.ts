/** The loop that hands ready tasks to idle workers, and decides when there is nothing more to do. */

import os from 'node:os';
import { asT2aError, isT2aError, T2aError } from '../base/errors.ts';
import type { Task } from '../base/model.ts';
import type { Language } from '../base/text/phrase.ts';
import { firstLine } from '../base/text/plain.ts';
import type { ReviewsWanted } from '../board/review/agent-review.ts';
import { doubtLine, isDoubted } from '../board/review/doubt-wording.ts';
import type { Backlog } from '../board/runs/calls.ts';
import type { Retry, Wanted } from '../board/runs/choice.ts';
import type { StopRequest } from '../board/runs/fleet/runners.ts';
import { Admission } from './admission/admission.ts';
import { askAs } from './client.ts';
import type { RunnerContext } from './context.ts';
import type { WorkerStatus } from './events.ts';
import { BackgroundLander } from './landing/background.ts';
import { Presence } from './presence.ts';
import type { RunResult } from './task-run.ts';
import { TaskRun } from './task-run.ts';
import * as say from './wording.ts';

const RETRY_MS = 100;
const LONGEST_WAIT_MS = 30_000;
const NEVER = Number.POSITIVE_INFINITY;

/** A `draining` runner takes nothing more, and lets its runs finish and land. A `stopped` one ends them and lands nothing. */
type RunnerState = 'running' | 'draining' | 'stopped';

/** What a person should know of how a run ended, in one line. */
function reasonFor(
  { findings, taken }: TaskRun,
  task: Task,
  { outcome, verdict }: RunResult,
  language: Language,
): string {
  if (findings.runnerFault) return findings.runnerFault.wording.message[language];
  if (taken.review || verdict.rule === 'over_budget') return verdict.text;
  if (outcome === 'failed') return task.last_error;
  if (outcome === 'blocked') return task.blocked_reason;
  if (verdict.runsAgain) return say.WITH_MESSAGE[language];
  if (outcome === 'review' && isDoubted(task)) return task.doubts.map(doubtLine).join(' ');
  return outcome === 'review' && task.unchanged_at !== null ? say.CHANGED_NOTHING[language] : '';
}

export class Runner {
  readonly #context: RunnerContext;
  readonly #admission: Admission;
  readonly #presence: Presence;
  readonly #lander: BackgroundLander | undefined;
  /** The runs under way, by worker. */
  readonly #runs = new Map<string, TaskRun>();
  /** The tasks that this runner has handed to a reviewing agent. */
  readonly #handedIn = new Set<number>();
  /** The tasks that have been announced as pinned to another runner's agent. */
  readonly #announcedPins = new Set<number>();
  /** The tasks that a run has finished. Some may since have been sent back. */
  readonly #finished = new Set<number>();
  #runCount = 0;
  readonly #onEnd: (() => void) | undefined;
  /** Stops the lander when the request to stop at once comes through the board. */
  readonly #halt = new AbortController();
  #stopRequest: StopRequest | undefined;
  #stoppedBy: string | null = null;
  #state: RunnerState = 'running';
  #wake = new AbortController();
  #landerFailed = false;
  #failure: T2aError | undefined;
  /** Set when every agent of a list has been dropped. It is kept apart from a failure, so that finished work is still reviewed. */
  #noAgentLeft: T2aError | undefined;
  /** The task whose retry was last announced. */
  #awaitedRetry: number | undefined;

  /** Aborting `stop` stops the agents, which releases their tasks. Its reason is the name of the signal. */
  constructor(context: RunnerContext, stop: AbortSignal, onEnd?: () => void) {
    const { client, settings, git } = context;
    const ask = askAs(client, settings.name);
    this.#context = context;
    this.#onEnd = onEnd;
    this.#admission = new Admission(context, ask);
    this.#presence = new Presence(ask, context);
    const stopLanding = AbortSignal.any([stop, this.#halt.signal]);
    this.#lander =
      git && settings.land
        ? new BackgroundLander(
            context,
            { repository: git.repository, ask },
            stopLanding,
            () => this.#state === 'running',
          )
        : undefined;
    if (stop.aborted) this.#stop(String(stop.reason));
    stop.addEventListener('abort', () => this.#stop(String(stop.reason)));
  }

  workers(): WorkerStatus[] {
    const { isPaused, isLimited } = this.#admission;
    return this.#context.settings.workers.map((worker) => {
      const run = this.#runs.get(worker);
      if (!run) return { worker, state: isPaused ? 'paused' : isLimited ? 'limited' : 'idle' };
      const forMs = this.#context.clock.now() - run.startedAt;
      return {
        worker: run.worker,
        state: 'working',
        agent: run.agent.name,
        task: run.taken.brief,
        step: run.step,
        activity: run.capture.lastLine,
        forMs,
      };
    });
  }

  /** Throws if the runner ends in a way that a person must look at. */
  async run(): Promise<void> {
    let error: string | null = null;
    try {
      // A wrong project, label or database is the caller's plain error, before any event.
      await this.#backlog([], []);
      this.#admission.checkBudget();
      while (await this.#takeTurn());
      // A board that has failed must not hold up the report of its failure.
      if (!isT2aError(this.#failure, 'REMOTE')) await this.#admission.close();
      await this.#conclude();
    } catch (thrown) {
      error = asT2aError(thrown).wording.message[this.#context.language];
      throw thrown;
    } finally {
      await this.#lander?.close();
      this.#onEnd?.();
      // This comes last, so that whoever sees the runner leave the list can start another in its checkout.
      if (!isT2aError(this.#failure, 'REMOTE')) await this.#presence.leave({ error, stopped_by: this.#stoppedBy });
    }
  }

  /** Does what is due, and waits for the next change. Returns false once the runner is finished. */
  async #takeTurn(): Promise<boolean> {
    const { client, clock } = this.#context;
    const wake = new AbortController();
    this.#wake = wake;
    try {
      await this.#obeyStopRequest();
      await this.#stopUnwantedRuns();
      // This is asked before the lander is, since a run that ends in between may add to the queue.
      const wasWorking = this.#runs.size > 0;
      const stateAtLanding = this.#state;
      const isLanding = await this.#keepLanding();
      await this.#startRuns();
      const waitMs = await this.#timeUntilMoreWork(wasWorking || isLanding);
      // The lander gets one more look once the runner has stopped taking tasks.
      if (this.#lander && this.#state !== stateAtLanding) return true;
      if (this.#state !== 'running' && !wasWorking && !isLanding && this.#runs.size === 0) return false;
      await this.#presence.keepUp(this.#admission);
      const dueMs = Math.min(this.#lander?.retryAt ?? NEVER, this.#presence.dueAt) - clock.steady();
      await client.changed(wake.signal, Math.min(waitMs, Math.max(dueMs, RETRY_MS)));
      return true;
    } catch (error) {
      if (!isT2aError(error, 'BUSY')) this.#drain(asT2aError(error));
      const isOver = this.#failure !== undefined && this.#runs.size === 0;
      await clock.sleep(RETRY_MS);
      return !isOver;
    }
  }

  #drain(failure?: T2aError): void {
    if (this.#state === 'running') this.#state = 'draining';
    this.#failure ??= failure;
    this.#wake.abort();
  }

  /** Being stopped is the ordinary end of a `--watch`, and a failure otherwise. */
  #stop(signal: string): void {
    this.#stoppedBy ??= signal;
    this.#stopRuns(this.#context.settings.watch ? undefined : new T2aError('RUN_FAILED', say.interrupted(signal)));
  }

  #stopRuns(failure?: T2aError): void {
    this.#state = 'stopped';
    this.#drain(failure);
    for (const run of this.#runs.values()) run.stop();
  }

  /** A request to stop at once may follow an ordinary one. Neither is a failure. */
  async #obeyStopRequest(): Promise<void> {
    const { client, settings, emit } = this.#context;
    if (this.#state === 'stopped') return;
    const request = await client.call('stopRequest', settings.name, {});
    if (!request || request.now === this.#stopRequest?.now) return;
    this.#stopRequest = request;
    this.#stoppedBy = request.by;
    emit({ event: 'stopping', ...request });
    if (!request.now) return this.#drain();
    this.#stopRuns();
    this.#halt.abort(request.by);
  }

  #drainAtCap(): void {
    const { allowance } = this.#admission;
    const cap = this.#state === 'running' ? allowance.reached(this.#context.clock.now()) : undefined;
    if (!cap) return;
    this.#context.emit({ event: 'capped', cap, cost_usd: allowance.spentUsd });
    this.#drain();
  }

  /** Returns whether a round of landings is under way. */
  async #keepLanding(): Promise<boolean> {
    if (this.#state === 'stopped' || this.#landerFailed || !this.#lander) return false;
    return this.#lander.keepUp((error) => {
      if (error !== undefined && this.#state !== 'stopped' && !isT2aError(error, 'BUSY')) {
        this.#landerFailed = true;
        this.#drain(asT2aError(error));
      }
      this.#wake.abort();
    });
  }

  get #firstWorker(): string {
    return this.#context.settings.workers[0] ?? '';
  }

  get #tasksInHand(): number[] {
    return [...this.#runs.values()].map(({ ref }) => ref.id);
  }

  get #running(): TaskRun[] {
    return [...this.#runs.values()];
  }

  get #wanted(): Omit<Wanted, 'skip'> & { handedIn: number[] } {
    const { label, where, backoffMs, land } = this.#context.settings;
    const agents = this.#admission.authors(this.#running);
    return { label, where, backoffMs, land, agents, handedIn: [...this.#handedIn] };
  }

  #backlog(skip: number[], ids: number[]): Promise<Backlog> {
    const reviews = this.#reviewsWanted;
    return this.#context.client.call('remaining', this.#firstWorker, { ...this.#wanted, skip, ids, reviews });
  }

  /** A runner that has started its last task still has its own work reviewed, unless it has failed or its budget is spent. */
  get #reviewsWanted(): ReviewsWanted | undefined {
    const { settings, git } = this.#context;
    if (!settings.reviewer || !git || this.#state === 'stopped') return undefined;
    if (this.#failure || this.#admission.allowance.isSpent) return undefined;
    const ids = this.#state === 'running' ? undefined : [...this.#handedIn];
    return { host: os.hostname(), repository: git.repository.root, ids };
  }

  /** Stops the runs whose task was taken away or is to start again, and all of them under `pause --now`. */
  async #stopUnwantedRuns(): Promise<void> {
    const runs = [...this.#runs.values()];
    if (runs.length > 0) {
      const states = await this.#context.client.call('runStates', this.#firstWorker, {
        runs: runs.map(({ ref }) => ref),
      });
      for (const [index, run] of runs.entries()) {
        const state = states[index];
        if (state?.claim === 'lost' || (state?.claim === 'active' && state.restartAsked)) run.stop();
      }
    }
    const pauseReason = await this.#admission.readPause();
    if (pauseReason) for (const run of this.#runs.values()) run.stop(pauseReason);
  }

  async #startRuns(): Promise<void> {
    const { client, settings, clock, git, cwd: folder } = this.#context;
    const { lease, worktree, check, reviewer } = settings;
    // A runner that neither lands nor opens pull requests leaves the task's destination as it is.
    const pr = settings.pr || (settings.land ? false : undefined);
    const terms = { lease, worktree, check, pr, folder, host: os.hostname() };
    for (const [index, worker] of settings.workers.entries()) {
      this.#drainAtCap();
      if (!this.#admission.mayStart) break;
      if (this.#runs.has(worker)) continue;
      // Reviews go first, because finished work is worth more than work that has not begun.
      const [name = worker, reviews] = [reviewer?.names[index], this.#reviewsWanted];
      const program = this.#admission.freeReviewer(this.#running);
      const toReview = { ...terms, ...this.#wanted, skip: this.#tasksInHand, reviews };
      const review = reviews && program ? await client.call('takeReview', name, { ...toReview, program }) : null;
      // A task that its agent has handed back is ready again while that agent is still running.
      const skip = [...this.#admission.pacing.resting(clock.steady()), ...this.#tasksInHand];
      const taken =
        review ??
        (this.#state === 'running' &&
          (await client.call('take', worker, { ...terms, ...this.#wanted, skip, place: git?.repository.place })));
      if (!taken) break;
      if (!review) this.#admission.allowance.started++;
      void this.#runToEnd(worker, new TaskRun(this.#context, review ? name : worker, taken));
      if (settings.once) this.#drain();
    }
    this.#drainAtCap();
  }

  /** How long to wait if the board does not change. If no more work can come, the runner starts to drain. */
  async #timeUntilMoreWork(isBusy: boolean): Promise<number> {
    const { settings, clock } = this.#context;
    const { pacing, allowance } = this.#admission;
    if (this.#state !== 'running') return LONGEST_WAIT_MS;
    const longestMs = Math.min(LONGEST_WAIT_MS, allowance.endsAt - clock.now());
    if (this.#runs.size === settings.workers.length) return longestMs;

    const now = clock.steady();
    const { liftsInMs } = this.#admission;
    const inHand = this.#tasksInHand;
    const resting = pacing.resting(now);
    const backlog = await this.#backlog([...resting, ...inHand], resting);
    const { takeable, reviewable, awaitsAgent, retry, ready_ids, leases } = backlog;
    const { mayStart } = this.#admission;
    if (mayStart && (takeable || (reviewable && this.#admission.freeReviewer(this.#running)))) return 0;
    this.#announcePins(backlog);
    if (inHand.length === 0 && mayStart) this.#announce(retry);
    const hasWork = takeable || reviewable || awaitsAgent;
    const wakeAt = Math.min(pacing.wakeAt(ready_ids, now), now + (retry?.in_ms ?? NEVER));
    const moreMayCome =
      settings.watch || isBusy || hasWork || inHand.length > 0 || leases > 0 || Number.isFinite(wakeAt);
    if (!moreMayCome) this.#drain();
    return Math.min(wakeAt - now, liftsInMs, longestMs);
  }

  #announce(retry: Retry | null): void {
    if (retry && retry.id !== this.#awaitedRetry) this.#context.emit({ notice: 'retry due', retry });
    this.#awaitedRetry = retry?.id;
  }

  #announcePins({ pinnedElsewhere }: Backlog): void {
    const { emit, settings, language } = this.#context;
    const names = this.#admission.authors([]).flatMap(({ name, state }) => (state === 'dropped' ? [] : name));
    for (const { id, labels } of pinnedElsewhere) {
      if (this.#announcedPins.has(id) || names.length === 0) continue;
      this.#announcedPins.add(id);
      const message = say.pinnedElsewhere(id, labels, names)[language];
      emit({ event: 'warning', worker: settings.name, task_id: id, message });
    }
  }

  /** `slot` is the worker whose place the run takes. A review goes by another name than that worker's. */
  async #runToEnd(slot: string, run: TaskRun): Promise<void> {
    const { emit, clock, language, settings } = this.#context;
    const { worker } = run;
    const agent = run.agent.name;
    const { project_name: _name, tracks: _tracks, deps: _deps, dependents: _dependents, ...claimed } = run.taken.brief;
    run.runBudget = this.#admission.allowance.openRunBudget(settings.workers.length, run.agent.known?.run);
    this.#runs.set(slot, run);
    this.#awaitedRetry = undefined;
    if (this.#state === 'stopped') run.stop();
    emit({ event: run.taken.review ? 'reviewing' : 'started', worker, agent, task: claimed });
    try {
      const result = await run.run();
      const task = result.task ?? run.taken.brief;
      const { outcome, verdict, review } = result;
      const end = {
        ...{ worker, agent, task, rule: verdict.rule },
        reason: firstLine(review?.findings ?? reasonFor(run, task, result, language), 200),
        duration_ms: clock.now() - run.startedAt,
        output_path: run.capture.path,
      };
      emit(
        run.taken.review
          ? { event: 'reviewed', answer: review?.state ?? 'due', ...end }
          : { event: 'ended', outcome, ...end },
      );
      await this.#learnFrom(run, result);
    } catch (error) {
      this.#drain(asT2aError(error));
    }
    run.runBudget.release();
    this.#runs.delete(slot);
    this.#wake.abort();
  }

  async #learnFrom(run: TaskRun, result: RunResult): Promise<void> {
    // A bad key is one agent's trouble, and the list may have another.
    const hasBadKey = run.findings.agent?.limit?.kind === 'bad key';
    const fault = hasBadKey ? undefined : run.findings.runnerFault;
    const metLimit = hasBadKey || result.verdict.rule === 'rate_limited';
    if (!run.taken.review) this.#runCount++;
    if (result.verdict.rule === 'for_reviewer') this.#handedIn.add(run.ref.id);
    if (result.outcome === 'done') this.#finished.add(run.ref.id);
    // A brief that is too large is one task's trouble. Any other fault would meet the next task too.
    if (fault?.code === 'TOO_LARGE') this.#failure ??= fault;
    else if (fault) this.#drain(fault);
    if (run.findings.agent?.hasNoCost && !run.findings.stopped && this.#admission.allowance.needsCosts)
      this.#drain(new T2aError('RUN_FAILED', say.gaveNoCost(run.ref.id)));
    const streak = this.#admission.learnFrom(run, result);
    if (streak || metLimit) this.#presence.dueAt = 0;
    const noAgentLeft = metLimit ? await this.#admission.restAgentOf(run, this.#state === 'running') : undefined;
    this.#noAgentLeft ??= noAgentLeft;
    if (noAgentLeft) this.#drain();
    if (streak && this.#context.settings.watch) this.#admission.pauseAfter(streak);
    else if (streak)
      this.#drain(new T2aError('RUN_FAILED', (run.wasEmpty ? say.allEmpty : say.gaveUp)(streak), { failed: streak }));
  }

  async #conclude(): Promise<void> {
    const failure = this.#failure ?? this.#noAgentLeft;
    if (failure && failure.code !== 'RUN_FAILED' && failure.code !== 'TOO_LARGE') throw failure;
    const backlog = await this.#backlog([], [...this.#admission.pacing.failed, ...(this.#lander?.returned ?? [])]);
    const {
      blocked_ids: failed,
      ready_ids: _ready,
      done_ids: _done,
      leases: _leases,
      takeable: _takeable,
      reviewable: _reviewable,
      awaitsAgent: _awaitsAgent,
      pinnedElsewhere: _pinnedElsewhere,
      retry: _retry,
      ...remaining
    } = backlog;
    this.#announcePins(backlog);
    const { client, settings, emit } = this.#context;
    const open = settings.pr && { requests: await client.call('openRequests', settings.name, { ids: [] }) };
    const { done_ids } = await this.#backlog([], [...this.#finished]);
    const counts = { runs: this.#runCount, done: done_ids.length, landed: this.#lander?.landed.size ?? 0 };
    emit({ event: 'finished', ...counts, remaining, ...open });
    if (failure) throw new T2aError('RUN_FAILED', failure.wording, { failed, ...failure.details });
    if (failed.length > 0) throw new T2aError('RUN_FAILED', say.leftBlocked(failed), { failed });
    const held = this.#state === 'stopped' ? [] : (this.#lander?.held ?? []);
    if (held.length === 0) return;
    const ids = held.map(({ id }) => id);
    throw new T2aError('LAND_FAILED', say.leftHeld(ids, say.landingFlags(this.#context.settings, held)), { held });
  }
}
