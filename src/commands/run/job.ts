/** One claimed task, from preparing its folder to handing in what came of it. */
import { existsSync } from 'node:fs';
import path from 'node:path';
import {
  asT2aError,
  type Environment,
  type Evidence,
  isT2aError,
  type Language,
  messageOf,
  type Phrase,
  pause,
  type RunEnding,
  type RunRef,
  SECOND_MS,
  type Settled,
  systemCode,
  T2aError,
  type Taken,
} from '../../core/index.ts';
import { Capture } from './capture.ts';
import type { RunnerClient } from './client.ts';
import { type Exit, type Launch, launch } from './launch.ts';
import { claimStateOf, type RunClaim, renewUntil } from './lease.ts';
import { findPrerequisites } from './prerequisites.ts';
import { promptFor } from './prompt.ts';
import type { Settings } from './settings.ts';
import type { Watchdog } from './watchdog.ts';
import * as say from './wording.ts';
import { commitWorktree, prepareWorktree } from './worktree.ts';
import type { Repository } from './worktree-folder.ts';

const PLACEHOLDER = '{prompt}';
const SETTLE_TRIES = 3;

/** What every job of one runner shares. */
export interface RunContext {
  client: RunnerClient;
  settings: Settings;
  cwd: string;
  env: Environment;
  language: Language;
  outputFolder: string;
  repository: Repository | undefined;
  watchdog: Watchdog;
  kill: AbortSignal;
}

/** A relative path was typed in the runner's folder, and a worktree has a copy of that file only if it is committed. */
function locate(program: string, cwd: string, runnerCwd: string): string {
  if (path.basename(program) === program || existsSync(path.resolve(cwd, program))) return program;
  return path.resolve(runnerCwd, program);
}

export class Job {
  readonly worker: string;
  readonly taken: Taken;
  readonly ref: RunRef;
  readonly capture: Capture;
  readonly startedAt = Date.now();
  checking = false;
  onWarning = (_warning: Phrase): void => {};
  /** What kept the runner itself from doing the job. The task is released, and charged nothing. */
  fault: T2aError | undefined;
  readonly #context: RunContext;
  readonly #hold: RunClaim;
  readonly #stop = new AbortController();
  readonly #evidence: Partial<Evidence> = {};

  constructor(context: RunContext, worker: string, taken: Taken) {
    this.#context = context;
    this.worker = worker;
    this.taken = taken;
    this.ref = { id: taken.brief.id, claim: taken.claim };
    this.#hold = { client: context.client, worker, ref: this.ref, leaseMs: context.settings.leaseMs };
    this.capture = new Capture(context.outputFolder, path.basename(`${taken.brief.id}-${taken.claim}.log`));
  }

  stop(): void {
    this.#stop.abort();
  }

  async run(): Promise<Settled> {
    const { client, language } = this.#context;
    const over = new AbortController();
    const renewing = renewUntil(over.signal, this.#hold, this.capture, () => this.stop());
    const ending = await this.#work().catch((error: unknown): RunEnding => {
      this.fault = asT2aError(error);
      return { kind: 'release', reason: this.fault.wording.message[language] };
    });
    this.capture.close();
    over.abort();
    await renewing;
    const evidence = { ...this.#evidence, output: this.capture.tail };
    for (let tries = 1; ; tries++) {
      try {
        return await client.call('settle', this.worker, { ...this.ref, ending, evidence });
      } catch (error) {
        // Settling twice is settling once, and giving up would have the work done again.
        if (tries === SETTLE_TRIES || !(isT2aError(error, 'BUSY') || isT2aError(error, 'REMOTE'))) throw error;
        await pause(tries * SECOND_MS, this.#context.kill);
      }
    }
  }

  async #work(): Promise<RunEnding> {
    const { client, repository, cwd, language } = this.#context;
    const { brief, ancestors } = this.taken;
    const { branches, missing } = await findPrerequisites(repository?.root ?? cwd, brief.id, ancestors);
    const worktree = repository && (await prepareWorktree(repository, brief, branches));
    if (worktree && 'conflict' in worktree) return { kind: 'block', reason: worktree.conflict[language] };
    this.capture.open();
    if (missing.length > 0) this.#warn(say.branchesMissing(brief.id, missing));
    const place = worktree && { repository: worktree.repository.root, branch: worktree.branch, base: worktree.base };
    await client.call('record', this.worker, { ...this.ref, evidence: { output_path: this.capture.path, ...place } });
    const ending = await this.#commandAndCheck(worktree?.folder ?? cwd);
    if (worktree) this.#evidence.diff = (await commitWorktree(worktree, brief)).diff;
    return ending;
  }

  /** It goes into the output too, where a reviewer will find it later. */
  #warn(warning: Phrase): void {
    this.capture.note(`${warning[this.#context.language]}\n`);
    this.onWarning(warning);
  }

  async #commandAndCheck(cwd: string): Promise<RunEnding> {
    const { settings, language } = this.#context;
    const { check, trustExit, submit: alwaysSubmit, max, timeoutMs } = settings;
    const { signal } = this.#stop;
    const stopped: RunEnding = { kind: 'release', reason: say.RUNNER_STOPPED[language] };
    const passed = ({ how, timedOut }: Exit): boolean => how === 0 && !timedOut;
    const errorOf = (what: (how: Phrase) => Phrase, exit: Exit, output: string): string =>
      `${what(exit.timedOut ? say.timedOut(timeoutMs) : say.exited(exit.how))[language]}\n${output}`.trim();

    if (signal.aborted) return stopped;
    const exit = await this.#command(cwd);
    if (signal.aborted) return stopped;
    const { stdout, stderr } = this.capture.takeEnds();
    const facts = { kind: 'judge', command: 'succeeded', check: 'none', error: '' } as const;
    const ending = { ...facts, stdout, trustExit, alwaysSubmit, max };
    if (!passed(exit))
      return { ...ending, command: 'failed', error: errorOf(say.commandFailed, exit, stderr || stdout) };
    if (check === undefined || (await claimStateOf(this.#hold)) !== 'held') return ending;

    this.checking = true;
    this.capture.note(`\n$ ${check}\n`);
    const checked = await this.#launch({ program: check, args: [], shell: true, stdin: '', cwd });
    if (signal.aborted) return stopped;
    if (passed(checked)) return { ...ending, check: 'passed' };
    // Test runners differ in the stream on which they explain a failure.
    const output = Object.values(this.capture.takeEnds()).filter(Boolean).join('\n');
    return { ...ending, check: 'failed', error: errorOf(say.checkFailed, checked, output) };
  }

  async #command(cwd: string): Promise<Exit> {
    const { settings, language } = this.#context;
    const prompt = promptFor(this.taken.brief, settings.check, language);
    const [program = '', ...words] = settings.command;
    const asArgument = words.includes(PLACEHOLDER);
    const args = words.map((word) => (word === PLACEHOLDER ? prompt : word));
    try {
      return await this.#launch({
        program: locate(program, cwd, this.#context.cwd),
        args,
        shell: false,
        stdin: asArgument ? '' : prompt,
        cwd,
      });
    } catch (error) {
      const code = systemCode(error);
      throw asArgument && ['E2BIG', 'ENAMETOOLONG'].includes(code)
        ? new T2aError('TOO_LARGE', say.promptTooLarge(this.ref.id, Buffer.byteLength(prompt)))
        : new T2aError('RUN_FAILED', say.cannotStart(program, code || messageOf(error)));
    }
  }

  #launch(what: Pick<Launch, 'program' | 'args' | 'shell' | 'stdin' | 'cwd'>): Promise<Exit> {
    const { client, settings, watchdog, kill } = this.#context;
    const env = {
      ...this.#context.env,
      ...client.childEnv,
      PWD: what.cwd,
      T2A_TASK_ID: String(this.ref.id),
      T2A_CLAIM: this.ref.claim,
      T2A_AGENT: this.worker,
      T2A_PROJECT: this.taken.brief.project_name,
    };
    const { capture } = this;
    return launch({ ...what, env, timeoutMs: settings.timeoutMs, capture, watchdog, stop: this.#stop.signal, kill });
  }
}
