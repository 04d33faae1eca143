/** Work that waits on a task archived unfinished will never be ready, until a person does something. */

import type { Sql } from '../../../store/database/sql.ts';

/**
 * SQL that selects the ids of such tasks, perhaps more than once. Tasks that are blocked or in review are left out,
 * because they already wait for a person.
 */
export const STRANDED = `SELECT d.task_id FROM tasks abandoned INDEXED BY tasks_abandoned
  CROSS JOIN task_deps d ON d.depends_on_id = abandoned.id CROSS JOIN tasks w ON w.id = d.task_id
  WHERE abandoned.status = 'archive' AND abandoned.done_at IS NULL AND w.status IN ('idea', 'todo')`;

export function openDependents(db: Sql, id: number): number[] {
  return db.column(
    `SELECT t.id FROM task_deps d CROSS JOIN tasks t ON t.id = d.task_id
     WHERE d.depends_on_id = ? AND t.status NOT IN ('done', 'archive') ORDER BY d.task_id`,
    id,
  );
}

/** The prerequisites of a task that were archived unfinished. */
export function abandonedPrerequisites(db: Sql, id: number): number[] {
  return db.column(
    `SELECT t.id FROM task_deps d CROSS JOIN tasks t ON t.id = d.depends_on_id
     WHERE d.task_id = ? AND t.status = 'archive' AND t.done_at IS NULL`,
    id,
  );
}
