import type { LogKind, LogLine } from '../../base/model.ts';
import { sentBytes } from '../../base/text/room.ts';
import { collectWithLazyText } from '../../store/database/long-lists.ts';
import type { Sql } from '../../store/database/sql.ts';
import type { Tx } from '../transaction.ts';
import { logContent } from './wording.ts';

export const LOG_COLUMNS = 'id, task_id, content, created_at, actor, kind, delivered_at';

/** Only messages and notices of edits have a `delivered_at`. */
function withDelivery({ delivered_at = null, ...line }: LogLine): LogLine {
  return line.kind === 'message' || line.kind === 'edit' ? { ...line, delivered_at } : line;
}

export function addLogLine({ db, now, actor }: Tx, task_id: number, kind: LogKind, remark: string): LogLine {
  const line = { task_id, content: logContent(kind, remark), created_at: now, actor, kind };
  return withDelivery({ id: db.insert('task_tracks', line), ...line });
}

/** A task's log, oldest first, one line at a time. A limit of -1 means all. */
export function* eachLogLine(db: Sql, taskId: number, limit = -1, offset = 0): Generator<LogLine> {
  const sql = `SELECT ${LOG_COLUMNS} FROM task_tracks WHERE task_id = ? ORDER BY id LIMIT ? OFFSET ?`;
  for (const line of db.each<LogLine>(sql, taskId, limit, offset)) yield withDelivery(line);
}

/** Like `eachLogLine`, but returns a list for a reply. */
export function selectLog(db: Sql, taskId: number, limit: number, offset: number): LogLine[] {
  const reread = ({ id }: LogLine): string => findLogLine(db, taskId, id)?.content ?? '';
  return collectWithLazyText(eachLogLine(db, taskId, limit, offset), ['content'], reread);
}

export function findLogLine(db: Sql, taskId: number, id: number): LogLine | undefined {
  const line = db.get<LogLine>(`SELECT ${LOG_COLUMNS} FROM task_tracks WHERE id = ? AND task_id = ?`, id, taskId);
  return line && withDelivery(line);
}

/**
 * The bytes allowed for a log line's fields other than its text, and the width of the time and name that a face puts
 * before the text.
 */
const [FIELDS_BYTES, LEAD_WIDTH] = [160, 48];

/**
 * The most bytes that a log line adds to a brief. Any line but a note counts twice, because it may be shown both in the
 * log and under a heading of its own.
 */
export function logLineBytes({ kind, actor, content }: LogLine): number {
  return (kind === 'note' ? 1 : 2) * (FIELDS_BYTES + sentBytes(actor) + sentBytes(content, LEAD_WIDTH));
}

export function countLogLines(db: Sql, taskId: number): number {
  return db.value<number>('SELECT count(*) FROM task_tracks WHERE task_id = ?', taskId) ?? 0;
}
