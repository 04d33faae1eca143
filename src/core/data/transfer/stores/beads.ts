/** Newer Beads keeps its issues in a Dolt database, and writes `issues.jsonl` only when it is told to. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { MINUTE_MS } from '../../../base/model.ts';

const DATABASES = ['embeddeddolt', 'dolt'];

/** Beads may touch its database just after it has written the export. */
const GRACE_MS = MINUTE_MS;

const databasesIn = (folder: string): string[] =>
  DATABASES.map((name) => path.join(folder, name)).filter((one) =>
    statSync(one, { throwIfNoEntry: false })?.isDirectory(),
  );

/** `folder` is a `.beads` folder. A clone has only the settings, and a server keeps the database elsewhere. */
export function usesDolt(folder: string): boolean {
  if (path.basename(folder) !== '.beads' || !existsSync(folder)) return false;
  const settings = path.join(folder, 'metadata.json');
  const isSetUp = existsSync(settings) && /"(?:backend|database)"\s*:\s*"dolt"/.test(readFileSync(settings, 'utf8'));
  return isSetUp || databasesIn(folder).length > 0;
}

/** Whether the Dolt database has been written since this export was. Dolt keeps its data in folders named `noms`. */
export function isStale(exported: string): boolean {
  const since = statSync(exported).mtimeMs + GRACE_MS;
  return databasesIn(path.dirname(exported))
    .flatMap((database) => readdirSync(database, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && path.basename(entry.parentPath) === 'noms')
    .some((entry) => statSync(path.join(entry.parentPath, entry.name)).mtimeMs > since);
}
