import { recordEvent } from '../history/event-rows.ts';
import { SYSTEM } from '../model.ts';
import { backUpBeside } from './backup.ts';
import { storageError } from './faults.ts';
import { adoptOriginal, isOriginal } from './original.ts';
import { TABLES, TRIGGERS } from './schema.ts';
import type { Sql } from './sql.ts';
import * as say from './wording.ts';

/** "t2a" and a space: tells our files from other programs' databases. */
const APPLICATION_ID = 0x74326120;

/** Returns what it had to repair, for the `db.migrate` event. */
type Migration = (db: Sql, now: number) => object[];

/** The migration at index n takes format n to format n + 1. Format 0 is TaskToAgent 1.1.0's. */
const MIGRATIONS: readonly Migration[] = [adoptOriginal];

export const FORMAT = MIGRATIONS.length;

const STAMP = `PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT};`;

/** The file's format, refusing a newer one. Each transaction asks, because another process may have migrated it. */
export function knownFormat(db: Sql, path: string): number {
  const format = db.value<number>('PRAGMA user_version') ?? 0;
  if (format > FORMAT) throw storageError(path, say.newerFormat(path, format, FORMAT));
  return format;
}

/** The format of a newly opened file, refusing one that belongs to another program. */
export function formatOf(db: Sql, path: string): number {
  // One snapshot, or a migration by another process could land between the questions.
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

export function createFormat(db: Sql): void {
  db.exec(TABLES + TRIGGERS + STAMP);
}

/** Brings the file to the current format: a backup, then one transaction. Of racing processes, one does the work. */
export function migrate(db: Sql, path: string, clock: () => number): void {
  db.exec('PRAGMA foreign_keys = OFF');
  db.exec('BEGIN IMMEDIATE');
  try {
    const from = knownFormat(db, path);
    if (isBlank(db)) createFormat(db);
    else if (from < FORMAT) {
      const now = clock();
      const backup = backUpBeside(path, `format-${from}`, now).path;
      const repairs = MIGRATIONS.slice(from).flatMap((migration) => migration(db, now));
      db.exec(STAMP);
      const data = { before: { format: from }, after: { format: FORMAT }, backup, repairs };
      recordEvent({ db, now, actor: SYSTEM }, 'db.migrate', {}, data);
    }
    db.exec('COMMIT');
  } finally {
    if (db.connection.inTransaction) db.exec('ROLLBACK');
    db.exec('PRAGMA foreign_keys = ON');
  }
}
