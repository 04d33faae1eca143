/** Converts between rows of the `tasks` table and Task records. */

import { T2aError } from '../../base/errors.ts';
import { parseTaskRef } from '../../base/input/values.ts';
import { LONG_FIELDS, type Task, type TaskRef } from '../../base/model.ts';
import { collectWithLazyText } from '../../store/database/long-lists.ts';
import type { Sql, SqlValue } from '../../store/database/sql.ts';
import { isOpen, selfAndAncestorsSql } from '../relations/subtasks/family.ts';
import * as say from './wording.ts';

const stored = (names: string): string => names.replace(/\w+/g, "'$&', t.$&");

/**
 * SQL that selects a task as JSON, because the objects that V8 parses take far less memory than the driver's own rows.
 */
const TASK = `json_object(
  ${stored(`id, project_id, code, title, content, status, priority, position, created_at, updated_at, assignee,
    claimed_at, lease_until, attempts, last_error, result, external_key, claim_id, claimed_from, claim_origin,
    active_at, submitted_by`)},
  'labels', json(t.labels),
  'waiting_on', json(CASE WHEN t.waiting = 0 THEN '[]' ELSE (
    ${selfAndAncestorsSql('t.id')} SELECT json_group_array(id) FROM (
      SELECT p.id FROM line CROSS JOIN task_deps d ON d.task_id = line.id CROSS JOIN tasks p ON p.id = d.depends_on_id
      WHERE p.done_at IS NULL
      UNION ALL SELECT c.id FROM tasks c WHERE c.parent_id = t.id AND ${isOpen('c')})
  ) END),
  ${stored(`blocked_reason, done_at, lapses, revision, moved_at, finished_by, branch, pending_commit, landed_commit,
    landing, held_reason, held_detail, returned, returns, check_line, unchanged_at, parent_id`)},
  'epic', json(iif(t.epic, 'true', 'false')),
  'progress', json(iif(t.children, json_object('done', t.children - t.open_children, 'total', t.children), NULL)),
  ${stored('found_in, defer_until, due_at, wakes_at')},
  'doubts', json(t.doubts), 'agent_review', json(t.agent_review),
  ${stored('destination, pr_url')}, 'pull_request', json(t.pull_request))`;

/** `tail` is whatever follows `FROM tasks t`. */
export function selectTasks(db: Sql, tail: string, ...params: SqlValue[]): Task[] {
  return [...eachTask(db, tail, ...params)];
}

/** Like `selectTasks`, for a reply that may be larger than memory. `collectWithLazyText` explains the limits. */
export function selectTasksForReply(db: Sql, tail: string, ...params: SqlValue[]): Task[] {
  const reread = ({ id }: Task, field: string): string =>
    db.value<string>(`SELECT ${field} FROM tasks WHERE id = ?`, id) ?? '';
  return collectWithLazyText(eachTask(db, tail, ...params), LONG_FIELDS, reread);
}

/** As `selectTasks`, one at a time. */
export function* eachTask(db: Sql, tail: string, ...params: SqlValue[]): Generator<Task> {
  for (const { task } of db.each<{ task: string }>(`SELECT ${TASK} AS task FROM tasks t ${tail}`, ...params)) {
    const parsed: Task = JSON.parse(task);
    if (parsed.waiting_on.length > 1) parsed.waiting_on = [...new Set(parsed.waiting_on)].sort((a, b) => a - b);
    yield parsed;
  }
}

/** The column in which a parsed reference to a task is looked up. */
export const columnOfKey = (key: number | string): 'id' | 'code' => (typeof key === 'number' ? 'id' : 'code');

export function findTask(db: Sql, ref: TaskRef): Task | undefined {
  const key = parseTaskRef(ref);
  return selectTasks(db, `WHERE t.${columnOfKey(key)} = ?`, key)[0];
}

export function getTask(db: Sql, ref: TaskRef): Task {
  const task = findTask(db, ref);
  if (task) return task;
  const removed = findRemoved(db, ref);
  if (removed && isPurged(db, removed.id)) throw new T2aError('NOT_FOUND', say.taskPurged(removed.id));
  throw new T2aError('NOT_FOUND', removed ? say.taskRemoved(removed.id) : say.noSuchTask(parseTaskRef(ref)));
}

/** Reading a whole task lists all that it waits on, which is too slow to do for each of many links. */
export function getTaskId(db: Sql, ref: TaskRef): number {
  const key = parseTaskRef(ref);
  const sql = `SELECT id FROM tasks WHERE ${columnOfKey(key)} = ?`;
  return db.value<number>(sql, key) ?? getTask(db, ref).id;
}

export function findRemoved(db: Sql, ref: TaskRef): Pick<Task, 'id' | 'project_id'> | undefined {
  const key = parseTaskRef(ref);
  return db.get('SELECT id, project_id FROM trash WHERE id = ? OR code = ?', key, key);
}

/** A purged task keeps a row in the trash, with no text. */
export function isPurged(db: Sql, id: number): boolean {
  return db.value("SELECT 1 FROM events WHERE task_id = ? AND kind = 'task.purge'", id) !== undefined;
}

/** Some of a task's fields, as columns. `waiting_on` and `progress` are derived, and never stored. */
export function toColumns({
  labels,
  doubts,
  agent_review,
  pull_request,
  epic,
  waiting_on: _waits,
  progress: _progress,
  ...plain
}: Partial<Task>): Record<string, SqlValue> {
  return {
    ...plain,
    ...(labels && { labels: JSON.stringify(labels) }),
    ...(doubts && { doubts: JSON.stringify(doubts) }),
    ...(agent_review !== undefined && { agent_review: agent_review && JSON.stringify(agent_review) }),
    ...(pull_request !== undefined && { pull_request: pull_request && JSON.stringify(pull_request) }),
    ...(epic !== undefined && { epic: Number(epic) }),
  };
}
