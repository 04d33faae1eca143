/**
 * A task's branch in the user's repository, which is the lasting record of its work. Beside it, a second ref holds its
 * *base*: the commit that t2a last gave the task. The task's patch is the difference between the two.
 */

import { T2aError } from '../../base/errors.ts';
import type { Patch } from '../../git/merge.ts';
import { changeRefs, readRefs } from '../../git/refs.ts';
import { TaskFault } from '../task-fault.ts';
import * as say from './wording.ts';

export const nameOf = (branch: string): string => branch.replace('t2a/', '');
export const baseRefOf = (branch: string): string => `refs/t2a/base/${nameOf(branch)}`;
/** `request-work.ts` says what this holds. */
export const sharedRefOf = (branch: string): string => `refs/t2a/shared/${nameOf(branch)}`;

export interface TaskBranch {
  commit: string;
  base: string | undefined;
  /** The user's checkout that is on it, or "". */
  checkedOutIn: string;
}

/** With no name, all of t2a's branches. */
export async function readBranches(root: string, branch?: string): Promise<Map<string, TaskBranch>> {
  const refs = await readRefs(
    root,
    branch ? [`refs/heads/${branch}`, baseRefOf(branch)] : ['refs/heads/t2a', 'refs/t2a/base'],
  );
  return new Map(
    [...refs].flatMap(([ref, { object, checkedOutIn }]) => {
      const name = ref.replace('refs/heads/', '');
      return name === ref ? [] : [[name, { commit: object, base: refs.get(baseRefOf(name))?.object, checkedOutIn }]];
    }),
  );
}

export const readBranch = async (root: string, branch: string): Promise<TaskBranch | undefined> =>
  (await readBranches(root, branch)).get(branch);

/** Moves the branch and its base together, provided that the branch is still as it was `found`, and nobody is on it. */
export async function moveBranch(
  root: string,
  branch: string,
  found: TaskBranch | undefined,
  { commit, base }: Patch,
): Promise<void> {
  if (found?.checkedOutIn) throw new TaskFault(new T2aError('RUN_FAILED', say.branchInUse(branch, found.checkedOutIn)));
  if (found?.commit === commit && found.base === base) return;
  await changeRefs(root, [
    { ref: `refs/heads/${branch}`, to: commit, from: found?.commit ?? null },
    { ref: baseRefOf(branch), to: base },
  ]);
}

/** Keeps a commit under a ref of its own, which t2a never deletes, and returns that ref. */
export async function keepAside(root: string, branch: string, commit: string): Promise<string> {
  const ref = `refs/t2a/kept/${nameOf(branch)}/${commit.slice(0, 8)}`;
  await changeRefs(root, [{ ref, to: commit }]);
  return ref;
}
