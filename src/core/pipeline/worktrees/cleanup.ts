/** Removes the folders and branches of tasks that have nothing more to land. */

import type { FinishedBranch } from '../../board/queue/queue.ts';
import { isAncestor, resolveAll } from '../../git/commits.ts';
import { changeRefs } from '../../git/refs.ts';
import type { TaskBranch } from './branch.ts';
import { baseRefOf, readBranches, sharedRefOf } from './branch.ts';
import type { TearDown } from './folders.ts';
import { foldersOf, removeFolder } from './folders.ts';
import { isOldWorktree, removeFinishedWorktree } from './older-releases.ts';
import type { GitAndBoard, Repository } from './repository.ts';
import { hasAnythingToLose } from './save.ts';

/** Whether all of the branch is in the commit that landed, or it has no changes of its own. */
async function hasNothingToLand(root: string, { commit, base }: TaskBranch, landed: string | null): Promise<boolean> {
  if (landed && (await isAncestor(root, commit, landed))) return true;
  const [tree, baseTree] = base ? await resolveAll(root, [`${commit}^{tree}`, `${base}^{tree}`]) : [];
  return tree !== undefined && tree === baseTree;
}

/** Returns false if one of the task's folders holds something that is nowhere else, or the user is on its branch. */
async function removeFoldersOf(
  repository: Repository,
  name: string,
  { checkedOutIn }: TaskBranch,
  tearDown: TearDown,
): Promise<boolean> {
  const { root } = repository;
  if (checkedOutIn && !(isOldWorktree(checkedOutIn, name) && (await removeFinishedWorktree(root, checkedOutIn))))
    return false;
  let isAllGone = true;
  for (const top of foldersOf(repository, name)) {
    if (await hasAnythingToLose(root, top)) isAllGone = false;
    else await removeFolder(top, tearDown);
  }
  return isAllGone;
}

/**
 * Keeps a branch and its folder if they contain work that has not landed, and returns the names of those branches.
 * The branches in `skip` are not looked at.
 */
export async function removeFinished(
  { repository, ask }: GitAndBoard,
  skip: ReadonlySet<string>,
  tearDown: TearDown,
): Promise<string[]> {
  const { root } = repository;
  const branches = await readBranches(root);
  const finishedAmong = (names: string[]): Promise<FinishedBranch[]> => ask('finishedBranches', { branches: names });
  const stayed: string[] = [];
  const spent = new Map<string, TaskBranch>();
  for (const { branch: name, commit: landed } of await finishedAmong(
    [...branches.keys()].filter((one) => !skip.has(one)),
  )) {
    const branch = branches.get(name) as TaskBranch;
    const remove = async (): Promise<boolean> =>
      (await hasNothingToLand(root, branch, landed)) &&
      // The task may have been reopened, and be at work in its folder again, while the others were being removed.
      (foldersOf(repository, name).length === 0 || (await finishedAmong([name])).length > 0) &&
      removeFoldersOf(repository, name, branch, tearDown);
    if (await remove().catch(() => false)) spent.set(name, branch);
    else stayed.push(name);
  }
  const deletions = (await finishedAmong([...spent.keys()])).flatMap(({ branch }) => [
    { ref: `refs/heads/${branch}`, to: null, from: spent.get(branch)?.commit ?? null },
    { ref: baseRefOf(branch), to: null },
    { ref: sharedRefOf(branch), to: null },
  ]);
  // If a branch has just moved, none is deleted, and the next round looks again.
  await changeRefs(root, deletions).catch(() => {});
  return stayed;
}
