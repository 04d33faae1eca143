/** What nobody may do to an epic, even with `--force`. */

import { T2aError } from '../../../base/errors.ts';
import type { Dep, Status, Task } from '../../../base/model.ts';
import { goesByRequest } from '../../queue/state.ts';
import * as say from './wording.ts';

export const EPIC_STATUSES: readonly Status[] = ['idea', 'todo', 'done', 'archive'];

const WORKING_VERBS = ['claim', 'heartbeat', 'submit', 'fail', 'block'];

export const openChildren = ({ progress }: Task): number => (progress ? progress.total - progress.done : 0);

export function checkEpicStatus({ epic, status }: { epic?: boolean; status: Status }): void {
  if (epic && !EPIC_STATUSES.includes(status)) throw new T2aError('INVALID_STATUS', say.notForEpic(status), { status });
}

/**
 * Refuses to make an epic of a task whose work has yet to land. An epic reopens by itself, which would take that work
 * off the landing queue with nobody to hand it in again.
 */
export function checkEpicWork(task: Task): void {
  const { id, epic, status, pending_commit } = task;
  if (epic && pending_commit !== null)
    throw new T2aError('INVALID_STATUS', say.hasWorkToLand(id, goesByRequest(task)), { status });
}

export function checkEpicVerb(verb: string, task: Task, pending: () => Dep[]): void {
  if (!task.epic) return;
  if (WORKING_VERBS.includes(verb)) throw new T2aError('INVALID_STATUS', say.onlyGroups(task), { status: task.status });
  if (verb === 'done' && openChildren(task) > 0) {
    throw new T2aError('DEP_NOT_READY', say.closesByItself(task), { pending: pending() });
  }
}

/** An epic whose children are all finished cannot be reopened, because it would close again at once. */
export function checkEpicReopening(task: Task): void {
  if (task.epic && task.done_at !== null && task.progress && openChildren(task) === 0) {
    throw new T2aError('INVALID_STATUS', say.reopensByItself(task.id), { status: task.status });
  }
}
