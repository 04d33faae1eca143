/** The links of tasks that were imported before. What has been changed on the board since then stands. */

import { recordEvent } from '../../board/history/event-rows.ts';
import type { Tx } from '../../board/transaction.ts';
import type { Sql } from '../../store/database/sql.ts';
import type { Target } from './references.ts';

/** Asks the board once for each task, however many prerequisites it has. */
export function pastEdges(db: Sql): (from: Target, on: Target) => boolean {
  const known = new Map<number, Set<number>>();
  const prerequisitesEver = (id: number): number[] =>
    db.column(
      `SELECT depends_on_id FROM task_deps WHERE task_id = ?
       UNION SELECT data ->> '$.depends_on_id' FROM events WHERE task_id = ? AND kind IN ('task.dep.add', 'task.dep.rm')`,
      id,
      id,
    );
  return (from, on) => {
    if (from.isNew || on.isNew) return false;
    const ever = known.get(from.id) ?? new Set(prerequisitesEver(from.id));
    known.set(from.id, ever);
    return ever.has(on.id);
  };
}

export function everHadParent(db: Sql, { id, isNew }: Target): boolean {
  if (isNew) return false;
  const sql = `SELECT parent_id IS NOT NULL OR EXISTS (SELECT 1 FROM events WHERE task_id = tasks.id
    AND coalesce(data ->> '$.before.parent_id', data ->> '$.after.parent_id') IS NOT NULL) FROM tasks WHERE id = ?`;
  return db.value(sql, id) === 1;
}

/** Format 1 had no parents, so an import made a parent depend on each child. Returns whether it still did. */
export function dropEdgeToChild(tx: Tx, parent: Target, child: Target): boolean {
  if (!tx.db.run('DELETE FROM task_deps WHERE task_id = ? AND depends_on_id = ?', parent.id, child.id)) return false;
  recordEvent(tx, 'task.dep.rm', { task_id: parent.id, project_id: parent.projectId }, { depends_on_id: child.id });
  return true;
}
