import { closeSync, mkdirSync, openSync, readSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDatabaseFile } from './db/backup.ts';
import { touching } from './db/faults.ts';
import { T2aError } from './errors.ts';
import type { Session } from './session.ts';
import { fileExists } from './text/storage.ts';

const SQLITE_HEADER = 'SQLite format 3\0';

function withFile<Result>(path: string, flags: 'r' | 'w', work: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, flags);
  try {
    return work(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function holdsADatabase(path: string): boolean {
  const start = Buffer.alloc(SQLITE_HEADER.length);
  withFile(path, 'r', (descriptor) => readSync(descriptor, start));
  return start.toString('latin1') === SQLITE_HEADER;
}

/** An output file may replace an earlier one, but never a database. */
export function checkOutputFile(path: string, openDatabase?: string): void {
  touching(path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    // Asked in this order because closing any descriptor of the open database would drop SQLite's locks on it.
    if ((openDatabase && isDatabaseFile(openDatabase, path)) || (old && (!old.isFile() || holdsADatabase(path)))) {
      throw new T2aError('EXISTS', fileExists(path));
    }
  });
}

/** Writes whole or not at all, and returns the size. */
export function saveOutputFile(path: string, chunks: Iterable<string | Buffer>, openDatabase?: string): number {
  checkOutputFile(path, openDatabase);
  return touching(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    const partial = `${path}.${process.pid}.partial`;
    try {
      withFile(partial, 'w', (descriptor) => {
        for (const chunk of chunks) writeFileSync(descriptor, chunk);
      });
      renameSync(partial, path);
    } finally {
      rmSync(partial, { force: true });
    }
    return statSync(path).size;
  });
}

/** Writes a file that the caller asked for, on the caller's machine. */
export function writeOutputFile(
  session: Session,
  path: string,
  chunks: Iterable<string>,
): { path: string; bytes: number } {
  return { path, bytes: saveOutputFile(session.divertFile?.(path) ?? path, chunks, session.store.path) };
}
