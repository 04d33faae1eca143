/** What can be saved of a database that no longer works: its files, and the last ids that it gave out. */

import { copyFileSync, existsSync, linkSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { backupFolder, freeBackupPath } from '../../store/database/backup.ts';
import { type Counters, countersIn } from '../../store/database/counters.ts';
import { isDamageError } from '../../store/database/faults.ts';
import { formatOf } from '../../store/database/format.ts';
import { followLinks, walFileOf } from '../../store/database/links.ts';
import { withConnection } from '../../store/database/native.ts';
import type { Sql } from '../../store/database/sql.ts';
import { isEmptied, SIDE_FILES } from '../../store/database/sqlite-files.ts';

/**
 * How many ids to skip beyond a damaged file's counters, because its last writes may be unreadable or still under way.
 */
const MARGIN = 1000;
/** How many ids to skip beyond the backups' counters, when the board's own counters cannot be read. */
const MARGIN_WITHOUT_COUNTERS = 1_000_000;

const hasPages = (file: string): boolean => !isEmptied(statSync(file, { throwIfNoEntry: false })?.size ?? 0);

/** Throws for a file that must not be replaced: another program's, a newer t2a's, or one that cannot be opened. */
export function isMissingOrDamaged(path: string, busyMs: number): boolean {
  if (!hasPages(path)) return true;
  try {
    return withConnection(path, { readonly: true, timeout: busyMs }, (db) => {
      formatOf(db, path);
      return db.value('PRAGMA integrity_check(1)') !== 'ok';
    });
  } catch (error) {
    if (isDamageError(error)) return true;
    throw error;
  }
}

function readableCounters(file: string): Counters | undefined {
  try {
    if (!hasPages(file)) return undefined;
    return withConnection(file, { readonly: true }, (db) => {
      // Lets SQLite read a file that is shorter than its header says.
      db.connection.unsafeMode().pragma('writable_schema = ON');
      return countersIn(db);
    });
  } catch {
    return undefined;
  }
}

function backupsOf(path: string): string[] {
  const folder = backupFolder(path);
  const isOwn = (name: string): boolean => name.startsWith(`${parse(path).name}-`) && name.endsWith('.db');
  return (existsSync(folder) ? readdirSync(folder) : []).filter(isOwn).map((name) => join(folder, name));
}

/** Counters safely past every id that the board at `path` gave out. Empty if there is no sign of a board there. */
export function salvageCounters(path: string, restored: Sql): Counters {
  // Backups are written beside the path by which the board was opened, which may have been a link or its target.
  const backups = [...new Set([path, followLinks(path)])].flatMap(backupsOf);
  if (backups.length === 0 && !existsSync(path) && !existsSync(walFileOf(path))) return new Map();
  const own = readableCounters(path);
  const known = [own, countersIn(restored), ...backups.map(readableCounters)];
  const margin = own?.size ? MARGIN : MARGIN_WITHOUT_COUNTERS;
  const tables = restored.column<string>(
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND sql LIKE '% AUTOINCREMENT%'",
  );
  return new Map(
    tables.map((table) => [table, Math.max(...known.map((counters) => counters?.get(table) ?? 0)) + margin]),
  );
}

/** Keeps what is left of the database and its write-ahead log among the backups. Null if nothing is left. */
export function keepDamagedFiles(path: string, now: number): string | null {
  const left = ['', '-wal', '-journal'].filter((suffix) => existsSync(path + suffix));
  if (left.length === 0) return null;
  mkdirSync(backupFolder(path), { recursive: true, mode: 0o700 });
  const kept = freeBackupPath(backupFolder(path), path, now, 'damaged');
  for (const suffix of left) {
    try {
      // A hard link needs no disk space, and also keeps whatever is written by a process that still has the file open.
      linkSync(path + suffix, kept + suffix);
    } catch {
      copyFileSync(path + suffix, kept + suffix);
    }
  }
  return kept + left[0];
}

/** The old write-ahead log is deleted first, or SQLite would apply it to the new file. */
export function swapIn(replacement: string, path: string): void {
  for (const suffix of SIDE_FILES) rmSync(path + suffix, { force: true });
  renameSync(replacement, path);
}
