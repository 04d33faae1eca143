/**
 * Waiting for the write lock. SQLite's own waiting backs off until it looks only every 100 ms, so on a busy board
 * newcomers keep winning and whoever has waited longest starves. Here a long wait earns more frequent looks.
 */
import { isLockError } from './faults.ts';
import type { Sql } from './sql.ts';

const SHORTEST_MS = 5;
/** A crowd that looked more often would take the processor from the lock's holder, and so lengthen every wait. */
const CROWD_MS = 300;
/** However long it has waited, for the same reason: behind a stalled holder the whole crowd grows old together. */
const SENIOR_MS = 50;
/** After this long a waiter looks twice as often as the crowd. */
const SENIORITY_MS = 2500;

/** How long to sleep before trying again. Random, so that waiters do not wake together. */
export function retryDelay(waitedMs: number, crowded = false): number {
  const bySeniority = Math.max(SENIOR_MS, CROWD_MS / (1 + (waitedMs / SENIORITY_MS) ** 2));
  // Most locks are gone within a few milliseconds, so the first tries come quickly. In a crowd that would only pass the
  // lock to and fro between a few, and each change of holder costs as much as a write.
  return SHORTEST_MS + Math.random() * (crowded ? bySeniority : Math.min(waitedMs * 3, bySeniority));
}

/** Blocks the thread, as SQLite's own waiting does. */
export function sleep(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** Begins an IMMEDIATE transaction within `lockWaitMs`. Other statements go on waiting for up to `busyMs`. */
export function takeWriteLock(db: Sql, busyMs: number, lockWaitMs = busyMs): void {
  db.exec('PRAGMA busy_timeout = 0');
  try {
    // Counted from the first refusal, so that a free lock costs no reading of the clock.
    let since: number | undefined;
    for (;;) {
      try {
        db.run('BEGIN IMMEDIATE');
        return;
      } catch (error) {
        const now = performance.now();
        since ??= now;
        const left = lockWaitMs - (now - since);
        if (!isLockError(error) || left <= SHORTEST_MS) throw error;
        sleep(Math.min(retryDelay(now - since), left));
      }
    }
  } finally {
    db.exec(`PRAGMA busy_timeout = ${busyMs}`);
  }
}
