/** The user's repository, and the questions that t2a asks of it. Nothing here touches a checkout. */
import { realpathSync } from 'node:fs';
import os from 'node:os';
import { T2aError } from '../../base/errors.ts';
import type { RepositoryPlace } from '../../board/projects/repositories.ts';
import { askGit, git, gitError, gitWithInput, tryGit } from '../../git/run.ts';
import { findProjectFile } from '../../store/workspace/project-file.ts';
import * as say from './wording.ts';

export interface Repository {
  /** The top of the checkout in which t2a was started. */
  root: string;
  /** The folder in which t2a was started, relative to `root`. */
  subfolder: string;
  /** The git folder that all worktrees share. */
  gitFolder: string;
  /** Git options that supply whichever of a name and an address the user has not configured. */
  identity: string[];
  /** How the board knows this repository. */
  place: RepositoryPlace;
}

/** The first git that can merge without a checkout. */
const OLDEST_GIT = '2.38';
const FALLBACK_IDENTITY = { 'user.name': 't2a', 'user.email': 't2a@localhost' };

/** Refuses a folder in which no task could be given a worktree, or land. */
export async function checkRepository(cwd: string): Promise<Repository> {
  const version = /\d+\.\d+/.exec(await git(cwd, 'version'))?.[0] ?? OLDEST_GIT;
  if (version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0) {
    throw new T2aError('USAGE', say.gitTooOld(version, OLDEST_GIT));
  }
  const top = await tryGit(cwd, ['rev-parse', '--show-toplevel']);
  if (!top.ok) throw new T2aError('USAGE', say.notRepository(cwd, top.stderr));
  if (!(await commitAt(cwd, 'HEAD'))) throw new T2aError('USAGE', say.NO_COMMITS);
  if (await commitAt(cwd, 'refs/heads/t2a')) throw new T2aError('USAGE', say.NAME_TAKEN);
  const identity: string[] = [];
  for (const [key, value] of Object.entries(FALLBACK_IDENTITY)) {
    if (!(await askGit(cwd, 'config', key))) identity.push('-c', `${key}=${value}`);
  }
  const gitFolder = await git(cwd, 'rev-parse', '--path-format=absolute', '--git-common-dir');
  return {
    root: top.stdout.replace(/\n$/, ''),
    subfolder: await git(cwd, 'rev-parse', '--show-prefix'),
    gitFolder,
    identity,
    place: { host: os.hostname(), path: realpathSync(gitFolder), named: findProjectFile(cwd)?.project },
  };
}

export const commitAt = (folder: string, ref: string): Promise<string | undefined> =>
  askGit(folder, 'rev-parse', '--quiet', '--verify', `${ref}^{commit}`);

export const treeOf = (folder: string, commit: string): Promise<string> => git(folder, 'rev-parse', `${commit}^{tree}`);

/** Nothing when `HEAD` is detached. */
export async function currentBranch(folder: string): Promise<string | undefined> {
  return (await askGit(folder, 'symbolic-ref', '--quiet', 'HEAD'))?.replace('refs/heads/', '');
}

/** Whether `commit` is `descendant` or in its history. A commit that this repository lacks is not. */
export async function isAncestor(folder: string, commit: string, descendant: string): Promise<boolean> {
  return (await tryGit(folder, ['merge-base', '--is-ancestor', commit, descendant])).ok;
}

/** Those of these commits that the repository has. */
export async function commitsPresent(folder: string, commits: readonly string[]): Promise<Set<string>> {
  const names = commits.map((commit) => `${commit}\n`).join('');
  const types = (await gitWithInput(folder, names, 'cat-file', '--batch-check=%(objecttype)')).split('\n');
  return new Set(commits.filter((_, index) => types[index] === 'commit'));
}

/** Those of these commits that are not in the history of `tip`. It starts git twice, however many they are. */
export async function commitsLacking(folder: string, tip: string, commits: readonly string[]): Promise<Set<string>> {
  if (commits.length === 0) return new Set();
  const here = await commitsPresent(folder, commits);
  const range = [...here, `^${tip}`, ''].join('\n');
  const beyond = new Set((await gitWithInput(folder, range, 'rev-list', '--stdin')).split('\n'));
  return new Set(commits.filter((commit) => !here.has(commit) || beyond.has(commit)));
}

/** The tip of each branch that t2a has made. */
export async function taskBranches(folder: string): Promise<Map<string, string>> {
  const lines = await git(folder, 'for-each-ref', '--format=%(refname:lstrip=2) %(objectname)', 'refs/heads/t2a');
  return new Map(lines ? lines.split('\n').map((line) => line.split(' ') as [string, string]) : []);
}

export const splitNames = (output: string): string[] => output.split('\0').filter(Boolean);

export interface Merged {
  /** Where files conflict, this tree holds their markers. */
  tree: string;
  /** Absent when the merge is clean. */
  conflicts?: string[];
}

export async function mergeTrees(folder: string, ours: string, theirs: string): Promise<Merged> {
  const result = await tryGit(folder, [
    'merge-tree',
    '--write-tree',
    '-z',
    '--name-only',
    '--no-messages',
    ours,
    theirs,
  ]);
  const [tree, ...conflicts] = splitNames(result.stdout);
  if (!tree) throw gitError(folder, result);
  return result.ok ? { tree } : { tree, conflicts };
}

/** Makes, on the files of `onto`, the change that leads from one commit to another. */
export async function replayChange(repository: Repository, from: string, to: string, onto: string): Promise<Merged> {
  // Giving both sides `from` as their parent makes it the merge's base.
  const side = (files: string): Promise<string> => commitTree(repository, files, [from], 'Replay');
  return mergeTrees(repository.root, await side(onto), await side(to));
}

/** Makes a commit that no branch points to yet. `tree` may also be a commit, whose files are then used. */
export function commitTree(
  { root, identity }: Repository,
  tree: string,
  parents: string[],
  message: string,
): Promise<string> {
  const links = parents.flatMap((parent) => ['-p', parent]);
  return git(root, ...identity, 'commit-tree', ...links, '-m', message, `${tree}^{tree}`);
}
