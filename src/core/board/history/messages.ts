/** Messages to a task's holder, and notices that its text was edited. Both are log lines that wait to be delivered. */

import { type Claim, LIMITS, type LogLine, type Task } from '../../base/model.ts';
import { Room, sentBytes } from '../../base/text/room.ts';
import type { Sql } from '../../store/database/sql.ts';
import type { Tx } from '../transaction.ts';
import { addLogLine, LOG_COLUMNS } from './log-rows.ts';

/** This must match the condition of the index `tracks_undelivered` exactly, or SQLite will not use the index. */
const UNDELIVERED = "task_id = ? AND kind IN ('message', 'edit') AND delivered_at IS NULL";
const SELECT_UNDELIVERED = `SELECT ${LOG_COLUMNS} FROM task_tracks WHERE ${UNDELIVERED} ORDER BY id`;

export const isMessage = ({ kind }: { kind?: unknown }): boolean => kind === 'message';

export function undelivered(db: Sql, taskId: number): LogLine[] {
  return db.all<LogLine>(SELECT_UNDELIVERED, taskId);
}

/** The bytes allowed for a message's other fields in JSON, or for its heading in text. */
const HEADING_BYTES = 300;

/** The most bytes that a message adds to the reply that carries it. */
export const messageReplyBytes = ({ actor, content }: LogLine): number =>
  HEADING_BYTES + sentBytes(actor) + sentBytes(content, 2);

/**
 * The undelivered lines that one reply has room for, which is always at least the first. The rest wait for the next.
 */
export function nextMessages(db: Sql, taskId: number): LogLine[] {
  const room = new Room(LIMITS.briefBytes / 2);
  const lines: LogLine[] = [];
  for (const line of db.each<LogLine>(SELECT_UNDELIVERED, taskId)) {
    const fits = room.take(messageReplyBytes(line));
    if (fits || lines.length === 0) lines.push(line);
    if (!fits) break;
  }
  return lines;
}

/** Returns `nextMessages`, and marks them delivered. The caller must hand them to the holder. */
export function takeMessages(tx: Tx, taskId: number): LogLine[] {
  const lines = nextMessages(tx.db, taskId);
  markDelivered(tx, lines);
  return lines.map((line) => ({ ...line, delivered_at: tx.now }));
}

/** Marks only these lines as delivered, for a reply that has no room for the others. */
export function markDelivered({ db, now }: Tx, lines: readonly LogLine[]): void {
  for (const { id } of lines) db.run('UPDATE task_tracks SET delivered_at = ? WHERE id = ?', now, id);
}

/** Marks messages as undelivered, because a new holder has not seen what an earlier holder was told. */
export function resendMessages(db: Sql, taskId: number): void {
  db.run("UPDATE task_tracks SET delivered_at = NULL WHERE task_id = ? AND kind = 'message'", taskId);
}

/**
 * Whether the caller owns this claim and may still act on it. The claim id decides if one is given, and otherwise the
 * name.
 */
export function isHolder(tx: Tx, claim: Claim | undefined, given?: string): claim is Claim {
  if (!claim || (claim.ending !== null && claim.ending !== 'lapsed')) return false;
  const claimId = given ?? tx.claims?.get(claim.task_id);
  return claimId === undefined ? claim.agent === tx.actor : claimId === claim.id;
}

/** Leaves a notice for the holder if someone else has changed the task's title or content. */
export function noticeEdit(tx: Tx, before: Task, after: Task, given?: string): void {
  if (before.claim_id === null) return;
  const claimId = given ?? tx.claims?.get(before.id);
  if (claimId === undefined ? before.assignee === tx.actor : claimId === before.claim_id) return;
  const fields = (['title', 'content'] as const).filter((field) => before[field] !== after[field]);
  if (fields.length > 0) addLogLine(tx, before.id, 'edit', fields.join(', '));
}

/** The latest message to a task. */
export function lastMessage(db: Sql, taskId: number): LogLine | undefined {
  const sql = `SELECT ${LOG_COLUMNS} FROM task_tracks WHERE task_id = ? AND kind = 'message' ORDER BY id DESC LIMIT 1`;
  return db.get<LogLine>(sql, taskId);
}
