/** Removes the worktrees, branches and refs of tasks that have nothing more to land. */
import { askGit, gitWithInput } from '../../git/run.ts';
import type { GitAndBoard } from './ancestry.ts';
import {
  type Checkout,
  checkouts,
  discardFolder,
  folderAt,
  isOwnFolder,
  removeFolder,
  trialFolders,
  unfinishedOperation,
} from './folders.ts';
import { riskOf } from './guards.ts';
import { baseRefOf } from './prepare.ts';
import { isAncestor, type Repository, taskBranches, treeOf } from './repository.ts';
import { nameOf } from './save.ts';
import { changedPaths, suppliedTest } from './supplies.ts';

/** Whether all of the branch is in the commit that landed, or it never had changes of its own. */
async function branchIsSpent(root: string, branch: string, tip: string, landed: string | null): Promise<boolean> {
  if (landed && (tip === landed || (await isAncestor(root, tip, landed)))) return true;
  return (await treeOf(root, tip)) === (await askGit(root, 'rev-parse', '--verify', `${baseRefOf(branch)}^{tree}`));
}

async function folderIsSpent(repository: Repository, checkout: Checkout, branch: string): Promise<boolean> {
  const folder = await folderAt(checkout.top);
  if (!folder || checkout.branch !== branch || folder.top === repository.root || unfinishedOperation(folder))
    return false;
  const isSupplied = suppliedTest(folder);
  for (const { file } of await changedPaths(folder.top)) {
    if (!isSupplied(file) && (await riskOf(repository, folder.top, file, true)) !== 'ignored_link') return false;
  }
  return true;
}

/** Whatever holds anything that did not land stays. Returns the branches that stayed. `skip` is not looked at. */
export async function removeFinished({ repository, ask }: GitAndBoard, skip: ReadonlySet<string>): Promise<string[]> {
  const { root } = repository;
  const tips = await taskBranches(root);
  const finished = await ask('finishedBranches', { branches: [...tips.keys()].filter((branch) => !skip.has(branch)) });
  const present = finished.length ? await checkouts(root) : [];
  const stayed: string[] = [];

  const remove = async (id: number, branch: string, landed: string | null): Promise<boolean> => {
    // A runner that was killed may have left these.
    for (const name of Object.values(trialFolders(id))) await discardFolder(repository, name, present);
    const tip = tips.get(branch) ?? '';
    const own = present.find((checkout) => isOwnFolder(checkout, nameOf(branch)));
    if (present.some((checkout) => checkout !== own && checkout.branch === branch)) return false;
    if (!(await branchIsSpent(root, branch, tip, landed))) return false;
    if (own && !(await folderIsSpent(repository, own, branch))) return false;
    // The task may have been reopened while the others were being removed.
    if ((await ask('finishedBranches', { branches: [branch] })).length === 0) return true;
    if (own) await removeFolder(repository, own.top);
    await gitWithInput(
      root,
      `delete refs/heads/${branch} ${tip}\ndelete ${baseRefOf(branch)}\n`,
      'update-ref',
      '--stdin',
    );
    return true;
  };
  for (const { id, branch, commit } of finished)
    if (!(await remove(id, branch, commit).catch(() => false))) stayed.push(branch);
  return stayed;
}
