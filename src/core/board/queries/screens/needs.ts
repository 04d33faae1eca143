/** What waits for a person, in any project. */

import type { Task } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { FROM_STUCK, FROM_STUCK_REQUESTS } from '../../queue/hold.ts';
import { STRANDED } from '../../relations/dependencies/abandoned.ts';
import { isQuiet } from '../../workflow/rules.ts';
import { COUNT_LIMIT } from './places.ts';

export interface Need {
  id: number;
  since: number;
  why: 'blocked' | 'review' | 'quiet' | 'stranded' | 'held';
}

export type StuckTask = Need & Pick<Task, 'project_id'>;

export type Lease = Pick<Task, 'id' | 'project_id' | 'lease_until' | 'active_at'>;

export function readLeases(db: Sql): Lease[] {
  return db.all<Lease>(
    `SELECT id, project_id, lease_until, active_at FROM tasks WHERE lease_until IS NOT NULL LIMIT ${COUNT_LIMIT}`,
  );
}

/** The tasks that are blocked or in review. */
export function readBlockedOrInReview(db: Sql): Need[] {
  return db.all<Need>(
    `SELECT id, moved_at AS since, status AS why FROM tasks INDEXED BY tasks_needing_a_person
     WHERE status IN ('blocked', 'review') ORDER BY moved_at, id LIMIT ${COUNT_LIMIT}`,
  );
}

/** The tasks that ask no question but still need a person, because they wait on abandoned work or cannot land. */
export function readStuckTasks(db: Sql): StuckTask[] {
  const columns = 'id, project_id, moved_at AS since';
  return [
    ...db.all<StuckTask>(
      `SELECT ${columns}, 'stranded' AS why FROM tasks WHERE id IN (${STRANDED} LIMIT ${COUNT_LIMIT})`,
    ),
    ...db.all<StuckTask>(`SELECT ${columns}, 'held' AS why ${FROM_STUCK} LIMIT ${COUNT_LIMIT}`),
    ...db.all<StuckTask>(`SELECT ${columns}, 'held' AS why ${FROM_STUCK_REQUESTS} LIMIT ${COUNT_LIMIT}`),
  ];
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
  return [...waiting, ...quiet.map(({ id, active_at }): Need => ({ id, since: active_at ?? now, why: 'quiet' }))].sort(
    (a, b) => a.since - b.since || a.id - b.id,
  );
}
