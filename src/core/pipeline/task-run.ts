/** One run: takes a claimed task through the steps, and records the verdict on the board. */

import path from 'node:path';
import { asT2aError, isT2aError } from '../base/errors.ts';
import { SECOND_MS } from '../base/model.ts';
import { ProcessTag } from '../base/system/process-tag.ts';
import type { Phrase } from '../base/text/phrase.ts';
import type { Taken } from '../board/runs/calls.ts';
import type { Evidence } from '../board/runs/rows.ts';
import type { RunEnding, RunRef, RunState, Settled } from '../board/runs/settle.ts';
import { withRunnerCopy } from '../store/workspace/environment.ts';
import type { RunBudget } from './admission/caps.ts';
import type { Agent } from './agents/named.ts';
import type { Ask } from './client.ts';
import { askAs } from './client.ts';
import type { RunnerContext } from './context.ts';
import { renewUntil, reportActivityUntil } from './keep-alive.ts';
import { maskFileOf } from './masking.ts';
import { Capture } from './output/capture.ts';
import { reviewSteps } from './reviewer/steps.ts';
import type { LineResult, LineSettings, RunLine } from './shell-line.ts';
import { lineRunner } from './shell-line.ts';
import type { StepName } from './steps/index.ts';
import { STEPS } from './steps/index.ts';
import type { RunInProgress, RunStep } from './steps/step.ts';
import { TaskFault } from './task-fault.ts';
import type { Facts, Findings, Verdict } from './verdict.ts';
import { isDecided, verdictOn } from './verdict.ts';
import * as say from './wording.ts';
import type { Worktree } from './worktrees/prepare.ts';
import { installingInClone } from './worktrees/setup-line.ts';

const SETTLE_TRIES = 3;

const AS_CLAIMED: RunState = {
  claim: 'active',
  superseded: false,
  reported: null,
  restartAsked: false,
  hasUnreadMessage: false,
  lastReview: null,
};

export type RunResult = Settled & { verdict: Verdict };

export class TaskRun implements RunInProgress {
  readonly context: RunnerContext;
  readonly worker: string;
  readonly taken: Taken;
  readonly agent: Agent;
  readonly ref: RunRef;
  readonly ask: Ask;
  readonly capture: Capture;
  readonly processes: LineSettings;
  readonly runLine: RunLine;
  readonly findings: Findings = { doubts: [] };
  readonly evidence: Partial<Evidence> = {};
  readonly services = new ProcessTag();
  readonly afterwards: (() => unknown)[] = [];
  readonly startedAt: number;
  runBudget: RunBudget | undefined;
  worktree: Worktree | undefined;
  cwd: string;
  filesBefore: Map<string, string> | undefined;
  step: StepName = 'prepare';
  #board = AS_CLAIMED;
  readonly #stop = new AbortController();

  constructor(context: RunnerContext, worker: string, taken: Taken) {
    const { client, settings, launch } = context;
    const { id, project_name } = taken.brief;
    this.context = context;
    this.worker = worker;
    this.taken = taken;
    const agents = (taken.review && settings.reviewer?.agents) || settings.agents;
    this.agent = agents.find(({ name }) => name === taken.agent) ?? agents[0];
    this.ref = { id, claim: taken.claim };
    this.ask = askAs(client, worker);
    this.cwd = context.cwd;
    this.startedAt = context.clock.now();
    this.capture = new Capture(path.join(context.outputFolder, path.basename(`${id}-${taken.claim}.log`)));
    const own = {
      T2A_TASK_ID: String(id),
      T2A_CLAIM: taken.claim,
      T2A_AGENT: worker,
      T2A_PROJECT: project_name,
      T2A_MASK_FILE: maskFileOf(this.capture),
    };
    const env = { ...context.env, ...withRunnerCopy({ ...client.childEnv, ...own }) };
    this.processes = { env, timeoutMs: settings.timeoutMs, launch, clock: context.clock, stop: this.#stop.signal };
    this.runLine = (line, cwd, options): Promise<LineResult> => {
      const installing = this.worktree && installingInClone(this.worktree.top, cwd);
      return lineRunner({ ...this.processes, env: { ...this.processes.env, ...installing } }, this.capture)(
        line,
        cwd,
        options,
      );
    };
  }

  /** Ends the run's processes. The reason goes into the task's log. */
  stop(reason: Phrase = say.RUNNER_STOPPED): void {
    // Once the check is over the work is complete, and stopping would only throw it away.
    if (this.#stop.signal.aborted || this.step === 'tidy') return;
    this.findings.stopped = reason;
    this.#stop.abort();
  }

  /** A board that does not answer is no reason to drop the work, so its last answer stands. */
  async readBoard(): Promise<RunState> {
    this.#board = await this.ask('runState', this.ref).catch(() => this.#board);
    return this.#board;
  }

  /** The warning goes into the run's output too, where a reviewer will find it later. */
  warn(warning: Phrase): void {
    const message = warning[this.context.language];
    this.capture.note(`${message}\n`);
    this.context.emit({ event: 'warning', worker: this.worker, task_id: this.ref.id, message });
  }

  async run(): Promise<RunResult> {
    const { clock, settings } = this.context;
    const live = { ask: this.ask, ref: this.ref, capture: this.capture, clock };
    const over = new AbortController();
    const keepingAlive = Promise.all([
      renewUntil(over.signal, live, settings.leaseMs, () => this.stop()),
      reportActivityUntil(over.signal, live),
    ]);
    await this.#takeSteps();
    this.#stop.abort();
    this.capture.close();
    over.abort();
    await keepingAlive;
    try {
      return await this.#settle();
    } finally {
      for (const action of this.afterwards) await action();
    }
  }

  get verdict(): Verdict {
    return verdictOn(this.#facts, this.context.language);
  }

  /** Whether it ended well, but changed nothing and reported nothing, as a program does that only prints an error. */
  get wasEmpty(): boolean {
    return this.#board.reported === null && this.verdict.doubts.some(({ kind }) => kind === 'unchanged');
  }

  get #facts(): Facts {
    return {
      ...this.findings,
      board: this.#board,
      settings: this.context.settings,
      isReview: Boolean(this.taken.review),
    };
  }

  get #steps(): readonly RunStep<StepName>[] {
    const { git } = this.context;
    const { review } = this.taken;
    return review && git ? reviewSteps(this, review, git.repository) : STEPS;
  }

  async #takeSteps(): Promise<void> {
    for (const step of this.#steps) {
      if (isDecided(this.#facts) && !step.runsAnyway?.(this)) continue;
      this.step = step.name;
      await step.run(this).catch((error: unknown) => this.#noteFault(error));
    }
  }

  #noteFault(error: unknown): void {
    if (error === this.#stop.signal.reason) return;
    if (error instanceof TaskFault) this.findings.taskFault ??= say.worktreeFault(this.ref.id, error.cause.wording);
    else this.findings.runnerFault ??= asT2aError(error);
  }

  #endingFor({ rule, verb, text, runsAgain, doubts }: Verdict): RunEnding {
    const { agent, check, stopped } = this.findings;
    return {
      verb,
      text,
      doubts,
      forReviewer: rule === 'for_reviewer' ? { advisory: this.context.settings.submit } : undefined,
      reviewed: this.taken.review?.commit,
      lastWords: agent?.failure || stopped ? '' : agent?.lastWords,
      keepsLastWords: runsAgain,
      checked: check ? (check.passed ? 'passed' : 'failed') : null,
      maxAttempts: this.context.settings.max,
    };
  }

  async #settle(): Promise<RunResult> {
    const { capture, context } = this;
    for (let failures = 0; ; ) {
      const { verdict } = this;
      const limited = Number(verdict.rule === 'rate_limited');
      const evidence = { ...this.evidence, limited, output: capture.tail, activity: capture.lastLine };
      try {
        const answer = await this.ask('settle', {
          ...this.ref,
          ending: this.#endingFor(verdict),
          evidence,
          basedOn: this.#board,
        });
        if (!('outdated' in answer)) return { ...answer, verdict };
        this.#board = answer.outdated;
      } catch (error) {
        // Settling twice is harmless, and giving up would have the work done again.
        if (++failures === SETTLE_TRIES || !isT2aError(error, 'REMOTE')) throw error;
        await context.clock.sleep(failures * SECOND_MS);
      }
    }
  }
}
