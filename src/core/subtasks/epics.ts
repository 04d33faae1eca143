/** Epics close and reopen by themselves. */

import type { Tx } from '../db/transaction.ts';
import { SYSTEM, type Task } from '../model.ts';
import { selectTasks } from '../tasks/rows.ts';
import { NO_ASSIGNEE, saveTask } from '../tasks/save.ts';

/** An epic whose status disagrees with its children. The same words as in the index `tasks_unsettled`. */
export const UNSETTLED =
  "epic AND children > 0 AND iif(done_at IS NULL, open_children = 0 AND status <> 'archive', open_children > 0)";

function settled(epic: Task, now: number): Task {
  return epic.done_at === null
    ? { ...epic, status: 'done', done_at: now, finished_by: SYSTEM }
    : { ...epic, ...NO_ASSIGNEE, status: 'todo', done_at: null, finished_by: null, submitted_by: null };
}

/**
 * Brings every epic into line with its children, and then the epics above those. Every write ends with this, so a
 * batch or an import moves an epic once at most. Call it sooner only to read the outcome.
 */
export function settleEpics(tx: Tx): void {
  const next = (): number | undefined =>
    tx.db.value(`SELECT id FROM tasks INDEXED BY tasks_unsettled WHERE ${UNSETTLED} ORDER BY id DESC LIMIT 1`);
  for (let id = next(); id !== undefined; id = next()) {
    for (const epic of selectTasks(tx.db, 'WHERE t.id = ?', id)) {
      saveTask({ ...tx, actor: SYSTEM }, epic, settled(epic, tx.now), 'task.update', { with_children: true });
    }
  }
}
