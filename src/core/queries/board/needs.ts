/** What waits for a person, in any project. */
import type { Sql } from '../../db/sql.ts';
import { STRANDED } from '../../dependencies/abandoned.ts';
import type { Task } from '../../model.ts';
import { isQuiet } from '../../workflow/rules.ts';
import { COUNT_LIMIT } from './places.ts';

export interface Need {
  id: number;
  since: number;
}

export type Lease = Pick<Task, 'id' | 'project_id' | 'lease_until' | 'active_at'>;

export function readLeases(db: Sql): Lease[] {
  return db.all<Lease>(
    `SELECT id, project_id, lease_until, active_at FROM tasks WHERE lease_until IS NOT NULL LIMIT ${COUNT_LIMIT}`,
  );
}

/** Blocked, in review, or waiting on abandoned work. */
export function readWaiting(db: Sql): Need[] {
  const stranded = db.all<Need>(
    `SELECT id, moved_at AS since FROM tasks WHERE id IN (${STRANDED} LIMIT ${COUNT_LIMIT})`,
  );
  const asking = db.all<Need>(
    `SELECT id, moved_at AS since FROM tasks INDEXED BY tasks_needing_a_person
     WHERE status IN ('blocked', 'review') ORDER BY moved_at, id LIMIT ${COUNT_LIMIT}`,
  );
  return [...asking, ...stranded];
}

export function readInReview(db: Sql): number[] {
  return db.column<number>(
    `SELECT id FROM tasks INDEXED BY tasks_needing_a_person
     WHERE status IN ('blocked', 'review') AND status = 'review' ORDER BY moved_at, id LIMIT ${COUNT_LIMIT}`,
  );
}

/** A claim becomes quiet without any write, so this part depends on the time. */
export function needsAt(waiting: readonly Need[], leases: readonly Lease[], now: number): Need[] {
  const quiet = leases.filter((lease) => isQuiet(lease, now));
  return [...waiting, ...quiet.map(({ id, active_at }) => ({ id, since: active_at ?? now }))].sort(
    (a, b) => a.since - b.since || a.id - b.id,
  );
}
