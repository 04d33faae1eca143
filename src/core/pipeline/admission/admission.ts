/** Whether a runner may start one more run. It heeds a pause, a rate limit, a streak of failures and its caps. */

import type { Phrase } from '../../base/text/phrase.ts';
import type { PauseState } from '../../board/runs/fleet/pauses.ts';
import { describePause } from '../../board/runs/fleet/wording.ts';
import type { Ask } from '../client.ts';
import type { RunnerContext } from '../context.ts';
import type { RunResult, TaskRun } from '../task-run.ts';
import { Allowance } from './caps.ts';
import { Pacing } from './pacing.ts';
import { RateLimit } from './rate-limit.ts';

const NEVER = Number.POSITIVE_INFINITY;

export class Admission {
  readonly pacing: Pacing;
  readonly allowance: Allowance;
  readonly #limit: RateLimit;
  readonly #context: RunnerContext;
  readonly #ask: Ask;
  #pause: PauseState | null = null;
  #saidUncounted = false;

  constructor(context: RunnerContext, ask: Ask) {
    const { settings, clock } = context;
    this.pacing = new Pacing(settings.backoffMs, settings.watch);
    this.allowance = new Allowance(settings, clock.now());
    this.#limit = new RateLimit(settings.backoffMs);
    this.#context = context;
    this.#ask = ask;
  }

  /** Where it is certain that `--budget` cannot count, that is said at once, while somebody may still be watching. */
  checkBudget(): void {
    const { agent, reviewer } = this.#context.settings;
    if ([agent, reviewer?.agent ?? agent].some(({ known }) => !known || known.run.noCost)) this.#sayUncounted();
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

  mayStart(running: readonly TaskRun[]): boolean {
    const { clock } = this.#context;
    // A run that has met a limit may take a while to hand its task back.
    if (this.#pause || running.some(({ findings }) => findings.agent?.limit)) return false;
    const startTimes = running.map(({ startedAt }) => startedAt);
    return this.pacing.pausedUntil <= clock.steady() && this.#limit.allows(startTimes, clock.now());
  }

  get isPaused(): boolean {
    return this.#pause !== null;
  }

  get #limitLeftMs(): number {
    return this.#limit.waitLeft(this.#context.clock.now());
  }

  get isLimited(): boolean {
    return this.#limitLeftMs > 0;
  }

  /** How long the runner will wait of its own accord, for `status` to show. */
  get ownWaitMs(): number {
    return Math.max(this.#limitLeftMs, this.pacing.pausedUntil - this.#context.clock.steady());
  }

  /** How soon a rate limit or a pause ends by the clock. */
  get liftsInMs(): number {
    return Math.min(this.#limitLeftMs || NEVER, this.#pause?.left_ms ?? NEVER);
  }

  /** Takes note of how a run ended. Returns the tasks that have failed in a row, once there are too many. */
  learnFrom({ ref, taken, evidence, startedAt }: TaskRun, { outcome, verdict }: RunResult): number[] | undefined {
    const { rule, runsAgain } = verdict;
    const wasCutShort = rule === 'stopped' || rule === 'taken_away';
    if (typeof evidence.cost_usd === 'number') this.allowance.spend(evidence.cost_usd);
    else if (!wasCutShort && rule !== 'rate_limited' && rule !== 'runner_fault') this.#sayUncounted();
    if (rule === 'rate_limited') return undefined;
    if (!wasCutShort) this.#limit.passed(startedAt);
    // A run that was stopped from outside says nothing about its task, and a review says nothing about the author.
    return taken.review || runsAgain || rule === 'stopped'
      ? undefined
      : this.pacing.note(ref.id, outcome, this.#context.clock.steady());
  }

  /** Starts the wait for the rate limit that this run met, or makes it longer. */
  async waitOutLimit({ startedAt, findings }: TaskRun): Promise<void> {
    const now = this.#context.clock.now();
    if (!this.#limit.met(startedAt, findings.agent?.limit?.resetAt ?? null, now)) return;
    const waitMs = Math.ceil(this.#limit.waitLeft(now));
    this.#context.emit({ event: 'limited', wait_ms: waitMs, until: now + waitMs });
    await this.#recordLimit(waitMs);
  }

  /** Starts a pause after a streak of failures, unless one is running. */
  pauseAfter(failed: number[]): void {
    const now = this.#context.clock.steady();
    if (this.pacing.pausedUntil <= now)
      this.#context.emit({ event: 'paused', failed, pause_ms: this.pacing.pause(now) });
  }

  /** Tells the board that a wait is over early, because the runner is ending. */
  async close(): Promise<void> {
    if (this.isLimited) await this.#recordLimit(0);
  }

  /** Only the digest reads this record, so a failure to write it does not end the run. */
  async #recordLimit(waitMs: number): Promise<void> {
    await this.#ask('recordLimit', { waitMs }).catch(() => {});
  }
}
