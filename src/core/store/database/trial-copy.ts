/**
 * Reads a backup through a copy. Opening the backup itself as a board would upgrade it and switch it to a write-ahead
 * log.
 */

import { chmodSync, copyFileSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { T2aError } from '../../base/errors.ts';
import { copyDatabase } from './backup.ts';
import { explainingFaults, storageError } from './faults.ts';
import { FORMAT, formatOf, isBlank, migrate } from './format.ts';
import { hardLinksOf, walFileOf } from './links.ts';
import { withConnection } from './native.ts';
import { headerOf, isEmptied } from './sqlite-files.ts';
import * as say from './wording.ts';

/** Offsets into SQLite's file header. */
const HEADER = { writeVersion: 18, userVersion: 60 };
const WAL_VERSION = 2;

/** Whether opening the file would change it. Ask before connecting: closing any descriptor drops SQLite's locks. */
export function changesWhenOpened(file: string): boolean {
  return explainingFaults(file, () => {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    const header = headerOf(file);
    if (!header) return false;
    return header[HEADER.writeVersion] !== WAL_VERSION || header.readInt32BE(HEADER.userVersion) < FORMAT;
  });
}

/**
 * Which of the file's names has the write-ahead log with its latest writes. It refuses to guess, since a wrong name
 * would silently lose them.
 */
function nameWithLog(file: string): string {
  const links = hardLinksOf(file);
  if (!links) return file;
  const [name, second] = links.withLog;
  const mayBeElsewhere = !name && links.elsewhere && headerOf(file)?.[HEADER.writeVersion] === WAL_VERSION;
  if (second || mayBeElsewhere) throw storageError(file, say.logNotFound(file));
  return name ?? file;
}

/** Copies `source` into `folder`, brings the copy to the current format, and returns its path. */
export function trialCopy(source: string, folder: string, clock: () => number): string {
  const file = explainingFaults(source, () => statSync(source, { throwIfNoEntry: false }));
  if (!file) throw new T2aError('NOT_FOUND', say.noSuchFile(source));
  if (!file.isFile()) throw storageError(source, say.isAFolder(source));
  if (isEmptied(file.size)) throw storageError(source, say.emptied(source));
  const copy = join(folder, 'copy.db');
  const name = explainingFaults(source, () => nameWithLog(source));
  // Only SQLite can copy a database together with its write-ahead log. Without one, a plain copy avoids creating one.
  if (existsSync(walFileOf(name))) copyDatabase(name, copy);
  else explainingFaults(source, () => copyFileSync(source, copy));
  explainingFaults(source, () => {
    chmodSync(copy, 0o600);
    withConnection(copy, { fileMustExist: true }, (db) => {
      const format = formatOf(db, source);
      if (isBlank(db)) throw storageError(source, say.notADatabase(source));
      if (format < FORMAT) migrate(db, copy, clock);
    });
  });
  return copy;
}
