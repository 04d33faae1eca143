/** Which format a database is in, and bringing it to the current one. Format 0 is TaskToAgent 1.1.0's. */

import { SYSTEM } from '../../base/model.ts';
import { backUpBeside } from './backup.ts';
import { storageError } from './faults.ts';
import { takeWriteLock } from './lock.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { isOriginal } from './migrations/original/adopt.ts';
import { connect } from './native.ts';
import type { Sql } from './sql.ts';
import * as say from './wording.ts';

/** The bytes of "t2a ", which tell our files from other programs' databases. */
const APPLICATION_ID = 0x74326120;

export const FORMAT = MIGRATIONS.length;

/**
 * Returns the file's format, and throws if it is newer than this t2a knows. Every transaction calls this, because
 * another process may have migrated the file.
 */
export function knownFormat(db: Sql, path: string): number {
  const format = db.value<number>('PRAGMA user_version') ?? 0;
  if (format > FORMAT) throw storageError(path, say.newerFormat(path, format, FORMAT));
  return format;
}

/** The format of a newly opened file, refusing one that belongs to another program. */
export function formatOf(db: Sql, path: string): number {
  // Read in one transaction, so that another process cannot migrate the file between these queries.
  db.exec('SAVEPOINT identify');
  try {
    const ours =
      db.value<number>('PRAGMA application_id') === APPLICATION_ID ||
      (db.value<number>('PRAGMA user_version') === 0 && (isBlank(db) || isOriginal(db)));
    if (!ours) throw storageError(path, say.notADatabase(path));
    return knownFormat(db, path);
  } finally {
    if (db.connection.inTransaction) db.exec('RELEASE identify');
  }
}

export function isBlank(db: Sql): boolean {
  return db.value('SELECT 1 FROM sqlite_schema') === undefined;
}

/**
 * Brings a database to the current format in one transaction, which makes racing processes do the work only once.
 * One that holds data is backed up first, and the upgrade is recorded in its audit log.
 */
export function migrate(db: Sql, path: string, clock: () => number): void {
  db.exec('PRAGMA foreign_keys = OFF');
  takeWriteLock(db, db.value<number>('PRAGMA busy_timeout') ?? 0);
  try {
    const from = knownFormat(db, path);
    if (from < FORMAT) {
      const now = clock();
      const backup = isBlank(db) ? undefined : backUpBeside(path, `format-${from}`, now).path;
      const repairs = MIGRATIONS.slice(from).flatMap((migration) => migration(db, now));
      db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT}`);
      const data = { before: { format: from }, after: { format: FORMAT }, backup, repairs };
      const detail = say.upgradedTo(FORMAT).en;
      if (backup)
        db.insert('events', { ts: now, kind: 'db.migrate', actor: SYSTEM, detail, data: JSON.stringify(data) });
      db.stalls?.noteLockedSince(now);
    }
    db.exec('COMMIT');
  } finally {
    db.rollBack();
    db.exec('PRAGMA foreign_keys = ON');
  }
}

/** An empty board in the current format. It stays in memory unless a dry run makes it large. The caller closes it. */
export function emptyBoard(clock: () => number): Sql {
  const db = connect('');
  migrate(db, ':memory:', clock);
  return db;
}
