/** The user's repository, and the folder in which a task's branch is checked out. */
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { askGit, git, T2aError, tryGit } from '../../core/index.ts';
import { NAME_TAKEN, NO_COMMITS, notRepository } from './wording.ts';

export interface Repository {
  /** The top of the checkout in which the runner started. */
  root: string;
  /** The runner's folder, relative to `root`. */
  subfolder: string;
  /** Git options that supply whichever of a name and an address the user has not configured. */
  identity: string[];
}

/** Not under `.git`, which agents' sandboxes make read-only. */
const WORKTREES = '.t2a/worktrees';
const FALLBACK_IDENTITY = { 'user.name': 't2a', 'user.email': 't2a@localhost' };

/** Refuses a folder in which no task could be given a worktree. */
export async function checkRepository(cwd: string): Promise<Repository> {
  const top = await tryGit(cwd, ['rev-parse', '--show-toplevel']);
  if (!top.ok) throw new T2aError('USAGE', notRepository(cwd, top.stderr));
  if (!(await commitAt(cwd, 'HEAD'))) throw new T2aError('USAGE', NO_COMMITS);
  if (await commitAt(cwd, 'refs/heads/t2a')) throw new T2aError('USAGE', NAME_TAKEN);
  const identity: string[] = [];
  for (const [key, value] of Object.entries(FALLBACK_IDENTITY)) {
    if (!(await askGit(cwd, 'config', key))) identity.push('-c', `${key}=${value}`);
  }
  return { root: top.stdout.replace(/\n$/, ''), subfolder: await git(cwd, 'rev-parse', '--show-prefix'), identity };
}

export function commitAt(folder: string, ref: string): Promise<string | undefined> {
  return askGit(folder, 'rev-parse', '--quiet', '--verify', `${ref}^{commit}`);
}

/** Without its `.git` file a worktree is just a folder of the user's checkout, and git there would act on that. */
export async function isWorktree(folder: string): Promise<boolean> {
  return (await askGit(folder, 'rev-parse', '--show-cdup')) === '';
}

let queue: Promise<unknown> = Promise.resolve();

/** Git can trip over a worktree that another git has half made. Other runners are met by retrying. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const turn = queue.then(work);
  queue = turn.catch(() => {});
  return turn;
}

async function checkouts(root: string): Promise<{ folder: string; ref: string | undefined }[]> {
  const entries = (await git(root, 'worktree', 'list', '--porcelain')).split('\n\n');
  return entries.map((entry) => ({
    folder: /^worktree (.*)$/m.exec(entry)?.[1] ?? '',
    ref: /^branch (.*)$/m.exec(entry)?.[1],
  }));
}

/** Finds or makes the worktree `name` for an existing branch, unless the user has that branch checked out. */
export function openFolder(
  { root }: Repository,
  name: string,
  branch: string,
): Promise<{ top: string } | { usedIn: string }> {
  return inTurn(async () => {
    const present = (await checkouts(root)).filter(({ folder }) => existsSync(folder));
    // Git lists folders with forward slashes, on Windows too.
    const own = present.find(({ folder }) => folder.endsWith(`/${WORKTREES}/${name}`));
    const other = present.find((each) => each !== own && each.ref === `refs/heads/${branch}`);
    if (other) return { usedIn: other.folder };
    if (own && (await isWorktree(own.folder))) return { top: own.folder };

    const top = own?.folder ?? join(root, WORKTREES, name);
    mkdirSync(dirname(top), { recursive: true });
    writeFileSync(join(dirname(top), '.gitignore'), '*\n');
    if (existsSync(top)) renameSync(top, `${top}.kept-${Date.now()}`);
    // --force takes over git's record of a deleted folder. Pruning would drop the user's own records too.
    await git(root, 'worktree', 'add', '--quiet', '--force', top, branch);
    return { top };
  });
}
