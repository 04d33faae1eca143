/**
 * Waiting for the write lock. SQLite's own waiting slows down to one try every 100 ms, so on a busy board newcomers
 * keep winning and whoever has waited longest starves. Here a process tries more often the longer it has waited.
 */
import { isLockError } from './faults.ts';
import type { Sql } from './sql.ts';
import { SHORTEST_STALL_MS } from './stalls.ts';

const MIN_DELAY_MS = 5;
/** The longest delay. If many waiters tried more often, they would take the processor from the lock's owner. */
const NEWCOMER_DELAY_MS = 300;
/** The shortest delay. Without this limit, all the processes behind a stalled lock owner would try very often. */
const LONG_WAIT_DELAY_MS = 50;
/** After waiting this long, a process tries twice as often as a newcomer. */
const HALF_DELAY_AFTER_MS = 2500;

/** How long to sleep before trying again. Random, so that waiters do not wake together. */
export function retryDelay(waitedMs: number, contended = false): number {
  const longest = Math.max(LONG_WAIT_DELAY_MS, NEWCOMER_DELAY_MS / (1 + (waitedMs / HALF_DELAY_AFTER_MS) ** 2));
  // Most locks are gone within a few milliseconds, so the first tries come quickly. Under contention they do not: quick
  // tries would pass the lock back and forth among a few processes, and each handover costs as much as a write.
  return MIN_DELAY_MS + Math.random() * (contended ? longest : Math.min(waitedMs * 3, longest));
}

/** Blocks the thread, as SQLite's own waiting does. */
export function sleep(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** Tries `work` again while the database is locked, for up to `waitMs`. `delay` is told how long it has waited. */
export function retryWhileLocked(work: () => void, waitMs: number, delay: (waitedMs: number) => number): void {
  // The wait is timed from the first failed try, because the first use of `performance` costs 2 ms.
  let since: number | undefined;
  for (;;) {
    try {
      work();
      return;
    } catch (error) {
      const now = performance.now();
      since ??= now;
      const left = waitMs - (now - since);
      if (!isLockError(error) || left <= MIN_DELAY_MS) throw error;
      sleep(Math.min(delay(now - since), left));
    }
  }
}

function tryForLock(db: Sql): void {
  try {
    db.run('BEGIN IMMEDIATE');
    db.stalls?.gotIn();
  } catch (error) {
    if (isLockError(error)) db.stalls?.keptOut(db.value<number>('PRAGMA data_version'));
    throw error;
  }
}

/** Begins an IMMEDIATE transaction within `lockWaitMs`. Other statements go on waiting for up to `busyMs`. */
export function takeWriteLock(db: Sql, busyMs: number, lockWaitMs = busyMs): void {
  db.exec('PRAGMA busy_timeout = 0');
  try {
    retryWhileLocked(() => tryForLock(db), lockWaitMs, retryDelay);
  } catch (error) {
    // Giving up is recorded only after a long wait. A caller that waits only briefly is a reader, or will try again by
    // itself.
    if (lockWaitMs >= SHORTEST_STALL_MS) db.stalls?.gaveUp();
    throw error;
  } finally {
    db.exec(`PRAGMA busy_timeout = ${busyMs}`);
  }
}
