/** A task's position among the tasks of its status, and how to find its neighbours through an index. */

import type { Status, Task } from '../../../base/model.ts';
import type { Sql, SqlValue } from '../../../store/database/sql.ts';

/** A task's place in its status: by `key`, then `id`. */
export interface Place {
  key: number;
  id: number;
}

/** Counts and lists stop at this many tasks, so that a large board stays quick to read. */
export const COUNT_LIMIT = 1000;

export function comparePlaces(a: Place, b: Place): number {
  return a.key - b.key || a.id - b.id;
}

/**
 * Done tasks are listed newest first, so their keys are negated. Every other status is in the order that people gave
 * it.
 */
function orderOf(status: Status): { column: 'done_at' | 'position'; index: string; sign: 1 | -1 } {
  return status === 'done'
    ? { column: 'done_at', index: 'tasks_finished', sign: -1 }
    : { column: 'position', index: 'tasks_by_status', sign: 1 };
}

export function placeOf(task: Pick<Task, 'id' | 'status' | 'position' | 'done_at'>): Place {
  const { column, sign } = orderOf(task.status);
  return { key: (task[column] ?? 0) * sign, id: task.id * sign };
}

/**
 * A range of places in one status: those after `from`, or before it if the direction is -1. Without `from`, it starts
 * at the first or last place.
 */
export interface Stretch {
  status: Status;
  from: Place | undefined;
  direction: 1 | -1;
}

/** The first `limit` places of the stretch, starting with the one nearest to `from`. */
export function placesIn(db: Sql, projectIds: readonly number[], stretch: Stretch, limit: number): Place[] {
  return ranges(projectIds, stretch)
    .flatMap(({ sql, params }) => db.all<Place>(sql, ...params, limit))
    .sort((a, b) => comparePlaces(a, b) * stretch.direction)
    .slice(0, limit);
}

export function countPlaces(db: Sql, projectIds: readonly number[], stretch: Stretch): number {
  return ranges(projectIds, stretch).reduce(
    (sum, { sql, params }) =>
      sum + (db.value<number>(`SELECT count(*) FROM (${sql})`, ...params, COUNT_LIMIT - sum) ?? 0),
    0,
  );
}

/**
 * The index ranges that hold the places beyond `from`, each as a query that still needs its limit.
 * Tasks with an equal key get their own range. Given `(key, id) > (?, ?)`, SQLite would scan all of them,
 * and one import can give thousands of tasks the same key.
 */
function ranges(
  projectIds: readonly number[],
  { status, from, direction }: Stretch,
): { sql: string; params: SqlValue[] }[] {
  const { column, index, sign } = orderOf(status);
  const [beyond, order] = direction === sign ? ['>', 'ASC'] : ['<', 'DESC'];
  const bounds: [string, ...number[]][] = from
    ? [
        [`${column} = ? AND id ${beyond} ?`, from.key * sign, from.id * sign],
        [`${column} ${beyond} ?`, from.key * sign],
      ]
    : [[`${column} IS NOT NULL`]];
  return projectIds.flatMap((projectId) =>
    bounds.map(([bound, ...values]) => ({
      sql: `SELECT ${column} * ${sign} AS key, id * ${sign} AS id FROM tasks t INDEXED BY ${index}
              WHERE project_id = ? AND status = ? AND ${bound} ORDER BY t.${column} ${order}, t.id ${order} LIMIT ?`,
      params: [projectId, status, ...values],
    })),
  );
}
