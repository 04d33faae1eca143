/**
 * Turns a task as TaskToAgent 1.1.0 may have stored it into one that format 1 accepts, and lists each value it changed.
 * The words and limits here are format 1's own copies, so that later changes to the model cannot alter the result.
 */
import type { Sql, SqlValue } from '../../sql.ts';

export const LONGEST_LEASE_MS = 365 * 24 * 60 * 60_000;
const LAST_TIME = 8.64e15;
const CODE_ALPHABET = 'ABCDEFGHJKLMNPQRSTUVWXYZ23456789';

/** Each word with its Chinese name, which the original could store in its place. */
const STATUSES = {
  idea: '灵感区',
  todo: '待办',
  doing: '进行中',
  blocked: '阻塞',
  review: '待验收',
  done: '已完成',
  archive: '存档',
};
const PRIORITIES = { high: '高', normal: '普通', low: '低' };

export type OldRow = Record<string, SqlValue | undefined>;

export interface Repair {
  table: string;
  id: number;
  field: string;
  was: unknown;
  now: unknown;
}

type AdoptedTask = Record<string, SqlValue> &
  Record<'claimed_at' | 'lease_until', number | null> &
  Record<'claim_id' | 'claimed_from' | 'assignee', string | null> & { id: number };

export const textOf = (value: SqlValue | undefined): string => String(value ?? '');

export function timeOf(value: SqlValue | undefined): number | null {
  const time = typeof value === 'string' && !/^\d+$/.test(value) ? Date.parse(value) : Number(value ?? Number.NaN);
  return Math.abs(time) <= LAST_TIME ? Math.round(time) : null;
}

function wordFor(words: Record<string, string>, value: SqlValue | undefined): string | undefined {
  const given = textOf(value).trim().toLowerCase();
  return Object.keys(words).find((word) => word === given || words[word] === given);
}

const randomWord = (length: number): string =>
  Array.from({ length }, () => CODE_ALPHABET[Math.floor(Math.random() * CODE_ALPHABET.length)]).join('');

export function repairTask(db: Sql, row: OldRow, now: number, repairs: Repair[]): AdoptedTask {
  const id = Number(row.id);
  // An unknown status becomes an idea, so that no agent starts on it before a person has looked.
  const status = wordFor(STATUSES, row.status) ?? 'idea';
  const assignee = textOf(row.assignee).trim() ? textOf(row.assignee) : null;
  const claimed = status === 'doing' && assignee !== null;
  const updated_at = timeOf(row.updated_at) ?? now;
  const done_at = finishTime(db, id, status, updated_at);
  const isFree = (column: string, value: string): boolean =>
    value.trim() !== '' && db.value(`SELECT 1 FROM tasks WHERE ${column} = ?`, value) === undefined;
  let code = textOf(row.code);
  while (!isFree('code', code)) code = `T-${randomWord(6)}`;

  const task: AdoptedTask = {
    id,
    code,
    title: textOf(row.title).trim() ? textOf(row.title) : '(untitled)',
    content: textOf(row.content),
    status,
    priority: wordFor(PRIORITIES, row.priority) ?? 'normal',
    position: Number.isSafeInteger(Math.round(Number(row.position))) ? Math.round(Number(row.position)) : id,
    created_at: timeOf(row.created_at) ?? now,
    updated_at,
    moved_at: updated_at,
    assignee,
    claimed_at: timeOf(row.claimed_at),
    lease_until: claimed && row.lease_until ? (timeOf(row.lease_until) ?? now + LONGEST_LEASE_MS) : null,
    attempts: Number.isSafeInteger(row.attempts) ? Number(row.attempts) : 0,
    last_error: textOf(row.last_error),
    result: textOf(row.result),
    external_key: isFree('external_key', textOf(row.external_key)) ? textOf(row.external_key) : null,
    claim_id: claimed ? `c${randomWord(7).toLowerCase()}` : null,
    claimed_from: claimed ? 'todo' : null,
    active_at: claimed ? updated_at : null,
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
function finishTime(db: Sql, id: number, status: string, updatedAt: number): number | null {
  if (status !== 'done' && status !== 'archive') return null;
  const last = db.get<{ kind: string; ts: number }>(
    `SELECT kind, ts FROM events WHERE task_id = ?
     AND kind IN ('task.done', 'task.claim', 'task.release', 'task.fail', 'task.reclaim') ORDER BY id DESC LIMIT 1`,
    id,
  );
  if (last?.kind === 'task.done') return last.ts;
  return status === 'done' ? updatedAt : null;
}
