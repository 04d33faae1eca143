/** How many tasks there are, read from the tallies that triggers keep. */
import { Conditions, type Sql } from '../db/sql.ts';
import { STATUSES, type Status } from '../model.ts';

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

const NONE_LEFT = { ready: 0, waiting: 0, reserved: 0, doing: 0, blocked: 0, review: 0 };

/** The work that is left, as one caller sees it. Ideas are not work yet. */
export type Remaining = typeof NONE_LEFT & { finished: boolean };

export function countRemaining(db: Sql, projectIds: readonly number[], caller: string): Remaining {
  const counts = { ...NONE_LEFT };
  for (const { status, waits, reserved_for, n } of tallies(db, projectIds)) {
    if (status === 'todo')
      counts[waits ? 'waiting' : reserved_for && reserved_for !== caller ? 'reserved' : 'ready'] += n;
    else if (status === 'doing' || status === 'blocked' || status === 'review') counts[status] += n;
  }
  return { ...counts, finished: Object.values(counts).every((count) => count === 0) };
}
