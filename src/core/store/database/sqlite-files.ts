/** What is known about SQLite's files without asking SQLite. */
import { readSync, statSync } from 'node:fs';
import { withFile } from '../../base/system/files.ts';
import { followLinks } from './links.ts';

const HEADER_BYTES = 100;
const SIGNATURE = 'SQLite format 3\0';

/** The files that SQLite keeps beside a database. */
export const SIDE_FILES = ['-wal', '-shm', '-journal'];

/** SQLite treats a file of zero bytes or one as a new database, and discards its write-ahead log. */
export const isEmptied = (size: number): boolean => size <= 1;

/** Whether `candidate` is the database or a file that SQLite keeps beside it, under any name. */
export function isDatabaseFile(databasePath: string, candidate: string): boolean {
  const found = statSync(candidate, { throwIfNoEntry: false });
  const real = followLinks(databasePath);
  return [databasePath, ...['', ...SIDE_FILES].map((suffix) => real + suffix)].some((name) => {
    const own = statSync(name, { throwIfNoEntry: false });
    return candidate === name || (found && own && found.ino === own.ino && found.dev === own.dev);
  });
}

/**
 * Undefined unless the file is a database. Never call it on an open one: closing any descriptor drops SQLite's locks.
 */
export function headerOf(file: string): Buffer | undefined {
  const header = Buffer.alloc(HEADER_BYTES);
  withFile(file, 'r', (descriptor) => readSync(descriptor, header));
  return header.toString('latin1').startsWith(SIGNATURE) ? header : undefined;
}
