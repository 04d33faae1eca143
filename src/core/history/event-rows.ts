import type { Sql, SqlValue } from '../db/sql.ts';
import type { Tx } from '../db/transaction.ts';
import type { Event, EventData, EventKind } from '../model.ts';
import { describeEvent } from './wording.ts';

export interface Subject {
  task_id?: number | undefined;
  project_id?: number | undefined;
}

export function recordEvent({ db, now, actor }: Tx, kind: EventKind, subject: Subject, data: EventData): void {
  db.insert('events', {
    ts: now,
    kind,
    actor,
    task_id: subject.task_id ?? null,
    project_id: subject.project_id ?? null,
    detail: describeEvent({ kind, data, detail: '' }).en,
    data: JSON.stringify(data),
  });
}

/** `tail` is whatever follows `FROM events`. */
export function selectEvents(db: Sql, tail: string, ...params: SqlValue[]): Event[] {
  const rows = db.all<Omit<Event, 'data'> & { data: string }>(
    `SELECT id, ts, kind, actor, task_id, project_id, detail, data FROM events ${tail}`,
    ...params,
  );
  return rows.map((row) => ({ ...row, data: JSON.parse(row.data) }));
}

export function lastEventId(db: Sql): number {
  return db.value<number | null>('SELECT max(id) FROM events') ?? 0;
}
