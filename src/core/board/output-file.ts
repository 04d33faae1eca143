import { mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { T2aError } from '../base/errors.ts';
import { writeWhole } from '../base/system/files.ts';
import { explainingFaults } from '../store/database/faults.ts';
import { headerOf, isDatabaseFile } from '../store/database/sqlite-files.ts';
import { fileExists } from '../store/database/wording.ts';
import type { Session } from './session.ts';

/** An output file may replace an earlier one, but never a database. */
export function checkOutputFile(path: string, openDatabase?: string): void {
  explainingFaults(path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    // The open database is ruled out before a header is read: closing a descriptor of it would drop SQLite's locks.
    if ((openDatabase && isDatabaseFile(openDatabase, path)) || (old && (!old.isFile() || headerOf(path)))) {
      throw new T2aError('EXISTS', fileExists(path));
    }
  });
}

/** Writes whole or not at all, and returns the size. */
export function saveOutputFile(path: string, chunks: Iterable<string | Buffer>, openDatabase?: string): number {
  checkOutputFile(path, openDatabase);
  return explainingFaults(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeWhole(path, chunks);
    return statSync(path).size;
  });
}

/** Whether `out` ends in a slash or is a folder. For a caller on another machine, only the slash can be tested. */
export function namesAFolder({ divertFile }: Session, out: string): boolean {
  if (/[/\\]$/.test(out)) return true;
  return !divertFile && explainingFaults(out, () => statSync(out, { throwIfNoEntry: false })?.isDirectory() ?? false);
}

/** Writes a file that the caller asked for, on the caller's machine. */
export function writeOutputFile(
  session: Session,
  path: string,
  chunks: Iterable<string>,
): { path: string; bytes: number } {
  return { path, bytes: saveOutputFile(session.divertFile?.(path) ?? path, chunks, session.store.path) };
}
