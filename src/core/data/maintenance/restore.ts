/** Replaces the board with a backup. */

import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { T2aError } from '../../base/errors.ts';
import { recordEvent } from '../../board/history/event-rows.ts';
import type { Session } from '../../board/session.ts';
import { refuseRunnersAgent } from '../../board/transaction.ts';
import { backUpBeside } from '../../store/database/backup.ts';
import { countersIn, raiseCounters } from '../../store/database/counters.ts';
import { createFolderFor } from '../../store/database/creation.ts';
import { explainingFaults, storageError } from '../../store/database/faults.ts';
import { emptyBoard, knownFormat } from '../../store/database/format.ts';
import { followLinks } from '../../store/database/links.ts';
import { takeWriteLock } from '../../store/database/lock.ts';
import { withConnection } from '../../store/database/native.ts';
import type { Sql } from '../../store/database/sql.ts';
import { isDatabaseFile } from '../../store/database/sqlite-files.ts';
import { trialCopy } from '../../store/database/trial-copy.ts';
import { isAFolder, noSuchFile } from '../../store/database/wording.ts';
import { violationsIn } from './health.ts';
import { isMissingOrDamaged, keepDamagedFiles, salvageCounters, swapIn } from './salvage.ts';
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
  refuseRunnersAgent(session);
  return explainingFaults(path, () => {
    if (!existsSync(file)) throw new T2aError('NOT_FOUND', noSuchFile(file));
    if (isDatabaseFile(path, file)) throw new T2aError('USAGE', say.restoreFromItself(file));
    if (!confirmed) throw new T2aError('CONFIRM_REQUIRED', say.confirmRestore(path, file));
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw storageError(path, isAFolder(path));
    const target = followLinks(path);
    createFolderFor(target);
    // The folder is beside the database, so that the copy can be renamed into the database's place.
    const folder = mkdtempSync(`${target}.restoring-`);
    try {
      const copy = trialCopy(file, folder, session.clock);
      const [violation] = explainingFaults(file, () => withConnection(copy, { fileMustExist: true }, violationsIn));
      if (violation) throw storageError(file, say.unsoundSource(file, violation.fault));
      const backup = isMissingOrDamaged(path, busyMs)
        ? replaceFile(session, target, copy, file)
        : replaceContents(session, copy, file);
      return { path, backup };
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  });
}

/** Replaces the rows in one write transaction, so that a process that has the file open sees an ordinary change. */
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
    db.exec(currentTriggers(clock));
    raiseCounters(db, counters);
    recordEvent({ db, now, actor: caller }, 'db.restore', {}, { path: file, backup });
    store.stalls.noteLockedSince(now);
    db.exec('COMMIT');
    return backup;
  } finally {
    store.noteChange();
    db.rollBack();
    db.exec('PRAGMA foreign_keys = ON; DETACH source');
  }
}

/**
 * Drops the triggers, which the caller puts back. The source's counts are copied too, and triggers would add to them.
 */
function copyTables(db: Sql): void {
  const named = (type: string): string[] => db.column('SELECT name FROM main.sqlite_schema WHERE type = ?', type);
  for (const trigger of named('trigger')) db.exec(`DROP TRIGGER main."${trigger}"`);
  const inSource = db.column<string>('SELECT name FROM source.sqlite_schema');
  const tables = named('table').filter((name) => inSource.includes(name) && !name.startsWith('sqlite_'));
  for (const table of [...tables, 'sqlite_sequence']) {
    const columns = db
      .column<string>("SELECT name FROM pragma_table_info(?, 'main')", table)
      .map((name) => `"${name}"`);
    db.exec(
      `DELETE FROM main."${table}"; INSERT INTO main."${table}" (${columns}) SELECT ${columns} FROM source."${table}"`,
    );
  }
}

function currentTriggers(clock: () => number): string {
  const db = emptyBoard(clock);
  const triggers = db.column<string>("SELECT sql FROM sqlite_schema WHERE type = 'trigger' ORDER BY rowid");
  db.close();
  return triggers.join(';');
}

/** Replaces a database that is missing or damaged. Open boards and servers notice the new file, and reopen it. */
function replaceFile({ store, clock, caller }: Session, target: string, copy: string, file: string): string | null {
  const now = clock();
  const backup = withConnection(copy, { fileMustExist: true }, (db) => {
    raiseCounters(db, salvageCounters(store.path, db));
    const kept = keepDamagedFiles(target, now);
    recordEvent({ db, now, actor: caller }, 'db.restore', {}, { path: file, backup: kept });
    db.exec('PRAGMA journal_mode = WAL');
    return kept;
  });
  swapIn(copy, target);
  store.close();
  return backup;
}
