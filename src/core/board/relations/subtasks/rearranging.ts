/** What becomes of a task's children when it is edited, removed or restored. Each child's change has its own event. */

import type { EventData, Task } from '../../../base/model.ts';
import { selectEvents } from '../../history/event-rows.ts';
import { lastPosition, POSITION_STEP } from '../../tasks/positions.ts';
import { findTask, getTask } from '../../tasks/rows.ts';
import { saveTask } from '../../tasks/save.ts';
import type { Tx } from '../../transaction.ts';
import { endClaim, latestClaim } from '../../workflow/claim-rows.ts';
import { checkEpicStatus, checkEpicWork } from './epic-rules.ts';
import { settleEpics } from './epics.ts';
import { childrenOf, descendantsOf } from './family.ts';
import { whyNotUnder } from './parents.ts';

function change(tx: Tx, id: number, fields: Partial<Task>): void {
  const task = getTask(tx.db, id);
  saveTask(tx, task, { ...task, ...fields }, 'task.update');
}

function bringDescendants(tx: Tx, { id, project_id, position }: Task): void {
  const first = Math.max(lastPosition(tx.db, project_id), position + POSITION_STEP);
  for (const [index, below] of descendantsOf(tx.db, id).entries()) {
    change(tx, below.id, { project_id, position: first + index * POSITION_STEP });
  }
}

function becomeEpic(tx: Tx, task: Task): void {
  checkEpicWork(task);
  // Nobody can claim an epic, so an owner whose lease has lapsed must not be able to resume its claim.
  const latest = latestClaim(tx.db, task.id);
  if (latest?.ending === 'lapsed') endClaim(tx, latest, 'replaced', 'move');
}

/** Saves an edit that may change the task's parent or project, or whether it is an epic. */
export function saveRearranged(tx: Tx, before: Task, after: Task, data?: EventData): Task {
  const changes = (field: keyof Task): boolean => before[field] !== after[field];
  if (after.parent_id !== null && (changes('parent_id') || changes('project_id'))) {
    const refusal = whyNotUnder(tx.db, after.parent_id, after);
    if (refusal) throw refusal;
  }
  checkEpicStatus(after);
  if (changes('epic') && after.epic) becomeEpic(tx, after);
  // The task's own event comes last, because undo takes the last event to say which task an action was about.
  if (changes('project_id')) bringDescendants(tx, after);
  const saved = saveTask(tx, before, after, 'task.update', data);
  if (!changes('parent_id') && !after.epic) return saved;
  settleEpics(tx);
  return getTask(tx.db, saved.id);
}

/** Gives the children of a task that is about to be removed to its own parent, and returns their ids. */
export function liftChildren(tx: Tx, { id, parent_id }: Task): number[] {
  const ids = childrenOf(tx.db, id).map((child) => child.id);
  for (const child of ids) change(tx, child, { parent_id });
  return ids;
}

/** The parent that a task in the trash can go back under. It has no links yet, so it closes no loop. */
export function parentToRestore({ db }: Tx, { parent_id, project_id }: Task): number | null {
  if (!parent_id || !db.value('SELECT 1 FROM tasks WHERE id = ?', parent_id)) return null;
  return whyNotUnder(db, parent_id, { project_id }) ? null : parent_id;
}

/**
 * When a task is restored, gives it back the children that its removal moved to `liftedTo`, unless they have moved
 * since or would close a loop.
 */
export function takeBackChildren(tx: Tx, task: Task, liftedTo: number | null): void {
  const [removal] = selectEvents(tx.db, "WHERE task_id = ? AND kind = 'task.remove' ORDER BY id DESC LIMIT 1", task.id);
  for (const id of (removal?.data.children ?? []) as number[]) {
    const child = findTask(tx.db, id);
    const stayed = child && (child.parent_id === liftedTo || child.parent_id === task.parent_id);
    if (stayed && !whyNotUnder(tx.db, task.id, child)) change(tx, id, { parent_id: task.id });
  }
}
