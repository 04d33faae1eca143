/** A checkout's files and its index. */

import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { ChangedFile } from './commits.ts';
import { parseChanges, resolveAll } from './commits.ts';
import type { GitResult } from './run.ts';
import { git, gitWithInput, joinNames, splitNames, tryGit } from './run.ts';

export interface ChangedPath {
  /** Git's two letters for its state in the index and on disk. */
  state: string;
  file: string;
}

/** The paths that differ from `HEAD`. */
export async function changedPaths(top: string, untracked: 'all' | 'no' = 'all'): Promise<ChangedPath[]> {
  const options = ['--porcelain', '-z', '--no-renames', '--ignore-submodules=none', `--untracked-files=${untracked}`];
  const entries = splitNames(await git(top, '--no-optional-locks', 'status', ...options));
  return entries.map((entry) => ({ state: entry.slice(0, 2), file: entry.slice(3).replace(/\/$/, '') }));
}

/** The ignored files, and the folders that hold nothing else. `git status` would also read every newly checked out file. */
export async function ignoredPaths(top: string): Promise<string[]> {
  const listed = await git(top, 'ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory');
  return splitNames(listed).map((name) => name.replace(/\/$/, ''));
}

/** The untracked files, ignored or not, that match these pathspecs. */
export async function untrackedFiles(top: string, pathspecs: readonly string[]): Promise<string[]> {
  return splitNames(await git(top, 'ls-files', '-z', '--others', '--', ...pathspecs));
}

/** The ignored files that also match the patterns in the file `list`. */
export async function ignoredFilesListedIn(top: string, list: string, ...pathspecs: string[]): Promise<string[]> {
  const input = await git(top, 'ls-files', '-z', '--others', '--ignored', `--exclude-from=${list}`, '--', ...pathspecs);
  return splitNames((await tryGit(top, ['check-ignore', '-z', '--stdin'], { input })).stdout);
}

/** Whether a folder of this name would be ignored. */
export async function ignoresFolder(top: string, name: string): Promise<boolean> {
  return (await tryGit(top, ['check-ignore', '--quiet', '--no-index', '--', `./${name}/`])).ok;
}

/** The value that `.gitattributes` gives a file, or "unspecified". */
export async function attributeOf(top: string, file: string, name: string): Promise<string> {
  return (await git(top, 'check-attr', '-z', name, '--', file)).split('\0')[2] ?? '';
}

/** Text that differs whenever the staged content of a file with one of these names does. */
export const stagedVersionsOf = (top: string, names: readonly string[]): Promise<string> =>
  git(top, 'ls-files', '--stage', '--', ...names.map((name) => `:(glob)**/${name}`));

/** How the index differs from a commit. */
export async function stagedChanges(top: string, commit: string): Promise<ChangedFile[]> {
  return parseChanges(await git(top, 'diff-index', '--cached', '-z', '--name-status', commit, '--'));
}

/** Whether `HEAD` of `root` holds the very bytes of this file in `top`, under any name. */
export async function isCommittedIn(root: string, top: string, file: string): Promise<boolean> {
  const objects = await git(root, 'ls-tree', '-r', '--object-only', 'HEAD');
  return objects.includes(await git(top, 'hash-object', '--', file));
}

/** Unlike `git add`, this takes exact paths, inside a sparse checkout or outside it. */
export async function stageFiles(top: string, present: readonly string[], deleted: readonly string[]): Promise<void> {
  const update = (files: readonly string[], ...options: string[]): Promise<unknown> | undefined =>
    files.length ? gitWithInput(top, joinNames(files), 'update-index', ...options, '-z', '--stdin') : undefined;
  // Git refuses to look for a deleted file whose folder has become a link.
  await update(deleted, '--force-remove');
  await update(present, '--add', '--remove', '--replace');
}

const FROM_STDIN = ['--pathspec-from-file=-', '--pathspec-file-nul'];

/** Gives these paths in the index what `commit` has. The files on disk stay. */
export async function unstageFiles(top: string, commit: string, files: readonly string[]): Promise<void> {
  if (files.length)
    await gitWithInput(top, joinNames(files), '--literal-pathspecs', 'reset', '--quiet', commit, ...FROM_STDIN);
}

/** Writes these files as the index has them, over whatever is on disk. */
export async function rewriteFromIndex(top: string, files: readonly string[]): Promise<void> {
  if (files.length) await gitWithInput(top, joinNames(files), 'checkout-index', '--force', '--index', '-z', '--stdin');
}

export const writeTree = (top: string): Promise<string> => git(top, 'write-tree');

/** The files in which a line that matches `pattern` was added or removed, even if git treats them as binary. */
export async function filesChangingLines(top: string, from: string, to: string, pattern: string): Promise<string[]> {
  const options = ['-r', '-M', '-z', '--name-only', '--text', '--no-textconv', '--diff-filter=d'];
  return splitNames(await git(top, 'diff-tree', ...options, `-G${pattern}`, from, to));
}

export const gitFolderOf = (top: string): Promise<string> => git(top, 'rev-parse', '--absolute-git-dir');

/** No git command reports whether these operations are under way, so t2a looks for the folders that they create. */
const OPERATION_FOLDERS = {
  'rebase-merge': 'rebase',
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  sequencer: 'cherry-pick',
};
const OPERATION_REFS = { MERGE_HEAD: 'merge', CHERRY_PICK_HEAD: 'cherry-pick', REVERT_HEAD: 'revert' };

export interface CheckoutState {
  /** The git command that was started there and not finished. */
  operation: string | undefined;
  mergeHead: string | undefined;
  /** What each of the revisions that were asked about names. */
  resolved: (string | undefined)[];
}

export async function stateOfCheckout(
  top: string,
  gitFolder: string,
  revisions: readonly string[] = [],
): Promise<CheckoutState> {
  const refs = Object.entries(OPERATION_REFS);
  const found = await resolveAll(top, [...refs.map(([ref]) => ref), ...revisions]);
  const byFolder = Object.entries(OPERATION_FOLDERS).find(([name]) => existsSync(path.join(gitFolder, name)));
  const byRef = refs.find((_, index) => found[index]);
  const [, operation] = (byFolder?.[0] === 'sequencer' ? (byRef ?? byFolder) : (byFolder ?? byRef)) ?? [];
  return { operation, mergeHead: found[0], resolved: found.slice(refs.length) };
}

/** During a rebase `HEAD` is detached, and only this file says which branch the rebase will move at its end. */
export function isRebasing(gitFolder: string, branch: string): boolean {
  return ['rebase-merge', 'rebase-apply']
    .map((state) => path.join(gitFolder, state, 'head-name'))
    .some((file) => existsSync(file) && readFileSync(file, 'utf8').trim() === `refs/heads/${branch}`);
}

/**
 * `git merge` reads the index before locking it, and unlocks it before moving the branch, so it can undo a `git add` or
 * a commit made at the same moment. This script holds the lock throughout, and uses the lock file as the index, as `git
 * commit` does. It checks `HEAD` only once it has the lock, since the previous holder may have been a reset or a
 * switch. It runs as a git alias because git then supplies the shell, which finishes even if t2a is killed.
 */
const LOCKED_MERGE = `merge() {
  index=$1; lock=$1.lock; expected=$2; shift 2
  (set -C; : >"$lock") || { echo "Unable to create '$lock'" >&2; return 1; }
  [ "$(git rev-parse HEAD --symbolic-full-name HEAD --)" = "$expected" ] && cp -p "$index" "$lock" || { rm -f "$lock"; return 1; }
  GIT_INDEX_FILE=$lock git merge "$@"; merged=$?
  mv -f "$lock" "$index" && return $merged
}; merge`;

/**
 * Fails if the checkout is not on `branch` at `from`, or if the merge would overwrite an edit, or an untracked or
 * ignored file.
 */
export async function fastForwardCheckout(
  top: string,
  gitFolder: string,
  { branch, from, to }: { branch: string; from: string; to: string },
): Promise<GitResult> {
  const expected = `${from}\nrefs/heads/${branch}\n--`;
  const safely = ['--ff-only', '--no-squash', '--no-overwrite-ignore', '--no-autostash', '--no-verify-signatures'];
  const args = [
    '-c',
    `alias.t2a-merge=!${LOCKED_MERGE}`,
    't2a-merge',
    `${gitFolder}/index`,
    expected,
    '--quiet',
    ...safely,
    to,
  ];
  const result = await tryGit(top, args, { env: { GIT_REFLOG_ACTION: 't2a land' } });
  // The shell starts its own errors with the whole script, which git gave it as its name.
  return { ...result, stderr: result.stderr.replaceAll(LOCKED_MERGE, 'sh') };
}
