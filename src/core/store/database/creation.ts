/**
 * A database is built under a temporary name. So an empty file is never a new board, and can be reported as damaged.
 */

import { closeSync, existsSync, linkSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { ignoreIfLocal } from '../workspace/project-file.ts';
import { migrate } from './format.ts';
import { withConnection } from './native.ts';
import { SIDE_FILES } from './sqlite-files.ts';

export function createFolderFor(path: string): void {
  if (mkdirSync(dirname(path), { recursive: true, mode: 0o700 })) ignoreIfLocal(dirname(path));
}

/** When several processes create the database at once, the first to finish wins and the others discard their files. */
export function createDatabase(path: string, clock: () => number): void {
  createFolderFor(path);
  const partial = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.partial`;
  try {
    closeSync(openSync(partial, 'wx', 0o600));
    withConnection(partial, {}, (db) => {
      migrate(db, partial, clock);
      db.exec('PRAGMA journal_mode = WAL');
    });
    try {
      linkSync(partial, path);
    } catch {
      // Either another process won, or this file system has no hard links.
      if (!existsSync(path)) renameSync(partial, path);
    }
  } finally {
    for (const suffix of ['', ...SIDE_FILES]) rmSync(partial + suffix, { force: true });
  }
}
