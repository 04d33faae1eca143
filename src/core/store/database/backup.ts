import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { T2aError } from '../../base/errors.ts';
import { withFile } from '../../base/system/files.ts';
import { explainFault, explainingFaults, isDamageError, storageError } from './faults.ts';
import { withConnection } from './native.ts';
import { isDatabaseFile } from './sqlite-files.ts';
import * as say from './wording.ts';

export interface BackupFile {
  path: string;
  size: number;
}

const READ_ONLY = { readonly: true, fileMustExist: true };

export function backupFolder(databasePath: string): string {
  return path.join(path.dirname(databasePath), 'backups');
}

/** A name in `folder` that nothing has yet, such as `t2a-20261225-101500-format-0.db`. */
export function freeBackupPath(folder: string, databasePath: string, now: number, reason?: string): string {
  const time = new Date(now).toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  const stem = [path.parse(databasePath).name, time, reason].filter(Boolean).join('-');
  for (let copy = 1; ; copy++) {
    const candidate = path.join(folder, `${stem}${copy > 1 ? `-${copy}` : ''}.db`);
    if (!existsSync(candidate) && !existsSync(`${candidate}-wal`)) return candidate;
  }
}

/** The backup taken before a risky change. Call it while holding the write lock, so that it misses nothing. */
export function backUpBeside(databasePath: string, reason: string, now: number): BackupFile {
  return copyDatabase(databasePath, freeBackupPath(backupFolder(databasePath), databasePath, now, reason));
}

/** Writes one committed state of the database to a new file, and checks it. It is named `target` only once complete. */
export function copyDatabase(source: string, target: string): BackupFile {
  return explainingFaults(target, () => {
    if (existsSync(target) || isDatabaseFile(source, target)) throw new T2aError('EXISTS', say.fileExists(target));
    mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 });
    const partial = `${target}.${process.pid}.partial`;
    try {
      closeSync(openSync(partial, 'w', 0o600));
      // The copy needs a connection of its own, because VACUUM cannot run inside the caller's transaction.
      withConnection(source, READ_ONLY, (db) => {
        try {
          db.run('VACUUM INTO ?', partial);
        } catch (error) {
          // Damage is reported against the source, and any other fault, such as a full disk, against the target.
          throw explainFault(error, isDamageError(error) ? source : target);
        }
      });
      const verdict = withConnection(partial, READ_ONLY, (db) => db.value<string>('PRAGMA quick_check(1)'));
      if (verdict !== 'ok') throw storageError(target, say.badBackup(target, String(verdict)));
      withFile(partial, 'r+', fsyncSync);
      if (existsSync(target)) throw new T2aError('EXISTS', say.fileExists(target));
      renameSync(partial, target);
    } finally {
      for (const suffix of ['', '-journal']) rmSync(partial + suffix, { force: true });
    }
    return { path: target, size: statSync(target).size };
  });
}
