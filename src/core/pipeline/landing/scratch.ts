/** The worktree in which a commit is checked before it may land. */
import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { git, tryGit } from '../../git/run.ts';
import type { LineResult, RunLine } from '../shell-line.ts';
import { checkouts, discardFolder, type Folder, openFolder, removeStaleLocks } from '../worktrees/folders.ts';
import type { Repository } from '../worktrees/repository.ts';
import { copyIncluded, updateSubmodules } from '../worktrees/supplies.ts';

export interface CheckLines {
  check: string | undefined;
  setup: string | undefined;
}

export interface Failure extends Pick<LineResult, 'line' | 'output'> {
  /** The check itself never ran: a submodule or `--setup` failed, or the shell could not find or start it. */
  couldNotRun: boolean;
}

/** One user at a time for each name: for the lander's own, that is the holder of its lock. */
export class Scratch {
  readonly #repository: Repository;
  readonly #lines: CheckLines;
  readonly #run: RunLine;
  readonly #name: string;
  #folder: Folder | undefined;

  constructor(repository: Repository, lines: CheckLines, run: RunLine, name = 'landing') {
    this.#name = name;
    this.#repository = repository;
    this.#lines = lines;
    this.#run = run;
  }

  /** Nothing is left from the check before, ignored files included: they could make this one pass or fail. */
  async #checkOut(commit: string): Promise<Folder> {
    // Another lander may have removed the folder since our last turn, and a check may have damaged it.
    const known = this.#folder && existsSync(path.join(this.#folder.top, '.git')) ? this.#folder : undefined;
    const folder = known ?? (await openFolder(this.#repository, this.#name, commit));
    this.#folder = folder;
    removeStaleLocks(folder);
    await git(folder.top, 'checkout', '--quiet', '--force', '--detach', commit);
    await git(folder.top, 'clean', '--quiet', '-ffdx');
    if (existsSync(path.join(folder.top, '.gitmodules'))) {
      await tryGit(folder.top, [
        'submodule',
        '--quiet',
        'foreach',
        '--recursive',
        'git reset -q --hard && git clean -qffdx',
      ]);
    }
    await copyIncluded(this.#repository, folder);
    return folder;
  }

  /** Returns how the commit failed, or nothing if it passed or there is no check. */
  async check(commit: string, taskId: number): Promise<Failure | undefined> {
    const { check, setup } = this.#lines;
    if (check === undefined) return undefined;
    const folder = await this.#checkOut(commit);
    // A submodule that stayed on another commit would have the check judge other code than lands.
    const output = await updateSubmodules(folder);
    if (output) return { line: 'git submodule update', output, couldNotRun: true };
    const cwd = path.resolve(folder.top, this.#repository.subfolder);
    mkdirSync(cwd, { recursive: true });
    const env = { T2A_TASK_ID: String(taskId) };
    const setUp = setup === undefined ? undefined : await this.#run(setup, cwd, env);
    if (setUp && !setUp.passed) return { ...setUp, couldNotRun: true };
    const checked = await this.#run(check, cwd, env);
    return checked.passed ? undefined : { ...checked, couldNotRun: checked.how === 126 || checked.how === 127 };
  }

  /** Also removes one that a killed lander left. */
  async remove(): Promise<void> {
    await discardFolder(this.#repository, this.#name, await checkouts(this.#repository.root));
    this.#folder = undefined;
  }
}
