/** Turns a task as TaskToAgent 1.1.0 may have stored it into one that the schema accepts, noting each old value. */

import { findPriority, findStatus } from '../input/values.ts';
import { LAST_TIME, LIMITS, type Status, type Task } from '../model.ts';
import { freshCode, newClaimId } from '../tasks/identifiers.ts';
import type { Sql, SqlValue } from './sql.ts';

export type OldRow = Record<string, SqlValue | undefined>;

export interface Repair {
  table: string;
  id: number;
  field: string;
  was: unknown;
  now: unknown;
}

type AdoptedTask = Omit<
  Task,
  'project_id' | 'labels' | 'waiting_on' | 'claim_origin' | 'blocked_reason' | 'lapses' | 'revision'
>;

export const textOf = (value: SqlValue | undefined): string => String(value ?? '');

export function timeOf(value: SqlValue | undefined): number | null {
  const time = typeof value === 'string' && !/^\d+$/.test(value) ? Date.parse(value) : Number(value ?? Number.NaN);
  return Math.abs(time) <= LAST_TIME ? Math.round(time) : null;
}

export function repairTask(db: Sql, row: OldRow, now: number, repairs: Repair[]): AdoptedTask {
  const id = Number(row.id);
  // An unknown status becomes an idea, so that no agent starts on it before a person has looked.
  const status = findStatus(textOf(row.status)) ?? 'idea';
  const assignee = textOf(row.assignee).trim() ? textOf(row.assignee) : null;
  const held = status === 'doing' && assignee !== null;
  const updated_at = timeOf(row.updated_at) ?? now;
  const done_at = finishTime(db, id, status, updated_at);
  const isFree = (column: string, value: string): boolean =>
    value.trim() !== '' && db.value(`SELECT 1 FROM tasks WHERE ${column} = ?`, value) === undefined;

  const task: AdoptedTask = {
    id,
    code: isFree('code', textOf(row.code)) ? textOf(row.code) : freshCode(db),
    title: textOf(row.title).trim() ? textOf(row.title) : '(untitled)',
    content: textOf(row.content),
    status,
    priority: findPriority(textOf(row.priority)) ?? 'normal',
    position: Number.isSafeInteger(Math.round(Number(row.position))) ? Math.round(Number(row.position)) : id,
    created_at: timeOf(row.created_at) ?? now,
    updated_at,
    moved_at: updated_at,
    assignee,
    claimed_at: timeOf(row.claimed_at),
    lease_until: held && row.lease_until ? (timeOf(row.lease_until) ?? now + LIMITS.leaseMs) : null,
    attempts: Number.isSafeInteger(row.attempts) ? Number(row.attempts) : 0,
    last_error: textOf(row.last_error),
    result: textOf(row.result),
    external_key: isFree('external_key', textOf(row.external_key)) ? textOf(row.external_key) : null,
    claim_id: held ? newClaimId() : null,
    claimed_from: held ? 'todo' : null,
    active_at: held ? updated_at : null,
    submitted_by: status === 'review' ? assignee : null,
    finished_by: done_at === null ? null : assignee,
    done_at,
  };

  for (const [field, value] of Object.entries(task)) {
    const was = row[field];
    if (was !== undefined && (was ?? '') !== (value ?? ''))
      repairs.push({ table: 'tasks', id, field, was, now: value });
  }
  // A column that this format has no place for keeps its value in the event.
  for (const [field, was] of Object.entries(row)) {
    if (!(field in task) && field !== 'project_id' && was) repairs.push({ table: 'tasks', id, field, was, now: null });
  }
  return task;
}

/** The original kept no finishing time. An archived task counts as finished if `done` was the last verb used on it. */
function finishTime(db: Sql, id: number, status: Status, updatedAt: number): number | null {
  if (status !== 'done' && status !== 'archive') return null;
  const last = db.get<{ kind: string; ts: number }>(
    `SELECT kind, ts FROM events WHERE task_id = ?
     AND kind IN ('task.done', 'task.claim', 'task.release', 'task.fail', 'task.reclaim') ORDER BY id DESC LIMIT 1`,
    id,
  );
  if (last?.kind === 'task.done') return last.ts;
  return status === 'done' ? updatedAt : null;
}
