/** Between the `tasks` table and the Task record. */
import { T2aError } from '../errors.ts';
import { parseTaskRef } from '../input.ts';
import type { Task, TaskRef } from '../model.ts';
import * as say from '../text/refusals.ts';
import type { Sql, SqlValue } from './sql.ts';

const TASK_COLUMNS = `t.id, t.project_id, t.code, t.title, t.content, t.status, t.priority, t.position, t.created_at,
  t.updated_at, t.assignee, t.claimed_at, t.lease_until, t.attempts, t.last_error, t.result, t.external_key,
  t.claim_id, t.claimed_from, t.claim_origin, t.active_at, t.submitted_by, t.labels,
  CASE WHEN t.waiting = 0 THEN '[]' ELSE (
    SELECT json_group_array(d.depends_on_id) FROM task_deps d JOIN tasks p ON p.id = d.depends_on_id
    WHERE d.task_id = t.id AND p.done_at IS NULL
  ) END AS waiting_on,
  t.blocked_reason, t.done_at, t.lapses, t.revision, t.moved_at, t.finished_by`;

type TaskRow = Omit<Task, 'labels' | 'waiting_on'> & { labels: string; waiting_on: string };

function toTask(row: TaskRow): Task {
  return Object.assign(row, { labels: JSON.parse(row.labels), waiting_on: JSON.parse(row.waiting_on) }) as Task;
}

/** `tail` is whatever follows `FROM tasks t`. */
export function selectTasks(db: Sql, tail: string, ...params: SqlValue[]): Task[] {
  return db.all<TaskRow>(`SELECT ${TASK_COLUMNS} FROM tasks t ${tail}`, ...params).map(toTask);
}

/** As `selectTasks`, one at a time. */
export function* eachTask(db: Sql, tail: string, ...params: SqlValue[]): Generator<Task> {
  for (const row of db.each<TaskRow>(`SELECT ${TASK_COLUMNS} FROM tasks t ${tail}`, ...params)) yield toTask(row);
}

export function findTask(db: Sql, ref: TaskRef): Task | undefined {
  const key = parseTaskRef(ref);
  return selectTasks(db, typeof key === 'number' ? 'WHERE t.id = ?' : 'WHERE t.code = ?', key)[0];
}

export function getTask(db: Sql, ref: TaskRef): Task {
  const task = findTask(db, ref);
  if (task) return task;
  const removed = findRemoved(db, ref);
  throw new T2aError('NOT_FOUND', removed ? say.taskRemoved(removed.id) : say.noSuchTask(parseTaskRef(ref)));
}

export function findRemoved(db: Sql, ref: TaskRef): Pick<Task, 'id' | 'project_id'> | undefined {
  const key = parseTaskRef(ref);
  return db.get('SELECT id, project_id FROM trash WHERE id = ? OR code = ?', key, key);
}

/** Some of a task's fields, as columns. `waiting_on` is derived, and never stored. */
export function toColumns({ labels, waiting_on: _derived, ...plain }: Partial<Task>): Record<string, SqlValue> {
  return labels ? { ...plain, labels: JSON.stringify(labels) } : plain;
}
