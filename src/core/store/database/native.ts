import { existsSync } from 'node:fs';
import path from 'node:path';
import type Database from 'better-sqlite3';
import { messageOf, T2aError } from '../../base/errors.ts';
import { Sql } from './sql.ts';
import * as say from './wording.ts';

let openFile: ((file: string, options: Database.Options) => Database.Database) | undefined;

function unusable(trouble: say.NativeTrouble, folder = '', cause = ''): T2aError {
  return new T2aError('ERROR', say.nativeModule(trouble, cause, folder));
}

function driverFolder(): string {
  try {
    return path.dirname(path.dirname(require.resolve('better-sqlite3')));
  } catch {
    throw unusable('missing');
  }
}

function loadDriver(): NonNullable<typeof openFile> {
  const folder = driverFolder();
  // Naming the compiled file saves the driver a search for it.
  const compiled = path.join(folder, 'build', 'Release', 'better_sqlite3.node');
  const binding = existsSync(compiled) ? { nativeBinding: compiled } : {};
  const prebuilt = existsSync(path.join(folder, 'prebuilds'));
  if (!prebuilt && !binding.nativeBinding) throw unusable('not built', folder);
  // Version 13 ships prebuilt binaries, which crash the process on Node 20 instead of throwing.
  if (prebuilt && process.versions.node.startsWith('20.')) throw unusable('too new', folder);
  try {
    const Driver = require('better-sqlite3') as typeof Database;
    // The binary loads with the first connection. Opening one in memory keeps a load failure from being blamed on a
    // file.
    new Driver(':memory:', binding).close();
    return (file, options) => new Driver(file, { ...options, ...binding });
  } catch (error) {
    const cause = messageOf(error);
    const mismatched = /NODE_MODULE_VERSION|did not self-register|undefined symbol/.test(cause);
    if (!prebuilt) throw unusable(mismatched ? 'for another Node' : 'broken', folder, cause);
    throw unusable(/GLIBC(XX)?_[\d.]+' not found/.test(cause) ? 'old system' : 'broken prebuild', folder, cause);
  }
}

/** Loads SQLite on first use, so that help and `doctor` work without it. */
export function connect(file: string, options: Database.Options = {}): Sql {
  openFile ??= loadDriver();
  const db = new Sql(openFile(file, options));
  // On macOS a plain fsync leaves writes in the drive's cache, where a power cut can reorder them. Elsewhere this
  // setting has no effect.
  db.exec('PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON');
  return db;
}

/** Does `work` on a connection of its own. */
export function withConnection<Result>(file: string, options: Database.Options, work: (db: Sql) => Result): Result {
  const db = connect(file, options);
  try {
    return work(db);
  } finally {
    db.close();
  }
}
