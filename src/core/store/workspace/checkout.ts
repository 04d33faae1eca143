/**
 * Where a folder lies in its repository. It reads git's pointer files: starting `git` would cost more than the rest of
 * a command.
 */

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { ancestors } from '../../base/system/paths.ts';
import { cloneAround } from './state-folder.ts';

export interface Checkout {
  /** The root of the worktree that holds the folder. */
  root: string;
  /** The root of the main checkout, which all worktrees share. A bare repository has none, and stands in for it. */
  main: string;
  /** The git folder that all worktrees share. Absent if `.git` leads nowhere. */
  gitFolder?: string | undefined;
  /** Whether the worktree belongs to a bare repository. */
  isBare?: boolean;
}

function sharedGitFolder(root: string): string | undefined {
  const marker = path.join(root, '.git');
  try {
    if (statSync(marker).isDirectory()) return marker;
    const own = path.resolve(root, readFileSync(marker, 'utf8').replace('gitdir:', '').trim());
    const pointer = path.join(own, 'commondir');
    const shared = existsSync(pointer) ? path.resolve(own, readFileSync(pointer, 'utf8').trim()) : own;
    return existsSync(shared) ? shared : undefined;
  } catch {
    return undefined;
  }
}

/** With `extensions.worktreeConfig`, git moves the setting to the second file. */
function isBare(gitFolder: string): boolean {
  return ['config', 'config.worktree']
    .map((name) => path.join(gitFolder, name))
    .some((file) => existsSync(file) && /^\s*bare\s*=\s*true\b/im.test(readFileSync(file, 'utf8')));
}

export function findCheckout(folder: string): Checkout | undefined {
  const root = ancestors(folder).find((candidate) => existsSync(path.join(candidate, '.git')));
  if (root === undefined) return undefined;
  const gitFolder = sharedGitFolder(root);
  if (gitFolder === undefined) return { root, main: root };
  const parentFolder = path.dirname(gitFolder);
  if (path.basename(gitFolder) === '.git') return { root, main: parentFolder, gitFolder };
  // A submodule is a main checkout of its own.
  if (!isBare(gitFolder)) return { root, main: root, gitFolder };
  // Some people keep a bare repository in `.bare`, with a `.git` file beside it.
  return {
    root,
    main: sharedGitFolder(parentFolder) === gitFolder ? parentFolder : gitFolder,
    gitFolder,
    isBare: true,
  };
}

/** For a folder in a task's clone, the same folder in the checkout that the runner was started in. */
export function usersFolder(folder: string): string {
  const clone = cloneAround(folder);
  if (clone) return path.join(clone.checkout, path.relative(clone.top, folder));
  // Earlier releases kept tasks' folders inside the checkout, and some may still be there.
  return folder.replace(/([/\\]\.t2a[/\\]worktrees[/\\][^/\\]+)+/g, '') || path.sep;
}

/** The roots of the user's worktrees that git has recorded, other than the main checkout. */
export function linkedWorktrees({ gitFolder }: Checkout): string[] {
  const records = gitFolder && path.join(gitFolder, 'worktrees');
  if (!records || !existsSync(records)) return [];
  return readdirSync(records)
    .map((name) => path.join(records, name, 'gitdir'))
    .filter((pointer) => existsSync(pointer))
    .map((pointer) => path.resolve(pointer, '..', readFileSync(pointer, 'utf8').trim(), '..'))
    .filter((root) => usersFolder(root) === root);
}
