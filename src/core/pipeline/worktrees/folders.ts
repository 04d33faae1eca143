/** The folders in which t2a checks branches out. They are its own, so it may mend and reset them. */
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { T2aError } from '../../base/errors.ts';
import { askGit, git } from '../../git/run.ts';
import type { Repository } from './repository.ts';
import * as say from './wording.ts';

/** Not under `.git`, which agents' sandboxes make read-only. */
const WORKTREES = '.t2a/worktrees';

export interface Folder {
  top: string;
  /** The git folder of this worktree alone. */
  gitFolder: string;
}

export interface Checkout {
  top: string;
  /** Absent when its `HEAD` is detached. */
  branch: string | undefined;
}

/** Every checkout of the repository that is still on disk, the user's and t2a's. */
export async function checkouts(root: string): Promise<Checkout[]> {
  const entries = (await git(root, 'worktree', 'list', '--porcelain', '-z')).split('\0\0');
  return entries
    .filter((entry) => !entry.endsWith('\0bare'))
    .map((entry) => ({
      top: /^worktree ([^\0]*)/.exec(entry)?.[1] ?? '',
      branch: /\0branch refs\/heads\/([^\0]*)/.exec(entry)?.[1],
    }))
    .filter(({ top }) => existsSync(top));
}

/** Git lists folders with forward slashes, on Windows too. */
export const isOwnFolder = ({ top }: Checkout, name: string): boolean => top.endsWith(`/${WORKTREES}/${name}`);

const ownFolderPath = ({ root }: Repository, name: string): string => join(root, WORKTREES, name);

/** Nothing if the folder has lost its `.git` file. Git would then act on the user's checkout around it. */
export async function folderAt(top: string): Promise<Folder | undefined> {
  const [above, gitFolder] = (await askGit(top, 'rev-parse', '--show-cdup', '--absolute-git-dir'))?.split('\n') ?? [];
  return above === '' && gitFolder ? { top, gitFolder } : undefined;
}

const OPERATIONS = {
  'rebase-merge': 'rebase',
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  sequencer: 'cherry-pick',
};

/** The git command that was started in a checkout and not finished. */
export function unfinishedOperation({ gitFolder }: Folder): string | undefined {
  return Object.entries(OPERATIONS).find(([file]) => existsSync(join(gitFolder, file)))?.[1];
}

/** A git that was killed leaves its lock files. Call this only when nothing else can be working in the folder. */
export function removeStaleLocks({ gitFolder }: Folder): void {
  for (const lock of ['index.lock', 'HEAD.lock']) rmSync(join(gitFolder, lock), { force: true });
}

let queue: Promise<unknown> = Promise.resolve();

/** Git can trip over a worktree that another git has half made, so one process makes them in turn. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const turn = queue.then(work);
  queue = turn.catch(() => {});
  return turn;
}

/** Finds or makes the worktree `name`. A new one starts on `at`: a branch, or a commit for a detached one. */
export function openFolder(repository: Repository, name: string, at: string): Promise<Folder> {
  return inTurn(async () => {
    const present = await checkouts(repository.root);
    const own = present.find((checkout) => isOwnFolder(checkout, name));
    const other = present.find((checkout) => checkout !== own && checkout.branch === at);
    if (other) throw new T2aError('RUN_FAILED', say.branchInUse(at, other.top));
    const existing = own && (await folderAt(own.top));
    if (existing) return existing;

    const top = own?.top ?? ownFolderPath(repository, name);
    mkdirSync(dirname(top), { recursive: true });
    writeFileSync(join(dirname(top), '.gitignore'), '*\n');
    if (existsSync(top)) renameSync(top, `${top}.kept-${Date.now()}`);
    // --force takes over git's record of a deleted folder. Pruning would drop the user's own records too.
    await git(repository.root, 'worktree', 'add', '--quiet', '--force', top, at);
    return { top, gitFolder: await git(top, 'rev-parse', '--absolute-git-dir') };
  });
}

/** Deletes the folder whatever it holds, so the caller must have looked first. */
export function removeFolder({ root }: Repository, top: string): Promise<string> {
  return inTurn(() => git(root, 'worktree', 'remove', '--force', top));
}

/** The names of the folders that a runner makes for a moment, to find out why a task failed. */
export function trialFolders(taskId: number): { probe: string; start: string } {
  return { probe: `probe-${taskId}`, start: `start-${taskId}` };
}

/** Deletes a folder that never holds anybody's work, even if a kill left it half made. It need not exist. */
export async function discardFolder(repository: Repository, name: string, present: Checkout[]): Promise<void> {
  const own = present.find((checkout) => isOwnFolder(checkout, name));
  if (own) await removeFolder(repository, own.top).catch(() => {});
  rmSync(ownFolderPath(repository, name), { recursive: true, force: true });
}
