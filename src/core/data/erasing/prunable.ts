/** Finds what a prune may drop. That never includes anything that a report or a statistic reads. */

import { DAY_MS } from '../../base/model.ts';
import type { Wording } from '../../base/text/phrase.ts';
import { type OutputFile, outputFiles } from '../../board/runs/output-files.ts';
import type { Run } from '../../board/runs/rows.ts';
import type { Session } from '../../board/session.ts';
import { peek } from '../../board/transaction.ts';
import { bytesOnDisk, pageBytes } from '../../store/database/compact.ts';
import type { Sql } from '../../store/database/sql.ts';
import * as say from './wording.ts';

/**
 * A heartbeat is kept if it moved its task or overrode a rule. The last heartbeat of a claimed task is kept too: it
 * prevents an undo of the claim, and it may be the newest event, whose id readers use as their place in the log.
 */
export const OLD_HEARTBEAT = `kind = 'task.heartbeat' AND ts < ?
  AND NOT instr(data, '"status":') AND NOT instr(data, '"forced":')
  AND id NOT IN (
    SELECT coalesce((SELECT max(id) FROM events WHERE task_id = t.id AND kind = 'task.heartbeat'), 0)
    FROM tasks t WHERE t.status = 'doing')`;

/**
 * A killed runner never ends its run, so the end of the claim is used instead. A run whose lease only lapsed may still
 * continue.
 */
const RUN_END = `coalesce(runs.ended_at, (
  SELECT ended_at FROM claims WHERE task_id = runs.task_id AND id = runs.claim_id AND ending <> 'lapsed'))`;

/** The bytes that an event takes besides its text, counting its entries in two indexes. */
const EVENT_OVERHEAD_BYTES = 60;

export interface Prunable {
  heartbeats: number;
  /** The runs whose output is stored in the database. */
  runIds: number[];
  files: OutputFile[];
  /** How many runs have output in the database or in a file. */
  runs: number;
  /** An estimate of what pruning would give back. */
  bytes: number;
}

export const totalSize = (items: readonly { size: number }[]): number => items.reduce((sum, { size }) => sum + size, 0);

function oldFiles(db: Sql, database: string, before: number): OutputFile[] {
  const sql = `SELECT ${RUN_END} FROM runs WHERE task_id = ? AND claim_id = ?`;
  return outputFiles(db, database).filter(({ task_id, claim_id, written_at }) => {
    // The runs of a removed project are gone, and only their files are left.
    const [end = written_at] = db.column<number | null>(sql, task_id, claim_id);
    return end !== null && end < before;
  });
}

export function findPrunable(db: Sql, database: string, before: number): Prunable {
  const beats = db.get(
    `SELECT count(*) AS count, total(octet_length(data) + octet_length(detail) + ${EVENT_OVERHEAD_BYTES}) AS size
     FROM events WHERE ${OLD_HEARTBEAT}`,
    before,
  ) as { count: number; size: number };
  const stored = db.all<Pick<Run, 'id' | 'task_id' | 'claim_id'> & { size: number }>(
    `SELECT id, task_id, claim_id, octet_length(output) AS size FROM runs WHERE size > 0 AND ${RUN_END} < ?`,
    before,
  );
  const files = oldFiles(db, database, before);
  return {
    heartbeats: beats.count,
    runIds: stored.map(({ id }) => id),
    files,
    runs: new Set([...stored, ...files].map(({ task_id, claim_id }) => `${task_id} ${claim_id}`)).size,
    bytes: totalSize([beats, ...stored, ...files]) + pageBytes(db).free,
  };
}

const ADVISED_DAYS = 30;
const ADVISED_FROM_BYTES = 10e6;

/** Advises a prune only if it would free at least 10 MB and at least a quarter of the database's size. */
export function pruneAdvice(session: Session): Wording | undefined {
  const { path } = session.store;
  const { bytes } = peek(session, ({ db, now }) => findPrunable(db, path, now - ADVISED_DAYS * DAY_MS));
  return bytes >= Math.max(ADVISED_FROM_BYTES, bytesOnDisk(path) / 4)
    ? say.worthPruning(bytes, ADVISED_DAYS)
    : undefined;
}

/** Whether a prune has covered this run, which explains why it has no output. */
export function wasPruned(session: Session, run: Run): boolean {
  const sql = `SELECT 1 FROM events, runs WHERE events.task_id IS NULL AND kind = 'db.prune'
    AND runs.id = ? AND ${RUN_END} < data ->> 'cutoff'`;
  return peek(session, ({ db }) => db.value(sql, run.id) !== undefined);
}
