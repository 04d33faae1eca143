import type { Sql } from '../db/sql.ts';
import type { Tx } from '../db/transaction.ts';
import type { LogKind, LogLine } from '../model.ts';
import { logContent } from './wording.ts';

export const LOG_COLUMNS = 'id, task_id, content, created_at, actor, kind, delivered_at';

/** Only the lines that wait for the holder say when they were delivered. */
function withDelivery({ delivered_at = null, ...line }: LogLine): LogLine {
  return line.kind === 'message' || line.kind === 'edit' ? { ...line, delivered_at } : line;
}

export function addLogLine({ db, now, actor }: Tx, task_id: number, kind: LogKind, remark: string): LogLine {
  const line = { task_id, content: logContent(kind, remark), created_at: now, actor, kind };
  return withDelivery({ id: db.insert('task_tracks', line), ...line });
}

/** A task's log, oldest first. A limit of -1 is none. */
export function selectLog(db: Sql, taskId: number, limit = -1, offset = 0): LogLine[] {
  const sql = `SELECT ${LOG_COLUMNS} FROM task_tracks WHERE task_id = ? ORDER BY id LIMIT ? OFFSET ?`;
  return db.all<LogLine>(sql, taskId, limit, offset).map(withDelivery);
}

export function countLogLines(db: Sql, taskId: number): number {
  return db.value<number>('SELECT count(*) FROM task_tracks WHERE task_id = ?', taskId) ?? 0;
}
