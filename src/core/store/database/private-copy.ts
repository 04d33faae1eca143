/** A copy of the board for a dry run to change, so that it needs no write lock on the real one. */
import { T2aError } from '../../base/errors.ts';
import { isFullError } from './faults.ts';
import { knownFormat } from './format.ts';
import { withConnection } from './native.ts';
import type { Sql } from './sql.ts';
import * as say from './wording.ts';

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/**
 * Uses `SELECT *` where it can, because SQLite then copies rows and indexes without decoding them. A table with a
 * generated column needs its columns listed.
 */
function copyRows(copy: Sql, table: string): void {
  const stored = copy.column<string>("SELECT name FROM pragma_table_info(?, 'main')", table).map(quoted);
  const generates = copy.value("SELECT 1 FROM pragma_table_xinfo(?, 'main') WHERE hidden", table);
  copy.exec(`INSERT INTO main.${quoted(table)} SELECT ${generates ? stored : '*'} FROM board.${quoted(table)}`);
}

/** Triggers are created after the rows are copied. Otherwise they would add to counts that have been copied too. */
function copyInto(copy: Sql, path: string): void {
  copy.run('ATTACH ? AS board', path);
  copy.exec('PRAGMA foreign_keys = OFF; BEGIN');
  const parts = copy.all<{ type: string; name: string; sql: string }>(
    "SELECT type, name, sql FROM board.sqlite_schema WHERE name NOT GLOB 'sqlite_*' ORDER BY rowid",
  );
  for (const { type, sql } of parts) if (type !== 'trigger') copy.exec(sql);
  for (const { type, name } of parts) if (type === 'table') copyRows(copy, name);
  copy.exec('DELETE FROM main.sqlite_sequence');
  copyRows(copy, 'sqlite_sequence');
  for (const { type, sql } of parts) if (type === 'trigger') copy.exec(sql);
  copy.exec(`PRAGMA main.user_version = ${copy.value<number>('PRAGMA board.user_version')}`);
  copy.exec('COMMIT; DETACH board; PRAGMA foreign_keys = ON');
  knownFormat(copy, path);
}

/**
 * The copy is SQLite's unnamed database. It stays in memory while it is small, and then moves to a file in the
 * temporary folder that has no name either, so even a killed process leaves nothing behind.
 */
export function withPrivateCopy<Result>(board: Sql, work: (copy: Sql) => Result): Result {
  try {
    return withConnection('', {}, (copy) => {
      copyInto(copy, board.connection.name);
      copy.stalls = board.stalls;
      return work(copy);
    });
  } catch (error) {
    throw isFullError(error) ? new T2aError('STORAGE', say.NO_ROOM_TO_REHEARSE) : error;
  }
}
