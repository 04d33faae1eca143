/**
 * What a dry run would add, read back from the board before it is rolled back, so that it shows what an import does.
 */

import type { Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';

export interface PreviewTask
  extends Pick<Task, 'id' | 'title' | 'status' | 'priority' | 'parent_id' | 'epic' | 'due_at'> {
  /** The ids of its own prerequisites. */
  depends_on: number[];
}

export const lastTaskId = (db: Sql): number => db.value<number>('SELECT coalesce(max(id), 0) FROM tasks') ?? 0;

export function tasksAfter(db: Sql, lastId: number): PreviewTask[] {
  const rows = db.all<Omit<PreviewTask, 'depends_on'> & { depends_on: string }>(
    `SELECT id, title, status, priority, parent_id, epic, due_at,
       (SELECT json_group_array(depends_on_id) FROM task_deps WHERE task_id = tasks.id) AS depends_on
     FROM tasks WHERE id > ? ORDER BY id`,
    lastId,
  );
  return rows.map((row) => ({ ...row, epic: Boolean(row.epic), depends_on: JSON.parse(row.depends_on) }));
}
