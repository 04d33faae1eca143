/** File operations that Node does not provide. */
import {
  closeSync,
  existsSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { systemCode } from '../errors.ts';

export function withFile<Result>(
  file: string,
  flags: string,
  work: (descriptor: number) => Result,
  newMode?: number,
): Result {
  const descriptor = openSync(file, flags, newMode);
  try {
    return work(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Replaces a file atomically and keeps its mode, so that nobody reads a half-written file and a private file stays
 * private.
 */
export function writeWhole(file: string, chunks: Iterable<string | Buffer>, newMode = 0o666): void {
  const old = statSync(file, { throwIfNoEntry: false });
  const mode = old ? old.mode & 0o777 : newMode;
  const partial = `${file}.${process.pid}.partial`;
  const fill = (descriptor: number): void => {
    // Opening took the umask off the mode. A file that replaces another must keep the old mode in full.
    if (old && (fstatSync(descriptor).mode & 0o777) !== mode) fchmodSync(descriptor, mode);
    for (const chunk of chunks) writeFileSync(descriptor, chunk);
    fsyncSync(descriptor);
  };
  try {
    withFile(partial, 'w', fill, mode);
    renameSync(partial, file);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Deletes the unfinished files that `writeWhole` left in a folder when its process was killed. */
export function removeUnfinishedWrites(folder: string): void {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const writer = /\.(\d+)\.partial$/.exec(name)?.[1];
    try {
      // Signal 0 does nothing, apart from failing if there is no such process.
      if (writer) process.kill(Number(writer), 0);
    } catch (error) {
      if (systemCode(error) === 'ESRCH') rmSync(path.join(folder, name), { force: true });
    }
  }
}

/**
 * The nearest existing path above `file`. It ends in a separator, so that an access check fails if that path is a file
 * and not a folder.
 */
export function existingFolderOf(file: string): string {
  const folder = path.dirname(file);
  return existsSync(folder) || folder === file ? folder + path.sep : existingFolderOf(folder);
}
