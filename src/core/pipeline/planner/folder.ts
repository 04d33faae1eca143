/** The throw-away folder in which a planner reads the code. */

import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { isT2aError } from '../../base/errors.ts';
import { initEmptyRepository } from '../../git/clone.ts';
import { commitAt } from '../../git/commits.ts';
import { untrackedFiles } from '../../git/files.ts';
import { currentBranch } from '../../git/refs.ts';
import { findCheckout } from '../../store/workspace/checkout.ts';
import type { WorkingPlace } from '../../store/workspace/saved-run.ts';
import type { AgentContext } from '../agents/command.ts';
import { localSettingsPaths } from '../agents/index.ts';
import type { RunLine } from '../shell-line.ts';
import { cwdOf } from '../worktrees/folders.ts';
import { openRepository, type Repository } from '../worktrees/repository.ts';
import { Scratch } from '../worktrees/scratch.ts';
import { copyFromCheckout } from '../worktrees/supplies.ts';

export interface PlannersFolder {
  cwd: string;
  /**
   * The user's folder of which this is a copy. The copy gets the same trust, and a sandbox keeps the original
   * read-only.
   */
  git: AgentContext['git'];
  /**
   * True if the folder is empty, because the user's folder is outside git and could not be copied, as when it is too
   * large.
   */
  lacksFiles?: boolean;
  remove(): Promise<void>;
}

/** Undefined outside git, and in a repository with no commit. */
export async function repositoryToClone({ cwd, env }: WorkingPlace): Promise<Repository | undefined> {
  if (!findCheckout(cwd)) return undefined;
  return openRepository(cwd, env).catch((error: unknown) => {
    if (!isT2aError(error)) throw error;
    return undefined;
  });
}

/** Nothing is installed there, since a planner only reads. */
export async function cloneForPlanner(repository: Repository, runLine: RunLine): Promise<PlannersFolder> {
  const { root } = repository;
  const scratch = new Scratch({ repository, setup: '', runLine, tearDown: async () => {} });
  try {
    await scratch.checkOut((await commitAt(root, 'HEAD')) ?? 'HEAD', (await currentBranch(root)) ?? 'plan');
    await copyFromCheckout(repository, scratch.folder, await untrackedFiles(root, localSettingsPaths()));
    mkdirSync(cwdOf(scratch.folder), { recursive: true });
  } catch (error) {
    await scratch.remove();
    throw error;
  }
  return { cwd: cwdOf(scratch.folder), git: { repository }, remove: () => scratch.remove() };
}

const MOST_COPIED = { entries: 5000, bytes: 100_000_000 };
const NOT_COPIED = /^(\.|(node_modules|venv|__pycache__|target)$)/;

/** Hidden files are left out, since they may hold secrets, and so are links. Undefined if there is too much. */
function filesToCopy(top: string): string[] | undefined {
  const [folders, files] = [[''], [] as string[]];
  let bytes = 0;
  for (const folder of folders) {
    for (const entry of readdirSync(path.join(top, folder), { withFileTypes: true })) {
      const name = path.join(folder, entry.name);
      if (NOT_COPIED.test(entry.name)) continue;
      if (entry.isDirectory()) folders.push(name);
      if (entry.isFile()) {
        files.push(name);
        bytes += statSync(path.join(top, name)).size;
      }
      if (folders.length + files.length > MOST_COPIED.entries || bytes > MOST_COPIED.bytes) return undefined;
    }
  }
  return files;
}

/** Says whether the files were copied. A plan can still be made without them. */
function copyFiles(from: string, to: string): boolean {
  try {
    const files = filesToCopy(from);
    for (const file of files ?? []) {
      mkdirSync(path.dirname(path.join(to, file)), { recursive: true });
      copyFileSync(path.join(from, file), path.join(to, file));
    }
    return files !== undefined;
  } catch {
    return false;
  }
}

/** For a folder with no commit to clone. The copy is a repository, because Codex starts nowhere else. */
export async function copyForPlanner({ cwd: root }: WorkingPlace): Promise<PlannersFolder> {
  const cwd = realpathSync(mkdtempSync(path.join(os.tmpdir(), 't2a-planner-')));
  // A home folder is no project, and holds much that is none of a planner's business.
  const lacksFiles = root === os.homedir() || !copyFiles(root, cwd);
  await initEmptyRepository(cwd);
  const repository = { root, subfolder: '', place: { path: path.join(root, '.git') } };
  return { cwd, git: { repository }, lacksFiles, remove: () => rm(cwd, { recursive: true, force: true }) };
}
