/** Branches and other refs, and the checkouts that they are on. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import { askGit, git, gitError, gitWithInput, splitNames, tryGit } from './run.ts';

/** Nothing when `HEAD` is detached. */
export async function currentBranch(folder: string): Promise<string | undefined> {
  return (await askGit(folder, 'symbolic-ref', '--quiet', 'HEAD'))?.replace('refs/heads/', '');
}

export async function isBranchName(folder: string, name: string): Promise<boolean> {
  return (await askGit(folder, 'check-ref-format', '--branch', name)) === name;
}

export interface Ref {
  object: string;
  /** The folder in which it is checked out, or "". */
  checkedOutIn: string;
}

/** The refs that match these patterns, by their full names. `patterns` may also hold options of `git for-each-ref`. */
export async function readRefs(folder: string, patterns: readonly string[]): Promise<Map<string, Ref>> {
  const output = await git(folder, 'for-each-ref', '--format=%(refname) %(objectname) %(worktreepath)%00', ...patterns);
  return new Map(
    splitNames(output).map((entry) => {
      const [, name = '', object = '', checkedOutIn = ''] = /^\n?(\S+) (\w+) (.*)$/s.exec(entry) ?? [];
      return [name, { object, checkedOutIn }];
    }),
  );
}

export interface RefChange {
  ref: string;
  /** Null deletes the ref. */
  to: string | null;
  /** If given, the change is refused unless the ref is still here. Null means that it must not exist. */
  from?: string | null;
}

function instructionFor({ ref, to, from }: RefChange): string {
  if (to === null) return `delete ${ref}${from ? ` ${from}` : ''}\n`;
  return from === null ? `create ${ref} ${to}\n` : `update ${ref} ${to}${from ? ` ${from}` : ''}\n`;
}

/** Makes all of the changes, or none. */
export async function changeRefs(folder: string, changes: readonly RefChange[], reason = 't2a'): Promise<void> {
  if (changes.length > 0)
    await gitWithInput(folder, changes.map(instructionFor).join(''), 'update-ref', '-m', reason, '--stdin');
}

export interface GitCheckout {
  top: string;
  /** Absent when its `HEAD` is detached. */
  branch: string | undefined;
}

/** Every checkout of the repository that is still on disk. */
export async function listCheckouts(root: string): Promise<GitCheckout[]> {
  const entries = (await git(root, 'worktree', 'list', '--porcelain', '-z')).split('\0\0');
  return entries
    .filter((entry) => !entry.endsWith('\0bare'))
    .map((entry) => ({
      top: /^worktree ([^\0]*)/.exec(entry)?.[1] ?? '',
      branch: /\0branch refs\/heads\/([^\0]*)/.exec(entry)?.[1],
    }))
    .filter(({ top }) => existsSync(top));
}

/** Deletes a linked worktree whatever it holds, so the caller must have looked first. */
export async function removeCheckout(root: string, top: string): Promise<void> {
  await git(root, 'worktree', 'remove', '--force', top);
}

/** Writes a linked worktree's `.git` file again. Git reports that as an error even when it succeeds. */
export async function repairCheckout(root: string, top: string): Promise<void> {
  const result = await tryGit(root, ['worktree', 'repair']);
  if (!existsSync(path.join(top, '.git'))) throw gitError(root, result);
}

/** Takes a checkout off its branch, and leaves its files as they are. */
export async function detachHead(top: string, commit: string): Promise<void> {
  await git(top, 'update-ref', '--no-deref', 'HEAD', commit);
}

export async function isOnBranchAt(top: string, branch: string, commit: string): Promise<boolean> {
  return (
    (await askGit(top, 'rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD', '--')) ===
    `${commit}\nrefs/heads/${branch}\n--`
  );
}
