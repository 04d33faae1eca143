/** Brings the work in a task's clone to its branch in the user's repository or, if it is unfit for that, to where it cannot be lost. */

import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { T2aError } from '../../base/errors.ts';
import type { Task } from '../../base/model.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import { firstLine } from '../../base/text/plain.ts';
import { attachBranch, checkOutBranch, fetchFromClone, quitOperation, removeStaleLocks } from '../../git/clone.ts';
import { commitTree, isAncestor, readLog, resolveAll, treeOf } from '../../git/commits.ts';
import { changedPaths, stateOfCheckout, writeTree } from '../../git/files.ts';
import type { Patch } from '../../git/merge.ts';
import { applyPatch } from '../../git/merge.ts';
import { currentBranch } from '../../git/refs.ts';
import { savedMessage } from '../landing/messages.ts';
import { TaskFault } from '../task-fault.ts';
import { keepAside, moveBranch, readBranch } from './branch.ts';
import type { Folder, HandOver } from './folders.ts';
import { readFolder, rebuildClone, updateNotes } from './folders.ts';
import type { Repository } from './repository.ts';
import type { Flagged } from './staging.ts';
import { filesWithMarkers, mixedWithSetup, riskOf, screenCommitted, stageWork } from './staging.ts';
import { isSupplied, noteWhatSetupWrote } from './supplies.ts';
import * as say from './wording.ts';

export interface TaskFolder extends Folder {
  repository: Repository;
  task: Pick<Task, 'id' | 'code' | 'title'>;
  branch: string;
}

export interface Saved extends Patch {
  tree: string;
  flagged: Flagged[];
  /** Why the run has failed, whatever the agent reported. */
  unfit?: Phrase | undefined;
  /** The subject of the agent's own last commit, if it made one. */
  subject: string;
}

interface SaveOptions {
  /** Whether the agent had the time to finish a merge that it was handed. Otherwise a clean-looking file proves nothing. */
  concludesMerge: boolean;
  /** The target's tip, which has no conflict markers even where a prerequisite has put some into the base. */
  tip?: string;
  /** A person is there to finish a git command or a conflict, so such work is refused and left where it is. */
  byHand?: boolean;
}

/** An agent may have deleted `.git`, or replaced it with a repository of its own. The files are what matters. */
async function mendClone({ repository, top, branch }: TaskFolder, { commit }: HandOver): Promise<void> {
  // A `commondir` file would make git read another config than the clone's, and only the clone's is protected by the
  // sandbox.
  const detour = path.join(top, '.git', 'commondir');
  if (existsSync(detour)) rmSync(detour, { recursive: true });
  if (existsSync(path.join(top, '.git', 'config.initial'))) return removeStaleLocks(top, branch);
  await rebuildClone(repository, top, '');
  await attachBranch(top, branch, commit);
}

/** A folder that has gone does not mean that every file is to be deleted. It is made again as it was handed over. */
async function restoreFolder(folder: TaskFolder, { base, commit }: HandOver): Promise<Saved> {
  const { repository, top, branch } = folder;
  updateNotes(folder, { handedOver: undefined, supplied: {}, settingUp: undefined, setUpFor: undefined });
  await rebuildClone(repository, top, '');
  await checkOutBranch(top, branch, commit);
  updateNotes(folder, { handedOver: { base, commit } });
  return { base, commit, tree: await treeOf(top, commit), flagged: [], unfit: say.FOLDER_DELETED, subject: '' };
}

/** Whether the agent has itself committed the merge that it was handed, or has merged or rebased to the same effect. */
async function hasMerged(top: string, head: string, { commit, merge }: HandOver): Promise<boolean> {
  if (!merge || head === commit) return false;
  if (await isAncestor(top, merge.commit, head)) return true;
  return (await isAncestor(top, merge.newBase, head)) && !(await isAncestor(top, merge.newBase, commit));
}

async function lastSubject(top: string, head: string, { commit, merge }: HandOver): Promise<string> {
  if (head === commit || merge) return '';
  const [last] = await readLog(top, [
    '--max-count=1',
    '--no-merges',
    '--first-parent',
    head,
    `^${commit}`,
    '--not',
    '--remotes',
  ]);
  return firstLine(last?.message ?? '', 200);
}

/**
 * Afterwards the clone is on the task's branch, with no unfinished git command, and nothing uncommitted but what was
 * flagged or supplied.
 */
export async function saveWork(
  folder: TaskFolder,
  given: HandOver,
  { concludesMerge, tip, byHand }: SaveOptions,
): Promise<Saved> {
  const { repository, top, task, branch } = folder;
  const { root } = repository;
  const inClone = { root: top, identity: repository.identity };
  if (!existsSync(top)) return restoreFolder(folder, given);
  await mendClone(folder, given);
  await noteWhatSetupWrote(folder);
  const [state, onBranch] = await Promise.all([
    stateOfCheckout(top, path.join(top, '.git'), ['HEAD', 'HEAD^{tree}', `refs/heads/${branch}`]),
    currentBranch(top).then((name) => name === branch),
  ]);
  const [head = given.commit, headTree, branchTip = given.commit] = state.resolved;
  const { merge } = given;
  const isHandedMerge = merge !== undefined && state.mergeHead === merge.commit;
  if (byHand && state.operation && !isHandedMerge)
    throw new T2aError('RUN_FAILED', say.finishOperation(state.operation, top));
  const isMerged = isHandedMerge ? concludesMerge : await hasMerged(top, head, given);
  const base = merge && isMerged ? merge.newBase : given.base;
  const place = { root, top, supplied: folder.notes.supplied };
  const flagged = await stageWork(place, state.mergeHead);
  if (head !== given.base) flagged.push(...(await screenCommitted(place, isHandedMerge ? given.base : base, head)));
  const staged = await writeTree(top);
  flagged.push(...(await mixedWithSetup(place, base, staged)));

  const setAside = async (): Promise<string | undefined> => {
    const [untouched] = isHandedMerge ? await resolveAll(top, ['AUTO_MERGE']) : [headTree];
    if (staged === untouched && head === (merge ? given.commit : branchTip)) return undefined;
    const commit = await commitTree(inClone, staged, [head], savedMessage(task));
    await fetchFromClone(root, top, commit, given.base);
    return keepAside(root, branch, commit);
  };
  /**
   * What the branch keeps if the work is unfit: the agent's commits on it, unless they belong to a merge that was not
   * finished.
   */
  const fallback = { base: given.base, commit: merge ? given.commit : branchTip };
  const commitOf = async (tree: string, parent: string): Promise<Patch> => {
    const continues = !merge && (await isAncestor(top, base, parent));
    if (continues && parent === head && tree === headTree) return { base, commit: head };
    return { base, commit: await commitTree(inClone, tree, [continues ? parent : base], savedMessage(task)) };
  };

  const judge = async (): Promise<{ patch: Patch; unfit?: Phrase | undefined }> => {
    if (state.operation && !isHandedMerge)
      return { patch: fallback, unfit: say.leftUnfinished(state.operation, await setAside()) };
    if (merge && !isMerged) return { patch: fallback, unfit: say.mergeUnfinished(merge.name, await setAside()) };
    const marked = await filesWithMarkers(top, tip ?? base, staged);
    if (byHand && marked.length > 0) throw new T2aError('RUN_FAILED', say.resolveMarkers(marked, top));
    const uncommitted = marked.length && !merge ? await filesWithMarkers(top, head, staged) : marked;
    if (marked.some((file) => uncommitted.includes(file)))
      return { patch: fallback, unfit: say.leftMarkers(marked, await setAside()) };
    const patch = await commitOf(staged, head);
    const unfit = marked.length ? say.committedMarkers(marked) : undefined;
    if (onBranch || merge || (await isAncestor(top, branchTip, head))) return { patch, unfit };
    // The agent ended on another branch, which lacks some of what is on the task's own.
    const joined = await applyPatch(inClone, patch, branchTip);
    if (joined.conflicts) return { patch: fallback, unfit: say.strayed(await setAside()) };
    return { patch: await commitOf(joined.tree, branchTip), unfit };
  };
  const judged = await judge();
  const { unfit } = judged;
  // The base stays in the branch's history, which is how a branch fetched from elsewhere brings it along.
  const isRooted = judged.patch !== fallback || (await isAncestor(top, given.base, fallback.commit));
  const patch = isRooted
    ? judged.patch
    : { base: given.base, commit: await commitTree(inClone, fallback.commit, [given.base], savedMessage(task)) };

  const [tree, subject] = await Promise.all([treeOf(top, patch.commit), lastSubject(top, head, given)]);
  const saved = await storeOnBranch(folder, given, patch);
  // What was set aside leaves the folder too, where it would pass for unsaved work and keep the folder for ever.
  if (state.operation || !onBranch || head !== saved.commit || tree !== staged) {
    updateNotes(folder, { handedOver: undefined });
    if (state.operation) await quitOperation(top, state.operation);
    await (tree === staged && saved === patch ? attachBranch : checkOutBranch)(top, branch, saved.commit);
  }
  updateNotes(folder, { handedOver: saved });
  return { ...saved, tree: saved === patch ? tree : await treeOf(top, saved.commit), flagged, unfit, subject };
}

/** Somebody may have committed on the branch since it was handed over. The work then goes on top of that, if it can. */
async function storeOnBranch(
  { repository, top, task, branch }: TaskFolder,
  given: HandOver,
  patch: Patch,
): Promise<Patch> {
  const { root } = repository;
  if (patch.commit !== given.commit) await fetchFromClone(root, top, patch.commit, given.base);
  const found = await readBranch(root, branch);
  let stored = patch;
  if (found && found.commit !== given.commit && found.commit !== patch.commit) {
    const isSameBase = found.base === given.base;
    const joined = isSameBase
      ? await applyPatch(repository, { base: given.commit, commit: found.commit }, patch.commit)
      : undefined;
    if (!joined || joined.conflicts) {
      const kept = await keepAside(root, branch, patch.commit);
      throw new TaskFault(new T2aError('RUN_FAILED', say.branchMoved(branch, kept), { kept }));
    }
    stored = {
      base: patch.base,
      commit: await commitTree(repository, joined.tree, [patch.commit], savedMessage(task)),
    };
  }
  await moveBranch(root, branch, found, stored);
  return stored;
}

/** Whether the folder has anything that t2a could commit, and that is not on the task's branch. */
export async function hasUnsavedWork(root: string, { top, notes }: Folder): Promise<boolean> {
  const { handedOver, supplied } = notes;
  if (!handedOver) return false;
  if (!existsSync(path.join(top, '.git', 'config.initial'))) return true;
  const [changed, [head]] = await Promise.all([changedPaths(top), resolveAll(top, ['HEAD'])]);
  if (head !== handedOver.commit) return true;
  for (const { file } of changed)
    if (!isSupplied(top, supplied, file) && (await riskOf({ root, top, supplied }, file, true)) !== 'ignored_link')
      return true;
  return false;
}

/** Whether removing the folder would lose anything: unsaved work, a file that was left out, a kept file, or a stash. */
export async function hasAnythingToLose(root: string, top: string): Promise<boolean> {
  const folder = readFolder(top);
  if (!folder) return false;
  if (folder.notes.keptFiles?.some((file) => existsSync(path.join(top, file)))) return true;
  if (!folder.notes.handedOver) return false;
  await noteWhatSetupWrote(folder);
  return (await hasUnsavedWork(root, folder)) || (await resolveAll(top, ['refs/stash']))[0] !== undefined;
}
