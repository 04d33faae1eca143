/** Finds the setup and the check in a clean clone, and tries them there as a landing would. */

import path from 'node:path';
import { isInside } from '../../base/system/paths.ts';
import type { Language } from '../../base/text/phrase.ts';
import { commitAt } from '../../git/commits.ts';
import { currentBranch } from '../../git/refs.ts';
import { withoutGitRedirection } from '../../git/run.ts';
import { findCheckout, usersFolder } from '../../store/workspace/checkout.ts';
import { findProjectFile } from '../../store/workspace/project-file.ts';
import type { RunSettings } from '../../store/workspace/run-settings.ts';
import { withoutAgentVariables } from '../agents/inherited.ts';
import type { RunnerContext } from '../context.ts';
import { landOptionsFrom } from '../landing/options.ts';
import { maskFor, maskingOutput } from '../masking.ts';
import { causeOf } from '../output/cause.ts';
import { type LineResult, lineRunner, tearDownWith } from '../shell-line.ts';
import * as say from '../wording.ts';
import { cwdOf } from '../worktrees/folders.ts';
import { openRepository, type Repository } from '../worktrees/repository.ts';
import { Scratch } from '../worktrees/scratch.ts';
import { setupLineFor } from '../worktrees/setup-line.ts';
import { checkLineFor } from './check-line.ts';

export interface TrialOptions extends Pick<RunnerContext, 'cwd' | 'env' | 'clock' | 'launch' | 'language'> {
  stop: AbortSignal;
}

export interface TrialFailure {
  step: 'setup' | 'check';
  line: string;
  cause: string;
  /** The end of what it printed. */
  output: string;
}

function failureOf(
  step: TrialFailure['step'],
  { line, output, how, timedOut, ms }: LineResult,
  language: Language,
): TrialFailure {
  return {
    step,
    line,
    output,
    cause: timedOut ? say.timedOut(ms)[language] : causeOf(output) || say.exited(how)[language],
  };
}

export class FirstRunTrial {
  readonly repository: Repository;
  readonly #options: TrialOptions;

  /** Throws outside git, and before the first commit. The lines are those of the folder in which they will be saved. */
  static async open(options: TrialOptions): Promise<FirstRunTrial> {
    const env = withoutGitRedirection(withoutAgentVariables(options.env));
    const here = usersFolder(options.cwd);
    const root = findCheckout(here)?.root ?? here;
    const saving = path.dirname(findProjectFile(here)?.path ?? root);
    const cwd = isInside(root, saving) ? saving : root;
    const repository = await openRepository(cwd, env);
    const launch = maskingOutput(options.launch, await maskFor(env, cwd));
    return new FirstRunTrial({ ...options, env, launch }, repository);
  }

  private constructor(options: TrialOptions, repository: Repository) {
    this.#options = options;
    this.repository = repository;
  }

  /** Only what is committed counts, since that is all that an agent's clone will have. */
  findLines(): Promise<{ setup: string | undefined; check: string | undefined }> {
    return this.#inClone({ setup: '' }, undefined, async ({ folder }) => ({
      setup: await setupLineFor(undefined, folder.top, cwdOf(folder)),
      check: await checkLineFor(cwdOf(folder)),
    }));
  }

  /** Resolves to the line that failed, if one did. Rejects with the reason of `stop` if it is stopped. */
  run(settings: RunSettings, onLine: (line: string) => unknown): Promise<TrialFailure | undefined> {
    return this.#inClone(settings, onLine, async (scratch, failedSetup) => {
      if (failedSetup) return failureOf('setup', failedSetup, this.#options.language);
      if (settings.check === undefined) return undefined;
      await onLine(settings.check);
      const result = await scratch.run(settings.check);
      return result.passed ? undefined : failureOf('check', result, this.#options.language);
    });
  }

  async #inClone<Result>(
    settings: RunSettings,
    onSetup: ((line: string) => unknown) | undefined,
    work: (scratch: Scratch, failedSetup: LineResult | undefined) => Promise<Result>,
  ): Promise<Result> {
    const { repository } = this;
    const { root } = repository;
    const { setup, teardown, timeoutMs } = landOptionsFrom(settings);
    const lines = { ...this.#options, timeoutMs };
    const tearDown = tearDownWith(teardown, lines, () => {});
    const scratch = new Scratch({ repository, setup, onSetup, tearDown, runLine: lineRunner(lines) });
    try {
      const commit = (await commitAt(root, 'HEAD')) ?? 'HEAD';
      return await work(scratch, await scratch.checkOut(commit, (await currentBranch(root)) ?? 'trial'));
    } finally {
      await scratch.remove();
    }
  }
}
