/** A task's own branch: made from HEAD and its prerequisites' branches, and given whatever the command leaves. */
import { existsSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { askGit, branchDiff, git, type Phrase, plainLine, T2aError, type Task, tryGit } from '../../core/index.ts';
import { branchInUse, mergeConflict, mergeUnfinished, notWorktree } from './wording.ts';
import { commitAt, isWorktree, openFolder, type Repository } from './worktree-folder.ts';

interface Checkout {
  repository: Repository;
  top: string;
  branch: string;
}

export interface Worktree extends Checkout {
  /** Where the command starts: the runner's own subfolder, under `top`. */
  folder: string;
  /** The commit from which the branch differs by the task's own changes only. */
  base: string;
}

type Named = Pick<Task, 'id' | 'code' | 'title'>;

const MOST_STORED_DIFF = 200_000;
const MERGE = ['merge', '--quiet', '--ff', '--no-edit', '--no-verify-signatures', '--no-autostash'];

/** The code tells apart tasks of two boards that share a repository. */
function nameOf({ id, code }: Named): string {
  return `${id}-${code.replace(/[^a-z\d]/gi, '').slice(0, 32)}`;
}

/** A task that has run before continues where it stopped. `conflict` is a question that only a person can answer. */
export async function prepareWorktree(
  repository: Repository,
  task: Named,
  prerequisiteBranches: readonly string[],
): Promise<Worktree | { conflict: Phrase }> {
  const { root, subfolder } = repository;
  const name = nameOf(task);
  const branch = `t2a/${name}`;
  const baseRef = `refs/t2a/base/${name}`;
  if (!(await commitAt(root, `refs/heads/${branch}`))) {
    await git(root, 'update-ref', '-d', baseRef);
    await git(root, 'branch', '--no-track', branch, 'HEAD');
  }
  const place = await openFolder(repository, name, branch);
  if ('usedIn' in place) return { conflict: branchInUse(task.id, branch, place.usedIn) };

  const { top } = place;
  const checkout = { repository, top, branch };
  if ((await conflictedFiles(top)).length) return { conflict: mergeUnfinished(task.id, top) };
  // A killed runner leaves its command's work uncommitted.
  await saveWork(checkout, task);

  let earlierBase = await commitAt(top, baseRef);
  for (const prerequisite of prerequisiteBranches) {
    const commit = await commitAt(top, `refs/heads/${prerequisite}`);
    if (!commit) continue;
    const files = await merge(checkout, commit, prerequisite);
    if (files.length) return { conflict: mergeConflict(task.id, top, prerequisite, files) };
    earlierBase &&= await baseWith(checkout, earlierBase, commit);
  }
  const base = earlierBase ?? (await git(top, 'rev-parse', 'HEAD'));
  await git(top, 'update-ref', baseRef, base);

  const folder = resolve(top, subfolder);
  mkdirSync(folder, { recursive: true });
  return { ...checkout, folder, base };
}

export async function commitWorktree(worktree: Worktree, task: Named): Promise<{ diff: string }> {
  const { repository, top } = worktree;
  if (await isWorktree(top)) await saveWork(worktree, task);
  else if (existsSync(top)) throw new T2aError('RUN_FAILED', notWorktree(top));
  return { diff: (await branchDiff(repository.root, worktree, MOST_STORED_DIFF)) ?? '' };
}

/** Leaves the worktree clean and on the task's branch, with all that was in it committed there. */
async function saveWork(checkout: Checkout, task: Named): Promise<void> {
  const { repository, top, branch } = checkout;
  const ref = `refs/heads/${branch}`;
  const strayed = (await askGit(top, 'symbolic-ref', '--quiet', 'HEAD')) !== ref;
  if (strayed) {
    // The command may have switched to one of the user's branches, which must not get this commit.
    await tryGit(top, ['rebase', '--quit']);
    await git(top, 'update-ref', '--no-deref', 'HEAD', (await commitAt(top, 'HEAD')) ?? ref);
  }
  await git(top, 'add', '--all');
  const unchanged = (await tryGit(top, ['diff-index', '--quiet', '--cached', 'HEAD', '--'])).ok;
  if (!unchanged || (await commitAt(top, 'MERGE_HEAD'))) {
    const message = `--message=${plainLine(task.title, 200)}\n\nTask #${task.id} (${task.code})`;
    await git(top, ...repository.identity, 'commit', '--quiet', '--cleanup=whitespace', message);
  }
  if (!strayed) return;
  const earlier = await commitAt(top, ref);
  // Where the two disagree the later work stands, and the earlier stays in the history.
  if (earlier && (await merge(checkout, earlier, branch)).length) await merge(checkout, earlier, branch, '-s', 'ours');
  await git(top, 'update-ref', ref, 'HEAD');
  await git(top, 'symbolic-ref', 'HEAD', ref);
}

async function conflictedFiles(top: string): Promise<string[]> {
  const entries = (await git(top, 'ls-files', '--unmerged', '-z')).split('\0').filter(Boolean);
  return [...new Set(entries.map((entry) => entry.slice(entry.indexOf('\t') + 1)))];
}

/** Returns the files that conflict, having undone the merge if there are any. */
async function merge({ repository, top }: Checkout, commit: string, name: string, ...how: string[]): Promise<string[]> {
  try {
    await git(top, ...repository.identity, ...MERGE, ...how, `--message=Merge ${name}`, commit);
    return [];
  } catch (error) {
    const files = await conflictedFiles(top);
    await tryGit(top, ['merge', '--abort']);
    if (!files.length) throw error;
    return files;
  }
}

/** Keeps out of the task's diff a prerequisite that arrived after its work began. Before git 2.38 it cannot. */
async function baseWith({ repository, top }: Checkout, base: string, commit: string): Promise<string> {
  if ((await tryGit(top, ['merge-base', '--is-ancestor', commit, base])).ok) return base;
  const tree = /^[\da-f]{40,}/.exec((await tryGit(top, ['merge-tree', '--write-tree', base, commit])).stdout)?.[0];
  if (!tree) return base;
  return git(top, ...repository.identity, 'commit-tree', '-p', base, '-p', commit, '-m', 'Prerequisites', tree);
}
