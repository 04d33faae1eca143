/** Dropping old heartbeats and run output, in steps short enough that working agents hardly notice. */
import { existsSync, rmSync } from 'node:fs';
import { isT2aError, T2aError } from '../../base/errors.ts';
import { type Duration, parseDuration } from '../../base/input/duration.ts';
import { recordEvent } from '../../board/history/event-rows.ts';
import type { Session } from '../../board/session.ts';
import { peek, refuseRunnersAgent, type Tx, write } from '../../board/transaction.ts';
import { bytesOnDisk, compact, emptyLog, type Obstacle, pageBytes } from '../../store/database/compact.ts';
import { explainingFaults } from '../../store/database/faults.ts';
import { sleep } from '../../store/database/lock.ts';
import { findPrunable, OLD_HEARTBEAT, type Prunable, totalSize } from './prunable.ts';
import * as say from './wording.ts';

export interface PruneInput {
  olderThan: Duration | undefined;
  dryRun?: boolean;
  confirmed: boolean;
}

export interface Pruned {
  dry_run: boolean;
  /** Anything older than this time is dropped. */
  cutoff: number;
  heartbeats: number;
  /** The runs that lose their output, and the files that held it. */
  runs: number;
  files: number;
  /** In a dry run this is an estimate. */
  freed_bytes: number;
  /** Why the database's file could not be shrunk. New rows still reuse the space. */
  obstacle: Obstacle | null;
}

const EVENTS_AT_A_TIME = 5000;
const RUNS_AT_A_TIME = 50;
/** Shrinking the file takes the write lock, so it is done only if at least this share of the file would be freed. */
const LEAST_FREE_SHARE = 0.05;

/** Does one write and then rests for half as long as it took, so that waiting writers get their turn. */
function writeThenRest(session: Session, step: (tx: Tx) => number): number {
  let lockedAt = 0;
  const changed = write(session, (tx) => {
    lockedAt = performance.now();
    return step(tx);
  });
  sleep((performance.now() - lockedAt) / 2);
  return changed;
}

function dropHeartbeats(session: Session, cutoff: number): number {
  const next = `SELECT id FROM events WHERE id > ? AND ${OLD_HEARTBEAT} ORDER BY id LIMIT ${EVENTS_AT_A_TIME}`;
  let dropped = 0;
  for (let last = 0; ; ) {
    // The search may pass over many rows, so it is made before the lock is taken.
    const ids = peek(session, ({ db }) => db.column<number>(next, last, cutoff));
    if (ids.length === 0) return dropped;
    const sql = 'DELETE FROM events WHERE id IN (SELECT value FROM json_each(?))';
    dropped += writeThenRest(session, ({ db }) => db.run(sql, JSON.stringify(ids)));
    last = Math.max(...ids);
  }
}

function dropOutput(session: Session, { files, runIds }: Prunable): void {
  for (const { path } of files) explainingFaults(path, () => rmSync(path, { force: true }));
  const sql = "UPDATE runs SET output = '' WHERE id IN (SELECT value FROM json_each(?))";
  for (let from = 0; from < runIds.length; from += RUNS_AT_A_TIME) {
    writeThenRest(session, ({ db }) => db.run(sql, JSON.stringify(runIds.slice(from, from + RUNS_AT_A_TIME))));
  }
}

function shrink(session: Session): Obstacle | null {
  const { store } = session;
  if (!existsSync(store.path)) return null;
  const { used, free } = peek(session, ({ db }) => pageBytes(db));
  // Even with little to free, the write-ahead log is emptied, because an earlier prune may have been unable to do so.
  return free > (used + free) * LEAST_FREE_SHARE ? compact(store, session.clock) : emptyLog(store);
}

/** The age needs a unit. Other durations read bare digits as milliseconds, which here would drop nearly everything. */
function parseAge(age: Duration | undefined): number {
  if (age === undefined) throw new T2aError('USAGE', say.needsAnAge());
  if (typeof age === 'string' && /^\s*\d+\s*$/.test(age)) throw new T2aError('USAGE', say.AGE_NEEDS_A_UNIT);
  return parseDuration(age, 'period');
}

/** Prunes every project. If it is interrupted, the board stays sound and the next prune carries on. */
export function prune(session: Session, input: PruneInput): Pruned {
  const { store } = session;
  const cutoff = Math.max(0, session.clock() - parseAge(input.olderThan));
  const found = peek(session, ({ db }) => findPrunable(db, store.path, cutoff));
  const counts = { cutoff, heartbeats: found.heartbeats, runs: found.runs, files: found.files.length };
  const plan: Pruned = { dry_run: true, ...counts, freed_bytes: found.bytes, obstacle: null };
  if (input.dryRun) return plan;
  refuseRunnersAgent(session);
  if (!input.confirmed) throw new T2aError('CONFIRM_REQUIRED', say.confirmPrune(plan), { ...plan });

  const sizeBefore = bytesOnDisk(store.path);
  try {
    // Files go first: on a full disk, they make the room that the writes need.
    dropOutput(session, found);
    counts.heartbeats = dropHeartbeats(session, cutoff);
    if (counts.heartbeats + counts.runs > 0) write(session, (tx) => recordEvent(tx, 'db.prune', {}, counts));
  } catch (error) {
    // The original error is about one step and says that nothing was changed, which is not true of the whole prune.
    throw isT2aError(error) ? error.at(say.STOPPED_PART_WAY) : error;
  }
  const obstacle = shrink(session);
  const freed_bytes = Math.max(0, sizeBefore - bytesOnDisk(store.path)) + totalSize(found.files);
  return { dry_run: false, ...counts, freed_bytes, obstacle };
}
