/** Epics close and reopen by themselves. */

import { SYSTEM, type Task } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { selectTasks } from '../../tasks/rows.ts';
import { NO_ASSIGNEE, saveTask } from '../../tasks/save.ts';
import type { Tx } from '../../transaction.ts';
import { selfAndAncestors } from './family.ts';

/**
 * Selects the epics whose status disagrees with their children. It must match the condition of the index
 * `tasks_unsettled` exactly.
 */
export const UNSETTLED =
  "epic AND children > 0 AND iif(done_at IS NULL, open_children = 0 AND status <> 'archive', open_children > 0)";

function settled(epic: Task, now: number): Task {
  return epic.done_at === null
    ? { ...epic, status: 'done', done_at: now, finished_by: SYSTEM }
    : { ...epic, ...NO_ASSIGNEE, status: 'todo', done_at: null, finished_by: null, submitted_by: null };
}

/**
 * The deepest epics are settled first. Otherwise an epic could be moved because of a child that is itself about to
 * move.
 */
function deepestOf(db: Sql, ids: number[]): number[] {
  if (ids.length === 1) return ids;
  const depths = ids.map((id) => selfAndAncestors(db, id).length);
  const deepest = depths.reduce((most, depth) => Math.max(most, depth));
  return ids.filter((_, index) => depths[index] === deepest);
}

/**
 * Closes or reopens every epic to match its children, and then the epics above those. Every write ends with this, so a
 * batch or an import moves an epic at most once. Call it earlier only if you need to read the result.
 */
export function settleEpics(tx: Tx): void {
  const { db } = tx;
  const unsettled = (): number[] => db.column(`SELECT id FROM tasks INDEXED BY tasks_unsettled WHERE ${UNSETTLED}`);
  for (let ids = unsettled(); ids.length > 0; ids = unsettled()) {
    for (const epic of deepestOf(db, ids).flatMap((id) => selectTasks(db, 'WHERE t.id = ?', id))) {
      saveTask({ ...tx, actor: SYSTEM }, epic, settled(epic, tx.now), 'task.update', { with_children: true });
    }
  }
}
