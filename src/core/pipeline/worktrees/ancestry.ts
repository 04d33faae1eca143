/** Whose work a branch holds besides its own task's. Git's history alone cannot say, because a squash hides it. */
import type { OldRun, Owner } from '../../board/queue/queue.ts';
import { git } from '../../git/run.ts';
import type { Ask } from '../client.ts';
import { commitTree, isAncestor, type Merged, mergeTrees, type Repository, taskBranches } from './repository.ts';

/** The repository, and the board that its tasks are on. */
export interface GitAndBoard {
  repository: Repository;
  ask: Ask;
}

export async function commitsIn(root: string, commit: string, without: readonly string[]): Promise<string[]> {
  const lines = await git(root, 'rev-list', commit, '--not', ...without);
  return lines ? lines.split('\n') : [];
}

/** The runs whose work is in `commit`, and not in the history of any of `without`. */
export async function ownersIn({ repository, ask }: GitAndBoard, commit: string, without: string[]): Promise<Owner[]> {
  return ask('owners', { commits: await commitsIn(repository.root, commit, without) });
}

/** Other tasks' work that never landed. */
export const unlandedOthers = (owners: Owner[], taskId: number): Owner[] =>
  owners.filter(({ task_id, landed_commit }) => task_id !== taskId && landed_commit === null);

/** Those of the `owners` of `theirs` whose work `ours` has as a squash, and `theirs` only in its first form. */
export async function squashedInto(root: string, ours: string, theirs: string, owners: Owner[]): Promise<Owner[]> {
  const squashed: Owner[] = [];
  for (const owner of owners) {
    const landed = owner.landed_commit;
    if (landed && (await isAncestor(root, landed, ours)) && !(await isAncestor(root, landed, theirs)))
      squashed.push(owner);
  }
  return squashed;
}

/** A commit with the files of `commit`, and these runs as further parents. Merging with it brings none of their work. */
export function passingOver(repository: Repository, commit: string, owners: Owner[]): Promise<string> | string {
  if (owners.length === 0) return commit;
  return commitTree(
    repository,
    commit,
    [commit, ...owners.map((owner) => owner.commit)],
    'Note work that has already landed',
  );
}

/** `ours`, made ready to be merged with `theirs`, so that work which was squashed into it does not arrive twice. */
export async function readyToMerge(both: GitAndBoard, ours: string, theirs: string): Promise<string> {
  const owners = await ownersIn(both, theirs, [ours]);
  return passingOver(both.repository, ours, await squashedInto(both.repository.root, ours, theirs, owners));
}

/**
 * Merges a task's own changes into `tip`. `dropped` says that it was built on work that was then withdrawn. That work
 * is left out of the tree, and the caller must keep it out of the history too.
 */
export async function mergeOwnChanges(
  both: GitAndBoard,
  tip: string,
  { id, commit }: { id: number; commit: string },
): Promise<Merged & { dropped: boolean }> {
  const { root } = both.repository;
  const owners = await ownersIn(both, commit, [tip]);
  const withdrawn = unlandedOthers(owners, id);
  const passed = [...(await squashedInto(root, tip, commit, owners)), ...withdrawn];
  const merged = await mergeTrees(root, await passingOver(both.repository, tip, passed), commit);
  return { ...merged, dropped: withdrawn.length > 0 };
}

/**
 * Where deleted branches ended, going by the messages that the runner of format 1 wrote. Withdrawn work lives on in
 * the branches that were built on it, and must be known in order to be left out.
 */
async function formerTips(root: string, runs: OldRun[]): Promise<Map<string, string>> {
  const tips = new Map<string, string>();
  if (runs.length === 0) return tips;
  const log = await git(
    root,
    'rev-list',
    '--topo-order',
    '--parents',
    '--format=%B%x00',
    '--branches=t2a',
    '^HEAD',
    '--',
  );
  for (const entry of log.split('\0')) {
    const [header = '', ...lines] = entry.trim().split('\n');
    const [, commit, , merged] = header.split(' ');
    for (const { task_id, code, branch } of runs) {
      const tip = lines[0] === `Merge ${branch}` ? merged : lines.includes(`Task #${task_id} (${code})`) && commit;
      if (tip && !tips.has(branch)) tips.set(branch, tip);
    }
  }
  return tips;
}

/** Tells the board the commits of the branches that a runner of format 1 left in this repository. */
export async function adoptOldBranches({ repository, ask }: GitAndBoard): Promise<void> {
  const runs = await ask('oldRuns', {});
  const branches = runs.length ? await taskBranches(repository.root) : new Map<string, string>();
  const withdrawn = runs.filter(({ branch, pending_commit }) => pending_commit === null && !branches.has(branch));
  const former = await formerTips(repository.root, withdrawn);
  const tips = runs.flatMap(({ task_id: id, branch }) => {
    const commit = branches.get(branch) ?? former.get(branch);
    return commit ? [{ id, commit }] : [];
  });
  if (tips.length) await ask('recordOldRuns', { tips });
}
