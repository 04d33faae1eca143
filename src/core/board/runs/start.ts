/** What the board knows about where a task's attempt starts in git. */

import type { Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import { nearestWork } from '../queue/foundations.ts';
import { type Work, withPrerequisites } from '../queue/queue.ts';

export interface Start {
  branch: string;
  /** The target of its last attempt, or "". */
  target: string;
  /** The accepted work that it builds on and that has not landed, prerequisites first. */
  pending: Work[];
  /** The nearest tasks that it builds on and that have landed, each with its own last commit. */
  landed: { id: number; code: string; commit: string; landed_commit: string }[];
  /** The commit that reverted it, if its work has yet to come back. */
  revert: string | null;
}

/** The code tells apart tasks of two boards that share a repository. */
const branchFor = ({ id, code }: Task): string => `t2a/${id}-${code.replace(/[^a-z\d]/gi, '').slice(0, 32)}`;

export function startOf(db: Sql, task: Task): Start {
  const nearest = nearestWork(db, task.id);
  const landedWork = 'SELECT work_commit FROM runs WHERE task_id = ? AND landed_commit = ?';
  const lastTarget = "SELECT target FROM runs WHERE task_id = ? AND branch <> '' ORDER BY id DESC";
  const lastRevert = 'SELECT revert_commit FROM runs WHERE task_id = ? AND landed_commit IS NOT NULL ORDER BY id DESC';
  const pendingIds = nearest.filter(({ pending_commit }) => pending_commit !== null).map(({ id }) => id);
  return {
    branch: task.branch ?? branchFor(task),
    target: db.value<string>(lastTarget, task.id) ?? '',
    pending: withPrerequisites(db, pendingIds).filter(({ status }) => status === 'done' || status === 'archive'),
    landed: nearest.flatMap(({ id, code, pending_commit, landed_commit }) =>
      pending_commit === null && landed_commit !== null
        ? { id, code, landed_commit, commit: db.value<string | null>(landedWork, id, landed_commit) ?? '' }
        : [],
    ),
    revert: db.value<string | null>(lastRevert, task.id) ?? null,
  };
}
