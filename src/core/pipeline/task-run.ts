/** One claimed task, from preparing its folder to handing in what came of it. */
import path from 'node:path';
import {
  type Ask,
  askAs,
  asT2aError,
  Capture,
  type Collected,
  type Evidence,
  isT2aError,
  type Judgement,
  type LineSettings,
  lineRunner,
  type Phrase,
  pause,
  type RunEnding,
  type RunLine,
  type RunRef,
  SECOND_MS,
  type Settled,
  type T2aError,
  type Taken,
  UNKNOWN_USAGE,
  type Usage,
  type Worktree,
  withRunnerCopy,
} from '../index.ts';
import { reportActivityUntil } from '../../commands/run/activity.ts';
import { type CommandEnd, runOwnCommand } from './agents/own-command.ts';
import type { RunContext } from './context.ts';
import { errorOf } from '../../commands/run/failure.ts';
import { runHost } from './agents/run-program.ts';
import { mayCommit, renewUntil, runStateOf } from './keep-alive.ts';
import { promptFor } from './agents/prompt.ts';
import * as say from '../../commands/run/wording.ts';
import { collectFrom, failsAtStart, openWorktree, setUpWorktree, TaskFault } from './steps/prepare.ts';

const SETTLE_TRIES = 3;

export class Job {
  readonly worker: string;
  readonly taken: Taken;
  readonly ref: RunRef;
  readonly capture: Capture;
  readonly startedAt = Date.now();
  checking = false;
  /** The task was released only so that it can be started again at once. */
  again = false;
  usage: Usage = UNKNOWN_USAGE;
  /** Set if the task was released for a rate limit. `resetAt` is by this machine's `Date.now()`. */
  limit: { resetAt: number | null } | undefined;
  onWarning = (_warning: Phrase): void => {};
  /** What kept the runner itself from doing the job. The task is released, and charged nothing. */
  fault: T2aError | undefined;
  #stopReason: Phrase | undefined;
  readonly #context: RunContext;
  readonly #ask: Ask;
  readonly #stop = new AbortController();
  readonly #evidence: Partial<Evidence> = {};
  readonly #processes: LineSettings;
  readonly #runLine: RunLine;

  constructor(context: RunContext, worker: string, taken: Taken) {
    const { client, settings, watchdog, kill } = context;
    const { id, project_name } = taken.brief;
    this.#context = context;
    this.worker = worker;
    this.taken = taken;
    this.ref = { id, claim: taken.claim };
    this.#ask = askAs(client, worker);
    this.capture = new Capture(path.join(context.outputFolder, path.basename(`${id}-${taken.claim}.log`)));
    const own = { T2A_TASK_ID: String(id), T2A_CLAIM: taken.claim, T2A_AGENT: worker, T2A_PROJECT: project_name };
    const env = { ...context.env, ...withRunnerCopy({ ...client.childEnv, ...own }) };
    this.#processes = { env, timeoutMs: settings.timeoutMs, watchdog, stop: this.#stop.signal, kill };
    this.#runLine = lineRunner(this.#processes, this.capture);
  }

  /** The reason goes into the task's log. */
  stop(reason?: Phrase): void {
    this.#stopReason ??= reason;
    this.#stop.abort();
  }

  async run(): Promise<Settled> {
    const over = new AbortController();
    const { leaseMs } = this.#context.settings;
    const renewing = renewUntil(over.signal, { ask: this.#ask, ref: this.ref, leaseMs }, this.capture, () =>
      this.stop(),
    );
    const reporting = reportActivityUntil(over.signal, this.#ask, this.ref, this.capture);
    const ending = await this.#work().catch((error: unknown) => this.#endingFor(error));
    this.capture.close();
    over.abort();
    await Promise.all([renewing, reporting]);
    const evidence = { ...this.#evidence, ...this.usage, output: this.capture.tail, activity: this.capture.lastLine };
    for (let tries = 1; ; tries++) {
      try {
        const settled = await this.#ask('settle', { ...this.ref, ending, evidence });
        if (settled.again) this.again = true;
        return settled;
      } catch (error) {
        // Settling twice is harmless, and giving up would have the work done again.
        if (tries === SETTLE_TRIES || !isT2aError(error, 'REMOTE')) throw error;
        await pause(tries * SECOND_MS, this.#context.kill);
      }
    }
  }

  #endingFor(error: unknown): RunEnding {
    const { language } = this.#context;
    if (error === this.#stop.signal.reason)
      return { kind: 'release', reason: (this.#stopReason ?? say.RUNNER_STOPPED)[language] };
    if (error instanceof TaskFault)
      return { kind: 'block', reason: say.worktreeFault(this.ref.id, error.cause.wording)[language] };
    this.fault = asT2aError(error);
    return { kind: 'release', reason: this.fault.wording.message[language] };
  }

  async #work(): Promise<RunEnding> {
    const { settings, language } = this.#context;
    const { check, trustExit, submit: alwaysSubmit, max } = settings;
    const worktree = await this.#prepare();
    const cwd = worktree?.cwd ?? this.#context.cwd;
    const end = await this.#command(cwd, worktree);
    const state = await runStateOf(this.#ask, this.ref);
    // An agent that has reported its work, and then hung or met a limit, has still done the work.
    const succeeded = !this.#stop.signal.aborted && (end.exit.timedOut || end.limit ? state.reported : !end.failed);
    // A merge is concluded only for a command that had the time to resolve it.
    const work = worktree && (await this.#collect(succeeded ? worktree : { ...worktree, merging: undefined }));
    this.#stop.signal.throwIfAborted();

    if (end.fault) throw end.fault;
    if (!state.reported && state.claim === 'held') {
      if (end.limit) return this.#limited(end);
      if (end.question) return { kind: 'block', reason: end.question };
    }

    const ending: Judgement = {
      ...{ kind: 'judge', command: 'succeeded', check: 'none', error: '' },
      ...{
        stdout: end.result,
        trustExit,
        alwaysSubmit,
        max,
        unchanged: work?.changed === false,
        flagged: work?.flagged?.[language],
      },
    };
    const trouble = work?.trouble?.[language] ?? '';
    if (!succeeded)
      return { ...ending, command: 'failed', error: errorOf(this.#context, say.commandFailed, end, trouble) };
    if (trouble) return { ...ending, command: 'failed', error: trouble };
    if (state.claim !== 'held') return ending;
    this.again = worktree?.conflict?.more ?? false;
    if (this.again) return { kind: 'release', reason: say.ANOTHER_MERGE[language] };
    return check === undefined ? ending : this.#checked(ending, check, cwd, worktree);
  }

  async #prepare(): Promise<Worktree | undefined> {
    const { git, settings } = this.#context;
    const { start } = this.taken;
    const worktree = git && start ? await openWorktree(git, this.#ask, this.taken, start, settings.into) : undefined;
    this.capture.open(this.#context.language);
    for (const warning of worktree?.warnings ?? []) this.#warn(warning);
    const place = worktree && {
      repository: worktree.repository.root,
      branch: worktree.branch,
      base: worktree.base,
      target: worktree.target,
    };
    await this.#ask('record', { ...this.ref, evidence: { output_path: this.capture.path, ...place } });
    this.#stop.signal.throwIfAborted();
    if (worktree && settings.setup !== undefined) await setUpWorktree(worktree, settings.setup, this.#runLine);
    return worktree;
  }

  async #command(cwd: string, worktree: Worktree | undefined): Promise<CommandEnd> {
    const { settings, language } = this.#context;
    const attempt = {
      ...{ context: this.#context, taken: this.taken, capture: this.capture },
      launch: { ...this.#processes, cwd, env: { ...this.#processes.env, PWD: cwd } },
      prompt: promptFor(this.taken.brief, settings.check, language, worktree),
    };
    const end = await (settings.with ? runHost(settings.with, attempt) : runOwnCommand(attempt));
    this.usage = end.usage ?? UNKNOWN_USAGE;
    this.#evidence.conversation = end.conversation ?? null;
    return end;
  }

  #limited({ limit, cause }: CommandEnd): RunEnding {
    this.limit = limit;
    this.#evidence.limited = 1;
    return { kind: 'release', reason: say.rateLimited(cause)[this.#context.language] };
  }

  async #checked(ending: Judgement, check: string, cwd: string, worktree: Worktree | undefined): Promise<Judgement> {
    const { language, settings } = this.#context;
    this.checking = true;
    // If the conflict broke the setup, it can succeed now.
    if (worktree?.conflict && settings.setup !== undefined)
      await setUpWorktree(worktree, settings.setup, this.#runLine);
    const checked = await this.#runLine(check, cwd);
    // A check may format or generate files. They are committed, but do not count as the agent's change.
    const work = worktree && (await this.#collect({ ...worktree, merging: undefined }));
    const flagged = work?.flagged?.[language];
    if (checked.passed && !work?.trouble) return { ...ending, flagged, check: 'passed' };
    if (work?.trouble) return { ...ending, check: 'failed', error: work.trouble[language] };
    const before =
      worktree && !checked.timedOut && (await failsAtStart(worktree, settings, lineRunner(this.#processes)));
    const what = before ? say.checkFailedBefore : say.checkFailed;
    const error = errorOf(this.#context, what, { exit: checked, output: checked.output });
    return { ...ending, check: 'failed', error };
  }

  /** Nothing, and no commit, once the branch is somebody else's. */
  async #collect(worktree: Worktree): Promise<Collected | undefined> {
    if (!(await mayCommit(this.#ask, this.ref))) return undefined;
    const work = await collectFrom(worktree);
    Object.assign(this.#evidence, { diff: work.diff, work_commit: work.commit });
    if (work.trouble) this.capture.note(`\n${work.trouble[this.#context.language]}\n`);
    return work;
  }

  /** It goes into the output too, where a reviewer will find it later. */
  #warn(warning: Phrase): void {
    this.capture.note(`${warning[this.#context.language]}\n`);
    this.onWarning(warning);
  }
}
