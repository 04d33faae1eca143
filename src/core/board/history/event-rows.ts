import type { Event, EventData } from '../../base/model.ts';
import { collectWithLazyText } from '../../store/database/long-lists.ts';
import type { Sql, SqlValue } from '../../store/database/sql.ts';
import { checkChange } from '../runs/confinement.ts';
import type { Tx } from '../transaction.ts';
import type { EventKind } from './wording.ts';
import { describeEvent } from './wording.ts';

export interface Subject {
  task_id?: number | undefined;
  project_id?: number | undefined;
}

export function recordEvent(tx: Tx, kind: EventKind, subject: Subject, data: EventData): void {
  const { db, now, actor } = tx;
  checkChange(tx, kind, subject.task_id, data);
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

function* eachEvent(db: Sql, tail: string, ...params: SqlValue[]): Generator<Event> {
  const sql = `SELECT id, ts, kind, actor, task_id, project_id, detail, data FROM events ${tail}`;
  for (const row of db.each<Omit<Event, 'data'> & { data: string }>(sql, ...params)) {
    yield { ...row, data: JSON.parse(row.data) };
  }
}

/** `tail` is whatever follows `FROM events`. */
export function selectEvents(db: Sql, tail: string, ...params: SqlValue[]): Event[] {
  return [...eachEvent(db, tail, ...params)];
}

/** Like `selectEvents`, for a reply that may be larger than memory. `collectWithLazyText` explains the limits. */
export function selectEventsForReply(db: Sql, tail: string, ...params: SqlValue[]): Event[] {
  const reread = ({ id }: Event): EventData => selectEvents(db, 'WHERE id = ?', id)[0]?.data ?? {};
  return collectWithLazyText(eachEvent(db, tail, ...params), ['data'], reread);
}

export function lastEventId(db: Sql): number {
  return db.value<number | null>('SELECT max(id) FROM events') ?? 0;
}
