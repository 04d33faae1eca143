/** A database may have several names, but its write-ahead log lies beside only one: the name that SQLite opened. */
import { lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { explainingFaults } from './faults.ts';

/** Where a symbolic link leads, even if nothing is there. SQLite follows links in the same way. */
export function followLinks(file: string): string {
  if (!lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  if (statSync(file, { throwIfNoEntry: false })) return realpathSync.native(file);
  return followLinks(resolve(realpathSync.native(dirname(file)), readlinkSync(file)));
}

/** The folder that holds the file itself, and so is the same under each of its symbolic links. */
export const realFolderOf = (database: string): string =>
  explainingFaults(database, () => dirname(followLinks(database)));

/** The write-ahead log that SQLite would use for this name. */
export const walFileOf = (database: string): string => `${followLinks(database)}-wal`;

export interface HardLinks {
  /** The file's names in its own folder that have a non-empty write-ahead log. */
  withLog: string[];
  /** Whether it also has names in other folders. Nothing short of searching the disk can find those. */
  elsewhere: boolean;
}

/** Undefined for a file with one name. */
export function hardLinksOf(database: string): HardLinks | undefined {
  const { nlink, ino, dev } = statSync(database, { bigint: true });
  if (nlink <= 1n) return undefined;
  const folder = dirname(realpathSync.native(database));
  const names = readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((name) => {
      const found = lstatSync(name, { bigint: true, throwIfNoEntry: false });
      return found?.ino === ino && found.dev === dev;
    });
  return {
    withLog: names.filter((name) => statSync(walFileOf(name), { throwIfNoEntry: false })?.size),
    elsewhere: names.length < nlink,
  };
}

/**
 * Finds another name of this file that has a write-ahead log, when this name has none. Opening both names would make
 * two logs, and damage the database.
 */
export function otherNameWithWal(database: string): string | undefined {
  const withLog = hardLinksOf(database)?.withLog ?? [];
  return withLog.length && !withLog.includes(realpathSync.native(database)) ? withLog[0] : undefined;
}
