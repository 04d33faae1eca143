import { mkdirSync, readSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { T2aError } from '../base/errors.ts';
import { withFile, writeWhole } from '../base/system/files.ts';
import { explainingFaults } from '../store/database/faults.ts';
import { isDatabaseFile } from '../store/database/sqlite-files.ts';
import { fileExists } from '../store/database/wording.ts';
import type { Session } from './session.ts';

/** How an export in JSON Lines, one in CSV, a project's report and a task's report begin. */
const OPENINGS = [
  /^\{"t2a":\d/,
  /^\ufeff?id,project,title,status,priority,/,
  /^# .*\r?\n\r?\n(Written|生成时间): \d{4}-/,
  /^# #\d+ .*\r?\n\r?\n- (Status|状态): /,
];
const OPENING_BYTES = 8192;

function isEarlierOutput(path: string): boolean {
  const bytes = Buffer.alloc(OPENING_BYTES);
  const length = withFile(path, 'r', (descriptor) => readSync(descriptor, bytes));
  // An empty file may be replaced too, because a script may have created it for this output, as `mktemp` does.
  return length === 0 || OPENINGS.some((opening) => opening.test(bytes.toString('utf8', 0, length)));
}

/** An output file may replace an earlier export or report, and nothing else. */
export function checkOutputFile(path: string, openDatabase?: string): void {
  explainingFaults(path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    // The open database is ruled out before the file is read: closing a descriptor of it would drop SQLite's locks.
    if ((openDatabase && isDatabaseFile(openDatabase, path)) || (old && !(old.isFile() && isEarlierOutput(path)))) {
      throw new T2aError('EXISTS', fileExists(path));
    }
  });
}

/** Writes the file completely or not at all, and returns its size. */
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
