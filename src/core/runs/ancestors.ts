/** All that a task builds on, directly or through others, and the branches that hold that work. */
import type { Sql } from '../db/sql.ts';

export interface Ancestor {
  id: number;
  code: string;
  created_at: number;
  /** Null unless it is finished and was worked in a worktree. */
  branch: string | null;
  /** The task that waits on it. An ancestor of several has a row for each. */
  dependent: number;
}

export function ancestorsOf(db: Sql, taskId: number): Ancestor[] {
  return db.all<Ancestor>(
    `WITH RECURSIVE reached (id) AS (
       SELECT ? UNION SELECT d.depends_on_id FROM task_deps d JOIN reached ON d.task_id = reached.id
     )
     SELECT t.id, t.code, t.created_at, d.task_id AS dependent, (
       SELECT branch FROM runs WHERE task_id = t.id AND branch <> '' AND t.done_at IS NOT NULL ORDER BY id DESC LIMIT 1
     ) AS branch
     FROM reached JOIN task_deps d ON d.task_id = reached.id JOIN tasks t ON t.id = d.depends_on_id
     ORDER BY t.id`,
    taskId,
  );
}
