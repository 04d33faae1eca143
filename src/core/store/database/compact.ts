/** Rewriting the database's file, so that it holds the present rows and nothing else. */
import { statfsSync, statSync } from 'node:fs';
import { isT2aError } from '../../base/errors.ts';
import { SECOND_MS } from '../../base/model.ts';
import { explainFault, isDamageError, isLockError } from './faults.ts';
import { realFolderOf, walFileOf } from './links.ts';
import { retryDelay, retryWhileLocked, sleep } from './lock.ts';
import type { Sql } from './sql.ts';
import type { Store } from './store.ts';

/**
 * Why the old bytes are still in the files: too little disk space, a writer that kept the lock, or a reader of an
 * earlier state.
 */
export type Obstacle = 'disk' | 'writer' | 'reader';

const READER_WAIT_MS = 5 * SECOND_MS;
const READER_POLL_MS = 50;

/** The size of the database and its write-ahead log. */
export function bytesOnDisk(database: string): number {
  const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  return sizeOf(database) + sizeOf(walFileOf(database));
}

/** The bytes of the pages that hold rows, and of those that deleted rows have left empty. */
export function pageBytes(db: Sql): { used: number; free: number } {
  const pragma = (name: string): number => db.value<number>(`PRAGMA ${name}`) ?? 0;
  const [size, free] = [pragma('page_size'), pragma('freelist_count')];
  return { used: (pragma('page_count') - free) * size, free: free * size };
}

/**
 * Whether the disk has room for two copies of the rows, since VACUUM writes them to a temporary file and then to the
 * write-ahead log. Filling the disk would make other writers fail too.
 */
function hasRoom(db: Sql, database: string): boolean {
  const { bavail, bsize } = statfsSync(realFolderOf(database));
  return bavail * bsize > 2 * pageBytes(db).used;
}

/**
 * Runs one step of compacting. The caller has already committed its change, so an obstacle is returned and not thrown.
 * SQLite's waiting for locks is turned off, because each step does its own.
 */
function attempt(store: Store, step: (db: Sql) => Obstacle | null): Obstacle | null {
  const db = store.database('write');
  db.exec('PRAGMA busy_timeout = 0');
  try {
    return step(db);
  } catch (error) {
    if (isLockError(error)) return 'writer';
    if (isDamageError(error) || !isT2aError(explainFault(error, store.path))) throw explainFault(error, store.path);
    return 'disk';
  } finally {
    db.exec(`PRAGMA busy_timeout = ${store.busyMs}`);
  }
}

/**
 * Moves the write-ahead log into the database file. It polls until readers have finished, because SQLite would hold the
 * write lock while it waited for them.
 */
export function emptyLog(store: Store): Obstacle | null {
  return attempt(store, (db) => {
    for (let leftMs = Math.min(store.busyMs, READER_WAIT_MS); ; leftMs -= READER_POLL_MS) {
      // The passive checkpoint copies without the lock, which leaves little for the checkpoint that needs it.
      db.exec('PRAGMA wal_checkpoint(PASSIVE)');
      if (db.value<number>('PRAGMA wal_checkpoint(TRUNCATE)') === 0) return null;
      if (leftMs <= 0) return 'reader';
      sleep(READER_POLL_MS);
    }
  });
}

/** Holds the write lock while it copies the rows. VACUUM takes that lock itself, and cannot be in a transaction. */
export function compact(store: Store, clock: () => number): Obstacle | null {
  const obstacle = attempt(store, (db) => {
    if (!hasRoom(db, store.path)) return 'disk';
    const vacuum = (): void => {
      const began = clock();
      try {
        db.exec('VACUUM');
      } finally {
        store.stalls.noteLockedSince(began);
      }
    };
    retryWhileLocked(vacuum, store.busyMs, retryDelay);
    return null;
  });
  return obstacle ?? emptyLog(store);
}
