/**
 * A task is deferred while its own `defer_until`, or an ancestor's, is in the future. The latest of them is stored as
 * `wakes_at`, which keeps the task out of the ready index. There is no daemon: the first write after that time clears
 * it.
 */

import type { Task } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import type { Tx } from '../../transaction.ts';

/** SQL for "the task `t` is deferred now". Its one parameter is the time. It is never null, so it can be negated. */
export const IS_DEFERRED = 'coalesce(t.wakes_at > ?, 0)';

/** SQL for "the task `t` is unfinished and past its due date", used in the same way. */
export const IS_OVERDUE = "(coalesce(t.due_at < ?, 0) AND t.status NOT IN ('done', 'archive'))";

const isOpen = ({ status }: Pick<Task, 'status'>): boolean => status !== 'done' && status !== 'archive';

export const isDeferred = ({ wakes_at }: Pick<Task, 'wakes_at'>, now: number): boolean =>
  wakes_at !== null && wakes_at > now;

export const isOverdue = (task: Pick<Task, 'due_at' | 'status'>, now: number): boolean =>
  task.due_at !== null && task.due_at < now && isOpen(task);

/** The earliest time later than `after` at which a deferral ends. */
export function nextDeferralEnd(db: Sql, after: number): number | undefined {
  return db.value<number>('SELECT wakes_at FROM tasks WHERE wakes_at > ? ORDER BY wakes_at LIMIT 1', after);
}

/** Whether a deferral has ended that no write has cleared yet. */
export function hasEndedDeferral({ db, now }: Tx): boolean {
  return db.value('SELECT 1 FROM tasks WHERE wakes_at <= ? LIMIT 1', now) !== undefined;
}

/** Clears the deferrals that have ended. It changes no field that anybody set, so it records no event. */
export function clearEndedDeferrals(tx: Tx): void {
  // Checking first saves nearly every command from compiling an update and its triggers.
  if (hasEndedDeferral(tx)) tx.db.run('UPDATE tasks SET wakes_at = NULL WHERE wakes_at <= ?', tx.now);
}

/** The `wakes_at` of a task with this date under this parent. */
export function wakesAtOf({ db, now }: Tx, task: Partial<Pick<Task, 'defer_until' | 'parent_id'>>): number | null {
  const inherited =
    task.parent_id && db.value<number | null>('SELECT wakes_at FROM tasks WHERE id = ?', task.parent_id);
  const latest = Math.max(task.defer_until ?? now, inherited || now);
  return latest > now ? latest : null;
}

/** Sets `wakes_at` in the trees below the tasks that `roots` selects, each with the time to start from, or 0. */
const spread = (roots: string): string => `
  WITH RECURSIVE below (id, until) AS (
    ${roots} UNION
    SELECT t.id, max(below.until, coalesce(t.defer_until, 0)) FROM below JOIN tasks t ON t.parent_id = below.id
  )
  UPDATE tasks SET wakes_at = latest.until
  FROM (SELECT id, iif(max(until) > ?, max(until), NULL) AS until FROM below GROUP BY id) latest
  WHERE tasks.id = latest.id AND tasks.wakes_at IS NOT latest.until`;

/** Call it when a stored task's date or parent has changed. Its descendants follow. Returns its own `wakes_at`. */
export function refreshDeferral(tx: Tx, task: Pick<Task, 'id' | 'defer_until' | 'parent_id'>): number | null {
  const wakesAt = wakesAtOf(tx, task);
  tx.db.run(spread('SELECT CAST(? AS INTEGER), ?'), task.id, wakesAt ?? 0, tx.now);
  return wakesAt;
}

/**
 * Recomputes `wakes_at` for the whole board, which reads every task. An import needs this, because it may store a child
 * before its parent.
 */
export function refreshAllDeferrals({ db, now }: Tx): void {
  const roots = 'SELECT id, coalesce(defer_until, 0) FROM tasks WHERE defer_until > ? OR wakes_at IS NOT NULL';
  db.run(spread(roots), now, now);
}

/** The task whose date defers this one for longest: itself, or an ancestor. */
export function deferredBy(db: Sql, task: Task): number {
  const sql = `WITH RECURSIVE line (id) AS (SELECT ? UNION SELECT t.parent_id FROM line JOIN tasks t USING (id))
    SELECT t.id FROM line CROSS JOIN tasks t USING (id) WHERE t.defer_until = ? LIMIT 1`;
  return db.value<number>(sql, task.id, task.wakes_at) ?? task.id;
}
