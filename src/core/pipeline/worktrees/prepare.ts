/** Makes a task's clone ready for a run: its earlier work, carried over onto the newest base. */

import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Phrase } from '../../base/text/phrase.ts';
import type { Summary } from '../../board/queue/queue.ts';
import type { Start } from '../../board/runs/start.ts';
import { checkOutBranch, ignoreInClone, removeStaleLocks, startMerge, updateSubmodules } from '../../git/clone.ts';
import { commitTree, isAncestor, treeOf } from '../../git/commits.ts';
import { changedPaths, untrackedFiles } from '../../git/files.ts';
import type { Patch } from '../../git/merge.ts';
import { applyPatch, mergeSideOf } from '../../git/merge.ts';
import { changeRefs } from '../../git/refs.ts';
import { localSettingsPaths } from '../agents/index.ts';
import { savedMessage, tasksThatChanged } from '../landing/messages.ts';
import type { TargetTip } from '../landing/recognise.ts';
import { TaskFault } from '../task-fault.ts';
import type { Base } from './base.ts';
import { baseFor } from './base.ts';
import type { TaskBranch } from './branch.ts';
import { keepAside, moveBranch, nameOf, readBranch } from './branch.ts';
import type { TearDown } from './folders.ts';
import { cwdOf, foldersOf, isFolderOf, openFolder, readFolder, removeFolder, updateNotes } from './folders.ts';
import { adoptOldWorktree, isOldWorktree, patchOnBranch } from './older-releases.ts';
import type { GitAndBoard } from './repository.ts';
import { markShared, withRequestWork } from './request-work.ts';
import type { TaskFolder } from './save.ts';
import { hasAnythingToLose, hasUnsavedWork, saveWork } from './save.ts';
import { copyFromCheckout, includedFiles, isSupplied } from './supplies.ts';
import * as say from './wording.ts';

/** What the agent must resolve before anything else. */
export interface Conflict {
  /** The branch that is being merged in. Absent if only the work of prerequisites conflicts, so that no merge is under way. */
  mergeOf: string | undefined;
  files: string[];
  /** The tasks on the other side. */
  tasks: Summary[];
}

export interface Worktree extends TaskFolder {
  /** The target's tip when the run began. */
  tip: string;
  /** The commit from which the task's patch will be taken. */
  base: string;
  /** The files as the agent gets them. */
  startTree: string;
  /** Whether those include work of an earlier run. */
  hasEarlierWork: boolean;
  conflict: Conflict | undefined;
  /** What the agent and the person should know about how it was prepared. */
  warnings: Phrase[];
}

export interface Preparation extends GitAndBoard {
  task: TaskFolder['task'];
  start: Start;
  target: TargetTip;
  claim: string;
  /** The variables that name the board. */
  board: Record<string, string>;
  tearDown?: TearDown;
}

/**
 * The folder keeps its name from run to run, since an agent program finds a conversation by its folder. But the agent of
 * a run that never ended may still be writing there, so the next run then gets a folder that this agent does not know.
 */
function folderNameFor({ branch, lastRun }: Start, claim: string): string {
  if (lastRun && !lastRun.ended) return `${nameOf(branch)}_${claim}`;
  const earlier = path.basename(lastRun?.folder ?? '');
  return isFolderOf(branch, earlier) ? earlier : nameOf(branch);
}

/** Saves what a killed runner's agent, or a person, left in the task's folders. All but the one to be used are removed. */
async function saveEarlierFolders({ repository, task, start, tearDown }: Preparation, name: string): Promise<Phrase[]> {
  const warnings: Phrase[] = [];
  for (const top of foldersOf(repository, start.branch)) {
    const folder = readFolder(top);
    const given = folder?.notes.handedOver;
    if (folder && given && (await hasUnsavedWork(repository.root, folder))) {
      const saving = saveWork({ ...folder, repository, task, branch: start.branch }, given, { concludesMerge: false });
      const warning = await saving.then(
        ({ unfit }) => (given.merge ? undefined : unfit),
        (error: unknown) => {
          // The branch has moved on without this folder. Its work has been kept aside, and the warning says where.
          if (!(error instanceof TaskFault) || error.cause.details?.kept === undefined) throw error;
          updateNotes(folder, { handedOver: undefined });
          return error.cause.wording.message;
        },
      );
      if (warning) warnings.push(warning);
    }
    if (path.basename(top) !== name && !(await hasAnythingToLose(repository.root, top)))
      await removeFolder(top, tearDown);
  }
  return warnings;
}

/** The task's work so far. If it was reverted since it last ran, that includes all that the revert took away. */
async function earlierWork(
  { repository, start, target }: Preparation,
  found: TaskBranch | undefined,
): Promise<Patch | undefined> {
  const { root } = repository;
  const own = found && (await patchOnBranch(repository, found, target.tip));
  const { revert } = start;
  if (!revert || !(await isAncestor(root, revert, target.tip)) || (own && (await isAncestor(root, revert, own.base))))
    return own;
  const merged = own && (await applyPatch(repository, own, `${revert}^`));
  if (own && merged?.conflicts) await keepAside(root, start.branch, own.commit);
  const files = merged && !merged.conflicts ? merged.tree : `${revert}^`;
  return { base: revert, commit: await commitTree(repository, files, [revert], 'Restore the reverted work') };
}

/** Applies the earlier work to the new base. If they conflict, the work stays on its old base until an agent has resolved that. */
async function carryOver(
  { repository, task }: Preparation,
  earlier: Patch | undefined,
  base: string,
): Promise<Patch & { conflicts?: string[] }> {
  if (!earlier || earlier.commit === earlier.base) return { base, commit: base };
  if (earlier.base === base) return earlier;
  const { tree, conflicts } = await applyPatch(repository, earlier, base);
  return conflicts
    ? { ...earlier, conflicts }
    : { base, commit: await commitTree(repository, tree, [base], savedMessage(task)) };
}

async function describeConflict(
  { repository, ask, task, target }: Preparation,
  base: Base,
  work: Patch & { conflicts?: string[] },
): Promise<Conflict | undefined> {
  const files = [...new Set([...(work.conflicts ?? []), ...base.conflicts])];
  if (!work.conflicts && base.conflicting.length === 0) return undefined;
  const landed = work.conflicts ? await tasksThatChanged(repository.root, [base.commit, `^${work.base}`], files) : [];
  const codes = [...new Set([...base.conflicting, ...landed])].filter((code) => code !== task.code);
  return { mergeOf: work.conflicts && (target.name || 'HEAD'), files, tasks: await ask('summaries', { codes }) };
}

/** A task that has run before continues where it stopped. */
export async function prepareWorktree(preparation: Preparation): Promise<Worktree> {
  const { repository, task, start, target, claim, board } = preparation;
  const { root } = repository;
  const { branch } = start;
  const name = folderNameFor(start, claim);
  const warnings = await saveEarlierFolders(preparation, name);
  let found = await readBranch(root, branch);
  if (found && isOldWorktree(found.checkedOutIn, branch)) {
    warnings.push(...(await adoptOldWorktree(repository, task, branch, found.checkedOutIn)));
    found = await readBranch(root, branch);
  }
  const base = await baseFor(preparation, start, target);
  const own = await earlierWork(preparation, found);
  const request = await withRequestWork(preparation, own);
  const work = await carryOver(preparation, request?.work ?? own, base.commit);
  // The branch comes first, because it is what keeps `git gc` from deleting the objects that the clone borrows.
  await moveBranch(root, branch, found, work);
  if (request) await markShared(root, branch, request.head);
  warnings.push(...(request?.warnings ?? []));

  const [folder, localSettings] = await Promise.all([
    openFolder(repository, name, target.name, board),
    untrackedFiles(root, localSettingsPaths()),
  ]);
  const { top, notes } = folder;
  removeStaleLocks(top, branch);
  await checkOutBranch(top, branch, work.commit);
  // The clone's copy of the target is the task's base, so that `git diff main` there shows the task's own changes.
  if (target.name) await changeRefs(top, [{ ref: `refs/heads/${target.name}`, to: base.commit }]);
  const mergeName = target.name || 'HEAD';
  const merge = work.conflicts && {
    commit: await mergeSideOf(repository, base.commit, work.base),
    newBase: base.commit,
    name: mergeName,
  };
  if (merge) await startMerge(top, repository.identity, merge.commit, `Merge ${mergeName}`);

  // Updating would move a submodule away from the work that an agent left in it.
  const hasNestedWork =
    existsSync(path.join(top, '.gitmodules')) &&
    (await changedPaths(top)).some(({ file }) => existsSync(path.join(top, file, '.git')));
  const submoduleError = hasNestedWork ? undefined : await updateSubmodules(top);
  const newSettings = localSettings.filter((file) => !Object.hasOwn(notes.supplied, file));
  if (newSettings.length > 0) ignoreInClone(top, newSettings);
  await copyFromCheckout(repository, folder, [...(await includedFiles(repository)), ...localSettings]);
  mkdirSync(cwdOf(folder), { recursive: true });
  const isSetupIntact = Object.keys(notes.supplied).every((file) => isSupplied(top, notes.supplied, file));
  updateNotes(folder, {
    handedOver: { base: work.base, commit: work.commit, merge },
    ...(merge && { beforeConflict: { base: work.base, commit: work.commit } }),
    setUpFor: isSetupIntact ? notes.setUpFor : undefined,
  });
  if (base.missing.length > 0) warnings.push(say.workMissing(task.id, base.missing));
  if (submoduleError) warnings.push(say.submodulesFailed(submoduleError));
  return {
    ...{ ...folder, repository, task, branch, warnings },
    tip: target.tip,
    base: base.commit,
    startTree: await treeOf(top, merge ? 'AUTO_MERGE' : 'HEAD'),
    hasEarlierWork: work.commit !== work.base,
    conflict: await describeConflict(preparation, base, work),
  };
}
