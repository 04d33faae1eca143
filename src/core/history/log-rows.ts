import type { Sql } from '../db/sql.ts';
import type { Tx } from '../db/transaction.ts';
import type { LogKind, LogLine } from '../model.ts';
import { logContent } from './wording.ts';

export function addLogLine({ db, now, actor }: Tx, task_id: number, kind: LogKind, remark: string): LogLine {
  const line = { task_id, content: logContent(kind, remark), created_at: now, actor, kind };
  return { id: db.insert('task_tracks', line), ...line };
}

/** A task's log, oldest first. A limit of -1 is none. */
export function selectLog(db: Sql, taskId: number, limit = -1, offset = 0): LogLine[] {
  return db.all<LogLine>(
    `SELECT id, task_id, content, created_at, actor, kind FROM task_tracks
     WHERE task_id = ? ORDER BY id LIMIT ? OFFSET ?`,
    ...[taskId, limit, offset],
  );
}

export function countLogLines(db: Sql, taskId: number): number {
  return db.value<number>('SELECT count(*) FROM task_tracks WHERE task_id = ?', taskId) ?? 0;
}
