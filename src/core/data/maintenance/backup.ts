import { existsSync } from 'node:fs';
import path from 'node:path';
import { T2aError } from '../../base/errors.ts';
import { badFileName } from '../../base/input/wording.ts';
import { recordEvent } from '../../board/history/event-rows.ts';
import type { Session } from '../../board/session.ts';
import { peek, writeIfPossible } from '../../board/transaction.ts';
import { type BackupFile, backupFolder, copyDatabase, freeBackupPath } from '../../store/database/backup.ts';
import { noSuchFile } from '../../store/database/wording.ts';

export interface BackupInput {
  /** An absolute path. By default, `backups` beside the database. */
  folder?: string | undefined;
  name?: string | undefined;
}

/** Writes a consistent, checked copy. It takes no write lock while copying, so agents can carry on. */
export function backUp(session: Session, { folder, name }: BackupInput): BackupFile {
  if (name !== undefined && (!name || path.basename(name) !== name)) throw new T2aError('USAGE', badFileName(name));
  const source = session.store.path;
  const now = peek(session, (tx) => tx.now);
  if (!existsSync(source)) throw new T2aError('NOT_FOUND', noSuchFile(source));
  const into = folder ?? backupFolder(source);
  const backup = copyDatabase(source, name === undefined ? freeBackupPath(into, source, now) : path.join(into, name));
  // A backup matters most when the database is locked, full or read-only, so failing to record its event is no error.
  writeIfPossible(session, (tx) => recordEvent(tx, 'db.backup', {}, { ...backup }));
  return backup;
}
