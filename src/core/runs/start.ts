/** What the board knows about where a task's attempt starts in git. */
import type { Sql } from '../db/sql.ts';
import { type Work, withPrerequisites } from '../landing/queue.ts';
import type { Task } from '../model.ts';

export interface Start {
  branch: string;
  /** The target of its last attempt, or "". */
  target: string;
  /** The accepted work that it builds on and that has not landed, prerequisites first. */
  pending: Work[];
  /** The nearest prerequisites that have landed, each with its own last commit. */
  landed: { id: number; code: string; commit: string; landed_commit: string }[];
  /** The commit that reverted it, if its work has yet to come back. */
  revert: string | null;
}

/** The code tells apart tasks of two boards that share a repository. */
const branchFor = ({ id, code }: Task): string => `t2a/${id}-${code.replace(/[^a-z\d]/gi, '').slice(0, 32)}`;

export function startOf(db: Sql, task: Task): Start {
  const prerequisites = db.all<Start['landed'][number] & { pending: number }>(
    `WITH RECURSIVE reached (id) AS (
       SELECT depends_on_id FROM task_deps WHERE task_id = ?
       UNION SELECT d.depends_on_id FROM reached JOIN tasks t USING (id) JOIN task_deps d ON d.task_id = t.id
       WHERE t.pending_commit IS NULL AND t.landed_commit IS NULL
     )
     SELECT t.id, t.code, t.landed_commit, t.pending_commit IS NOT NULL AS pending, coalesce((
       SELECT work_commit FROM runs WHERE task_id = t.id AND landed_commit = t.landed_commit
     ), '') AS "commit"
     FROM reached JOIN tasks t USING (id)
     WHERE t.done_at IS NOT NULL AND (t.pending_commit IS NOT NULL OR t.landed_commit IS NOT NULL) ORDER BY t.id`,
    task.id,
  );
  const lastTarget = "SELECT target FROM runs WHERE task_id = ? AND branch <> '' ORDER BY id DESC";
  const lastRevert = 'SELECT revert_commit FROM runs WHERE task_id = ? AND landed_commit IS NOT NULL ORDER BY id DESC';
  const pendingIds = prerequisites.filter(({ pending }) => pending).map(({ id }) => id);
  return {
    branch: task.branch ?? branchFor(task),
    target: db.value<string>(lastTarget, task.id) ?? '',
    pending: withPrerequisites(db, pendingIds).filter(({ status }) => status === 'done' || status === 'archive'),
    landed: prerequisites.filter(({ pending }) => !pending),
    revert: db.value<string | null>(lastRevert, task.id) ?? null,
  };
}
