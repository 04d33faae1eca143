/** How many tasks there are, read from the tallies that triggers keep. */

import { STATUSES, type Status } from '../../base/model.ts';
import { Conditions, type Sql } from '../../store/database/sql.ts';
import { hasEndedDeferral } from '../tasks/dates/deferral.ts';
import type { Tx } from '../transaction.ts';

/** The values of the column `waits`: what keeps a task from being ready. */
const WAITS = { nothing: 0, tasks: 1, date: 2, epic: 3 };

interface Tally {
  status: Status;
  waits: number;
  reserved_for: string;
  n: number;
}

function tallies(db: Sql, projectIds: readonly number[]): Tally[] {
  if (projectIds.length === 0) return [];
  const where = new Conditions().among('project_id', projectIds);
  return db.all<Tally>(`SELECT status, waits, reserved_for, n FROM task_counts WHERE ${where.sql}`, ...where.params);
}

export function countByStatus(db: Sql, projectIds: readonly number[]): Record<Status, number> {
  const counts = Object.fromEntries(STATUSES.map((status) => [status, 0])) as Record<Status, number>;
  for (const { status, n } of tallies(db, projectIds)) counts[status] += n;
  return counts;
}

export function countTasks(db: Sql, projectIds: readonly number[], statuses: readonly Status[] = STATUSES): number {
  const counts = countByStatus(db, projectIds);
  return statuses.reduce((sum, status) => sum + counts[status], 0);
}

const NONE_LEFT = { ready: 0, waiting: 0, deferred: 0, reserved: 0, doing: 0, blocked: 0, review: 0 };

/** The work that is left, as one caller sees it. Tasks in the status `idea` are not counted. */
export type Remaining = typeof NONE_LEFT & { finished: boolean };

/** Corrects the tallies for deferrals that have ended since the last write. */
function deferralCorrections(tx: Tx, projectIds: readonly number[]): Tally[] {
  if (!hasEndedDeferral(tx)) return [];
  const where = new Conditions().among('project_id', projectIds).add('wakes_at <= ? AND NOT epic', tx.now);
  const sql = `SELECT status, waiting > 0 AS waits, reserved_for, count(*) AS n
    FROM tasks INDEXED BY tasks_deferred WHERE ${where.sql} GROUP BY 1, 2, 3`;
  return tx.db.all<Tally>(sql, ...where.params).flatMap((now) => [now, { ...now, waits: WAITS.date, n: -now.n }]);
}

export function countRemaining(tx: Tx, projectIds: readonly number[]): Remaining {
  const counts = { ...NONE_LEFT };
  for (const { status, waits, reserved_for, n } of [
    ...tallies(tx.db, projectIds),
    ...deferralCorrections(tx, projectIds),
  ]) {
    if (status === 'doing' || status === 'blocked' || status === 'review') counts[status] += n;
    else if (status !== 'todo' || waits === WAITS.epic) continue;
    else if (waits === WAITS.date) counts.deferred += n;
    else if (waits === WAITS.tasks) counts.waiting += n;
    else counts[reserved_for && reserved_for !== tx.actor ? 'reserved' : 'ready'] += n;
  }
  return { ...counts, finished: Object.values(counts).every((count) => count === 0) };
}

/** When the earliest deferral ends, among the tasks that `remaining` counts as deferred. */
export function firstDeferralEnd({ db, now }: Tx, projectIds: readonly number[], remaining: Remaining): number | null {
  if (remaining.deferred === 0) return null;
  const where = new Conditions()
    .among('project_id', projectIds)
    .add("wakes_at > ? AND status = 'todo' AND NOT epic", now);
  const sql = `SELECT wakes_at FROM tasks INDEXED BY tasks_deferred WHERE ${where.sql} ORDER BY wakes_at LIMIT 1`;
  return db.value<number>(sql, ...where.params) ?? null;
}
