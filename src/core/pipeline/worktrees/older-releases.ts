/**
 * Takes over what earlier releases left in a repository. They gave each task a linked git worktree under `.t2a/worktrees`,
 * merged the target into its branch, and in the first release did not record a run's commit.
 */

import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Phrase } from '../../base/text/phrase.ts';
import { commitTree, commonAncestor, isAncestor, readLog } from '../../git/commits.ts';
import { changedPaths, gitFolderOf, stateOfCheckout, writeTree } from '../../git/files.ts';
import type { Patch } from '../../git/merge.ts';
import { changeRefs, detachHead, listCheckouts, removeCheckout, repairCheckout } from '../../git/refs.ts';
import { readSettings } from '../../store/workspace/settings-file.ts';
import { INCLUDES, savedMessage } from '../landing/messages.ts';
import type { TaskBranch } from './branch.ts';
import { keepAside, nameOf, readBranches } from './branch.ts';
import type { GitAndBoard, Repository } from './repository.ts';
import type { TaskFolder } from './save.ts';
import type { Workplace } from './staging.ts';
import { filesWithMarkers, riskOf, stageWork } from './staging.ts';
import type { Supply } from './supplies.ts';
import { isSupplied } from './supplies.ts';
import * as say from './wording.ts';

const OLD_FOLDER = '/.t2a/worktrees/';

/** Git lists folders with forward slashes, on Windows too. */
export const isOldWorktree = (top: string, branch: string): boolean => top.endsWith(OLD_FOLDER + nameOf(branch));

/** Tells the board the commits of the branches that a runner of the first release left. */
export async function adoptOldBranches({ repository, ask }: GitAndBoard): Promise<void> {
  const runs = await ask('oldRuns', {});
  if (runs.length === 0) return;
  const branches = await readBranches(repository.root);
  const tips = runs.flatMap(({ task_id: id, branch }) => {
    const commit = branches.get(branch)?.commit;
    return commit ? [{ id, commit }] : [];
  });
  if (tips.length) await ask('recordOldRuns', { tips });
}

/**
 * The patch on a branch. Today its base is always in its history. An earlier release's base could be a commit made
 * only for taking diffs, or one whose merge was never finished, and a branch that was fetched has no base at all.
 */
export async function patchOnBranch(repository: Repository, { base, commit }: TaskBranch, tip: string): Promise<Patch> {
  const { root } = repository;
  if (base && (await isAncestor(root, base, commit))) return { base, commit };
  const unmerged = base ? await readLog(root, [base, `^${commit}`]) : [];
  const wasMerged = base && unmerged.every(({ message }) => message.trim() === 'Prerequisites');
  const [prerequisites] = base
    ? []
    : await readLog(root, ['--max-count=1', `--grep=^${INCLUDES}: `, commit, `^${tip}`]);
  const start =
    (wasMerged ? base : prerequisites?.commit) ?? (await commonAncestor(root, [base ?? tip, commit])) ?? tip;
  return { base: start, commit: wasMerged ? await commitTree(repository, commit, [start], 'Earlier work') : commit };
}

async function workplaceAt(root: string, top: string): Promise<Workplace & { gitFolder: string }> {
  const gitFolder = await gitFolderOf(top);
  const stamps = Object.entries(readSettings(path.join(gitFolder, 't2a-supplied.json')) ?? {});
  const supplied = stamps.map(([file, stamp]): [string, Supply] => [
    file,
    stamp === 'copied' ? 'copy' : { stamp: String(stamp) },
  ]);
  return { root, top, gitFolder, supplied: Object.fromEntries(supplied) };
}

/** The folder that holds the worktrees goes with the last of them. */
async function removeOldWorktree(root: string, top: string): Promise<void> {
  await removeCheckout(root, top);
  const parent = path.dirname(top);
  if (!existsSync(parent) || readdirSync(parent).some((name) => name !== '.gitignore')) return;
  rmSync(parent, { recursive: true });
  if (readdirSync(path.dirname(parent)).length === 0) rmdirSync(path.dirname(parent));
}

/** Commits what is in an old worktree to its branch, and frees the branch. The folder stays only if something was left out. */
export async function adoptOldWorktree(
  repository: Repository,
  task: TaskFolder['task'],
  branch: string,
  top: string,
): Promise<Phrase[]> {
  const { root } = repository;
  if (!existsSync(top)) return removeOldWorktree(root, top).then(() => []);
  // Without its `.git` file, git would act on the user's checkout around the folder.
  if (!existsSync(path.join(top, '.git'))) await repairCheckout(root, top);
  const place = await workplaceAt(root, top);
  rmSync(path.join(place.gitFolder, 'index.lock'), { force: true });
  const { operation, mergeHead, resolved } = await stateOfCheckout(top, place.gitFolder, ['HEAD', 'HEAD^{tree}']);
  const [head = '', headTree] = resolved;
  const leftOut = (await stageWork(place, mergeHead)).filter(({ risk }) => risk !== 'ignored_link');
  const tree = await writeTree(top);
  const commit = tree === headTree ? head : await commitTree(repository, tree, [head], savedMessage(task));
  const warnings = leftOut.length > 0 ? [say.flagged(leftOut, top)] : [];
  if (operation || (await filesWithMarkers(top, head, tree)).length > 0)
    warnings.push(say.leftUnfinished(operation ?? 'merge', await keepAside(root, branch, commit)));
  else await changeRefs(root, [{ ref: `refs/heads/${branch}`, to: commit, from: head }]);
  await (leftOut.length > 0 ? detachHead(top, commit) : removeOldWorktree(root, top));
  return warnings;
}

/** Removes the old worktree of a task that has nothing more to land. Returns false if it holds something, and stays. */
export async function removeFinishedWorktree(root: string, top: string): Promise<boolean> {
  if (existsSync(top)) {
    if (top === root || !existsSync(path.join(top, '.git'))) return false;
    const place = await workplaceAt(root, top);
    for (const { file } of await changedPaths(top))
      if (!isSupplied(top, place.supplied, file) && (await riskOf(place, file, true)) !== 'ignored_link') return false;
  }
  await removeOldWorktree(root, top);
  return true;
}

/** A killed lander or runner may have left one of the worktrees that it ran checks in. They never hold anybody's work. */
export async function removeOldScratch({ root }: Repository): Promise<void> {
  if (!existsSync(path.join(root, OLD_FOLDER))) return;
  for (const { top } of await listCheckouts(root))
    if (/\/\.t2a\/worktrees\/(landing|(probe|start)-\d+)$/.test(top))
      await removeOldWorktree(root, top).catch(() => {});
}
