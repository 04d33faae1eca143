/** Whether a runner may start one more run. It heeds a pause, its agents' limits, a streak of failures and its caps. */

import { T2aError } from '../../base/errors.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import type { ListedAgent } from '../../board/runs/assignment.ts';
import type { PauseState } from '../../board/runs/fleet/pauses.ts';
import { describePause } from '../../board/runs/fleet/wording.ts';
import type { Agent } from '../agents/named.ts';
import type { Ask } from '../client.ts';
import type { RunnerContext } from '../context.ts';
import { agentsOf } from '../settings.ts';
import type { RunResult, TaskRun } from '../task-run.ts';
import * as say from '../wording.ts';
import { Allowance } from './caps.ts';
import { Pacing } from './pacing.ts';
import { type Rest, Roster } from './roster.ts';

const NEVER = Number.POSITIVE_INFINITY;

export class Admission {
  readonly pacing: Pacing;
  readonly allowance: Allowance;
  readonly #roster: Roster;
  readonly #context: RunnerContext;
  readonly #ask: Ask;
  /** By the name of each agent that was dropped for a bad key. */
  readonly #signInErrors = new Map<string, T2aError>();
  #hasWaited = false;
  #pause: PauseState | null = null;
  #saidUncounted = false;

  constructor(context: RunnerContext, ask: Ask) {
    const { settings, clock } = context;
    this.pacing = new Pacing(settings.backoffMs, settings.watch);
    this.allowance = new Allowance(settings, clock.now());
    this.#roster = new Roster(settings.backoffMs);
    this.#context = context;
    this.#ask = ask;
  }

  /**
   * If an agent is known not to report costs, this warns or refuses at the start, while somebody may still be watching.
   */
  checkBudget(): void {
    const costless = agentsOf(this.#context.settings).find(({ kind, known }) => kind === 'own' || known?.run.noCost);
    if (!costless) return;
    if (this.allowance.needsCosts) throw new T2aError('USAGE', say.reportsNoCost(costless.name));
    this.#sayUncounted();
  }

  #sayUncounted(): void {
    if (this.#saidUncounted || this.#context.settings.budgetUsd === undefined) return;
    this.#saidUncounted = true;
    this.#context.emit({ event: 'uncounted' });
  }

  /** Reads the project's pause. Returns the reason to stop the runs under way, if it is a `pause --now`. */
  async readPause(): Promise<Phrase | undefined> {
    const before = this.#pause?.paused;
    this.#pause = await this.#ask('pauseState', {});
    const paused = this.#pause?.paused;
    if (JSON.stringify(paused) !== JSON.stringify(before))
      this.#context.emit(paused ? { event: 'suspended', paused } : { event: 'resumed' });
    return paused && this.#pause?.stops_runs ? describePause(paused, this.#context.clock.now()) : undefined;
  }

  /** Whether the runner may start anything at all. Each agent must be free as well. */
  get mayStart(): boolean {
    return !this.#pause && this.allowance.freeUsd > 0 && this.pacing.pausedUntil <= this.#context.clock.steady();
  }

  #listed(agents: readonly Agent[], running: readonly TaskRun[]): ListedAgent[] {
    const now = this.#context.clock.now();
    return agents.map((agent) => ({ name: agent.name, state: this.#roster.stateOf(agent, running, now) }));
  }

  #firstFree(agents: readonly Agent[], running: readonly TaskRun[]): string | undefined {
    return this.#listed(agents, running).find(({ state }) => state === 'free')?.name;
  }

  authors(running: readonly TaskRun[]): ListedAgent[] {
    return this.#listed(this.#context.settings.agents, running);
  }

  freeReviewer(running: readonly TaskRun[]): string | undefined {
    return this.#firstFree(this.#context.settings.reviewer?.agents ?? [], running);
  }

  /** The author that is preferred among those that are not resting, or else among all. */
  get firstAuthor(): string {
    const { agents } = this.#context.settings;
    return this.#firstFree(agents, []) ?? agents[0].name;
  }

  get rests(): Rest[] {
    return this.#roster.rests(this.#context.clock.now());
  }

  get isPaused(): boolean {
    return this.#pause !== null;
  }

  /**
   * How long it is until one of the authoring agents can work. It is zero once all are dropped, since there is then
   * none to wait for.
   */
  get #limitLeftMs(): number {
    const { settings, clock } = this.#context;
    const leftMs = Math.min(...settings.agents.map((agent) => this.#roster.waitLeft(agent, clock.now())));
    return leftMs === NEVER ? 0 : leftMs;
  }

  get isLimited(): boolean {
    return this.#limitLeftMs > 0;
  }

  /** How long the runner will wait of its own accord, for `status` to show. */
  get ownWaitMs(): number {
    return Math.max(this.#limitLeftMs, this.pacing.pausedUntil - this.#context.clock.steady());
  }

  /** How soon an agent's rest or a pause ends by the clock. */
  get liftsInMs(): number {
    const now = this.#context.clock.now();
    return Math.min(...this.rests.map(({ until }) => until - now), this.#pause?.left_ms ?? NEVER);
  }

  /** Takes note of how a run ended. Returns the tasks that have failed in a row, once there are too many. */
  learnFrom(run: TaskRun, { outcome, verdict }: RunResult): number[] | undefined {
    const { ref, taken, evidence } = run;
    const { rule, runsAgain } = verdict;
    const wasCutShort = rule === 'stopped' || rule === 'taken_away';
    const wasServed = evidence.agent_ms !== undefined && rule !== 'rate_limited' && rule !== 'runner_fault';
    if (run.runBudget?.assumedUsd) {
      const message = say.shareCharged(ref.id, run.runBudget.assumedUsd)[this.#context.language];
      this.#context.emit({ event: 'warning', worker: run.worker, task_id: ref.id, message });
    } else if (wasServed && typeof evidence.cost_usd !== 'number') this.#sayUncounted();
    if (rule === 'rate_limited' || run.findings.agent?.limit?.kind === 'bad key') return undefined;
    if (!wasCutShort) this.#roster.passed(run);
    // A run that was stopped from outside says nothing about its task, and a review says nothing about the author.
    return taken.review || runsAgain || rule === 'stopped'
      ? undefined
      : this.pacing.note(ref.id, outcome, this.#context.clock.steady(), run.wasEmpty);
  }

  /** Rests or drops the agent whose run met a limit. Returns an error if that leaves no author, or no reviewer. */
  async restAgentOf(run: TaskRun, willWait: boolean): Promise<T2aError | undefined> {
    const { settings, clock, emit } = this.#context;
    const [limit, now] = [run.findings.agent?.limit, clock.now()];
    if (!limit || !this.#roster.met(run, limit, now)) return undefined;
    if (run.findings.runnerFault) this.#signInErrors.set(run.agent.name, run.findings.runnerFault);
    const { agents, reviewer } = settings;
    const { kind: reason, cause } = limit;
    const peers = (run.taken.review && reviewer?.agents) || agents;
    const change = { agent: run.agent.name, next: this.#firstFree(peers, []) ?? null };
    const waitMs = Math.ceil(this.#roster.waitLeft(run.agent, now));
    if (reason === 'no credit' || reason === 'bad key') emit({ event: 'dropped', ...change, reason, cause });
    else if (willWait) emit({ event: 'limited', ...change, reason, wait_ms: waitMs, until: now + waitMs });
    // Time is lost only while no author can work.
    if (willWait && this.isLimited) await this.#recordLimit(Math.ceil(this.#limitLeftMs));
    const emptied = [agents, reviewer?.agents].find((list) =>
      list?.every((agent) => this.#roster.waitLeft(agent, now) === NEVER),
    );
    const names = emptied?.map(({ name }) => name);
    if (!names) return undefined;
    return (
      names.map((name) => this.#signInErrors.get(name)).findLast(Boolean) ??
      new T2aError('RUN_FAILED', say.noAgentLeft(names, cause))
    );
  }

  /** Starts a pause after a streak of failures, unless one is running. */
  pauseAfter(failed: number[]): void {
    const now = this.#context.clock.steady();
    if (this.pacing.pausedUntil <= now)
      this.#context.emit({ event: 'paused', failed, pause_ms: this.pacing.pause(now) });
  }

  /** Tells the board that the wait for a rate limit is over early, because the runner is ending. */
  async close(): Promise<void> {
    if (this.#hasWaited && this.isLimited) await this.#recordLimit(0);
  }

  /** Only the digest reads this record, so a failure to write it does not end the run. */
  async #recordLimit(waitMs: number): Promise<void> {
    this.#hasWaited = true;
    await this.#ask('recordLimit', { waitMs }).catch(() => {});
  }
}
