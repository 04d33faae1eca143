/** Putting a backup in the board's place. */

import { existsSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { backUpBeside } from '../db/backup.ts';
import { countersIn, raiseCounters } from '../db/counters.ts';
import { createFolderFor } from '../db/creation.ts';
import { explainingFaults, storageError } from '../db/faults.ts';
import { takeWriteLock } from '../db/lock.ts';
import { knownFormat } from '../db/migrations.ts';
import { withConnection } from '../db/native.ts';
import { TRIGGERS } from '../db/schema.ts';
import type { Sql } from '../db/sql.ts';
import { isDatabaseFile } from '../db/sqlite-files.ts';
import { trialCopy } from '../db/trial-copy.ts';
import { isAFolder, noSuchFile } from '../db/wording.ts';
import { T2aError } from '../errors.ts';
import { recordEvent } from '../history/event-rows.ts';
import type { Session } from '../session.ts';
import { violationsIn } from './health.ts';
import { isBeyondUse, keepAside, salvageCounters, swapIn } from './salvage.ts';
import * as say from './wording.ts';

export interface RestoreInput {
  /** An absolute path. */
  file: string;
  confirmed?: boolean | undefined;
}

export interface Restored {
  path: string;
  /** What was there before: a backup, or the damaged file itself. Null if there was nothing. */
  backup: string | null;
}

export function restoreDatabase(session: Session, { file, confirmed }: RestoreInput): Restored {
  const { path, busyMs } = session.store;
  return explainingFaults(path, () => {
    if (!existsSync(file)) throw new T2aError('NOT_FOUND', noSuchFile(file));
    if (isDatabaseFile(path, file)) throw new T2aError('USAGE', say.restoreFromItself(file));
    if (!confirmed) throw new T2aError('CONFIRM_REQUIRED', say.confirmRestore(path, file));
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw storageError(path, isAFolder(path));
    createFolderFor(path);
    const target = existsSync(path) ? realpathSync(path) : path;
    // Beside the database, so that the copy can be renamed into its place.
    const folder = mkdtempSync(`${target}.restoring-`);
    try {
      const copy = trialCopy(file, folder, session.clock);
      explainingFaults(file, () => withConnection(copy, { fileMustExist: true }, (db) => checkSound(db, file)));
      const backup = isBeyondUse(path, busyMs)
        ? replaceFile(session, target, copy, file)
        : replaceContents(session, copy, file);
      return { path, backup };
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  });
}

function checkSound(db: Sql, file: string): void {
  const [violation] = violationsIn(db);
  if (violation) throw storageError(file, say.unsoundSource(file, violation.fault));
}

/** One write transaction, so that whoever has the file open sees a change like any other. */
function replaceContents({ store, clock, caller }: Session, copy: string, file: string): string {
  const db = store.database('write');
  db.run('ATTACH ? AS source', copy);
  db.exec('PRAGMA foreign_keys = OFF');
  try {
    takeWriteLock(db, store.busyMs);
    knownFormat(db, store.path);
    const now = clock();
    const backup = backUpBeside(store.path, 'before-restore', now).path;
    const counters = countersIn(db);
    copyTables(db);
    raiseCounters(db, counters);
    recordEvent({ db, now, actor: caller }, 'db.restore', {}, { path: file, backup });
    db.exec('COMMIT');
    return backup;
  } finally {
    store.noteChange();
    if (db.connection.inTransaction) db.exec('ROLLBACK');
    db.exec('PRAGMA foreign_keys = ON; DETACH source');
  }
}

function copyTables(db: Sql): void {
  const named = (type: string): string[] => db.column('SELECT name FROM main.sqlite_schema WHERE type = ?', type);
  // The source's tallies come with it, and the triggers would count everything again.
  for (const trigger of named('trigger')) db.exec(`DROP TRIGGER main."${trigger}"`);
  const theirs = db.column<string>('SELECT name FROM source.sqlite_schema');
  const tables = named('table').filter((name) => theirs.includes(name) && !name.startsWith('sqlite_'));
  for (const table of [...tables, 'sqlite_sequence']) {
    const columns = db
      .column<string>("SELECT name FROM pragma_table_info(?, 'main')", table)
      .map((name) => `"${name}"`);
    db.exec(
      `DELETE FROM main."${table}"; INSERT INTO main."${table}" (${columns}) SELECT ${columns} FROM source."${table}"`,
    );
  }
  db.exec(TRIGGERS);
}

/** For a file that cannot take a transaction. Open boards and servers notice the new file, and reopen. */
function replaceFile({ store, clock, caller }: Session, target: string, copy: string, file: string): string | null {
  const now = clock();
  const backup = withConnection(copy, { fileMustExist: true }, (db) => {
    raiseCounters(db, salvageCounters(target, countersIn(db)));
    const kept = keepAside(target, now);
    recordEvent({ db, now, actor: caller }, 'db.restore', {}, { path: file, backup: kept });
    db.exec('PRAGMA journal_mode = WAL');
    return kept;
  });
  swapIn(copy, target);
  store.close();
  return backup;
}
