/** A clone that holds nobody's work, in which a commit is set up and checked as it would be in a fresh one. */

import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { ProcessTag } from '../../base/system/process-tag.ts';
import {
  checkOutBranch,
  configureClone,
  removeStaleLocks,
  removeUntracked,
  updateSubmodules,
} from '../../git/clone.ts';
import type { Unlock } from '../locks.ts';
import { tryLock } from '../locks.ts';
import type { LineOptions, LineResult, RunLine } from '../shell-line.ts';
import type { Folder, TearDown } from './folders.ts';
import { cwdOf, emptyTrash, foldersMatching, openFolder, readFolder, removeFolder, variablesOf } from './folders.ts';
import { removeOldScratch } from './older-releases.ts';
import type { Repository } from './repository.ts';
import { makeStateFolder } from './repository.ts';
import { setupLineFor } from './setup-line.ts';
import { copyFromCheckout, includedFiles } from './supplies.ts';

export interface ScratchContext {
  repository: Repository;
  /** `--setup`, if it was given. */
  setup: string | undefined;
  runLine: RunLine;
  tearDown: TearDown;
  onSetup?: ((line: string) => unknown) | undefined;
}

const NAME = /^scratch-\d+$/;

const lockOf = ({ stateFolder }: Repository, name: string): string => path.join(stateFolder, 'locks', name);

export class Scratch {
  readonly #context: ScratchContext;
  #open: { folder: Folder; unlock: Unlock } | undefined;
  /** Marks the services that the setup started, which last until the clone is emptied. */
  #services: ProcessTag | undefined;

  constructor(context: ScratchContext) {
    this.#context = context;
  }

  /** Only after `checkOut`. */
  get folder(): Folder {
    if (!this.#open) throw new Error('Nothing is checked out.');
    return this.#open.folder;
  }

  /** Takes the first scratch clone that no living process is using. One that a killed process left is made anew. */
  #lock(): { name: string; unlock: Unlock } {
    makeStateFolder(this.#context.repository);
    for (let number = 1; ; number++) {
      const unlock = tryLock(lockOf(this.#context.repository, `scratch-${number}`));
      if (unlock) return { name: `scratch-${number}`, unlock };
    }
  }

  /** Ends what the last setup started. */
  async #stopServices(): Promise<void> {
    const services = this.#services;
    this.#services = undefined;
    if (services) await this.#context.tearDown(this.folder).finally(() => services.endAll());
  }

  /**
   * Puts the clone on `branch` at this commit, and sets it up. Nothing is left from the commit before, ignored files
   * included, since they could make a check pass or fail. Returns the line that failed, if one did.
   */
  async checkOut(commit: string, branch: string): Promise<LineResult | undefined> {
    const { repository, tearDown } = this.#context;
    await this.#stopServices();
    const { name, unlock } = this.#open
      ? { name: path.basename(this.#open.folder.top), unlock: this.#open.unlock }
      : this.#lock();
    const abandoned = this.#open ? undefined : readFolder(path.join(repository.stateFolder, name));
    try {
      // An abandoned clone is not reused, because it may have borrowed its objects from a private clone that has gone.
      if (abandoned) await removeFolder(abandoned.top, tearDown);
      this.#open = { folder: await openFolder(repository, name, branch), unlock };
    } finally {
      if (!this.#open) unlock();
    }
    const { folder } = this;
    await configureClone(repository, folder.top);
    removeStaleLocks(folder.top, branch);
    await checkOutBranch(folder.top, branch, commit);
    await removeUntracked(folder.top);
    await copyFromCheckout(repository, folder, await includedFiles(repository));
    // A submodule that stayed on another commit would have the check judge other code than lands.
    const output = await updateSubmodules(folder.top);
    if (output) return { line: 'git submodule update', output, passed: false, how: 1, timedOut: false, ms: 0 };
    mkdirSync(cwdOf(folder), { recursive: true });
    this.#services = new ProcessTag();
    return this.setUp();
  }

  /** Returns the setup's result if it failed. */
  async setUp(): Promise<LineResult | undefined> {
    const { folder } = this;
    const line = await setupLineFor(this.#context.setup, folder.top, cwdOf(folder));
    if (line === undefined) return undefined;
    await this.#context.onSetup?.(line);
    const result = await this.run(line, { tag: this.#services });
    return result.passed ? undefined : result;
  }

  /** Runs a shell line in the clone. It starts in the runner's own subfolder, unless `cwd` says otherwise. */
  run(
    line: string,
    { cwd = cwdOf(this.folder), ...options }: LineOptions & { cwd?: string } = {},
  ): Promise<LineResult> {
    return this.#context.runLine(line, cwd, { ...options, env: { ...variablesOf(this.folder), ...options.env } });
  }

  async remove(): Promise<void> {
    const open = this.#open;
    if (!open) return;
    try {
      await this.#stopServices();
      await removeFolder(open.folder.top);
    } finally {
      this.#open = undefined;
      open.unlock();
    }
  }
}

/** Removes the scratch clones that killed processes have left. */
export async function removeAbandonedScratch(repository: Repository, tearDown: TearDown): Promise<void> {
  for (const top of foldersMatching(repository, (name) => NAME.test(name))) {
    const unlock = tryLock(lockOf(repository, path.basename(top)));
    if (unlock) await removeFolder(top, tearDown).finally(unlock);
  }
  await emptyTrash(repository);
  await removeOldScratch(repository);
}
