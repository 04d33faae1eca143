/** The files in a clone that are nobody's work: copies of the user's untracked files, and whatever the setup wrote. */

import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { isInside } from '../../base/system/paths.ts';
import { changedPaths, ignoredFilesListedIn } from '../../git/files.ts';
import type { Folder } from './folders.ts';
import { updateNotes } from './folders.ts';
import type { Repository } from './repository.ts';

const INCLUDE_FILE = '.worktreeinclude';
const LARGEST_DIGESTED_BYTES = 1_000_000;

/** A `copy` stays out of the commit even if it was edited. What the setup wrote stays out only while it is unchanged. */
export type Supply =
  'copy' | { stamp: string; digest?: string | undefined /** The commit that the setup found. */; commit?: string };

export function stampOf(top: string, file: string): string {
  try {
    const { size, mtimeMs } = lstatSync(path.join(top, file));
    return `${size} ${mtimeMs}`;
  } catch {
    return 'deleted';
  }
}

function digestOf(top: string, file: string): string | undefined {
  const full = path.join(top, file);
  const stat = stampOf(top, file) === 'deleted' ? undefined : lstatSync(full);
  if (!stat?.isFile() || stat.size > LARGEST_DIGESTED_BYTES) return undefined;
  return createHash('sha1').update(readFileSync(full)).digest('hex');
}

/** Whether this file is as it was supplied. The digest covers a file that was written again with the same content. */
export function isSupplied(top: string, supplied: Record<string, Supply>, file: string): boolean {
  const supply = Object.hasOwn(supplied, file) ? supplied[file] : undefined;
  if (typeof supply !== 'object') return supply === 'copy';
  return supply.stamp === stampOf(top, file) || (supply.digest !== undefined && supply.digest === digestOf(top, file));
}

/** The ignored files of the checkout that `.worktreeinclude` lists. */
export async function includedFiles({ root }: Repository): Promise<string[]> {
  const list = path.join(root, INCLUDE_FILE);
  return existsSync(list) ? ignoredFilesListedIn(root, list, ':!.t2a') : [];
}

/** Copies those of the checkout's files that the clone lacks. A link would let an agent change the user's own. */
export async function copyFromCheckout({ root }: Repository, folder: Folder, files: readonly string[]): Promise<void> {
  const absent = [...new Set(files)].filter(
    (file) => stampOf(folder.top, file) === 'deleted' && existsSync(path.join(root, file)),
  );
  if (absent.length === 0) return;
  updateNotes(folder, {
    supplied: { ...folder.notes.supplied, ...Object.fromEntries(absent.map((file) => [file, 'copy'])) },
  });
  for (const file of absent) {
    const source = path.join(root, file);
    // Links among the copied files, as in `node_modules/.bin`, only work as links.
    const link = lstatSync(source).isSymbolicLink() ? readlinkSync(source) : undefined;
    const staysInside =
      link !== undefined && !path.isAbsolute(link) && isInside(root, path.resolve(source, '..', link));
    await cp(
      source,
      path.join(folder.top, file),
      staysInside ? { verbatimSymlinks: true } : { dereference: true, recursive: true },
    );
  }
}

/** Call this before a setup starts. From then on, even after a kill, `noteWhatSetupWrote` can tell its files from the work. */
export async function noteSetupStart(folder: Folder, commit: string): Promise<void> {
  const { top, notes } = folder;
  const changed = (await changedPaths(top)).map(({ file }) => file);
  const before = changed.filter((file) => notes.supplied[file] === 'copy' || !isSupplied(top, notes.supplied, file));
  updateNotes(folder, { settingUp: { before, commit }, setUpFor: undefined });
}

/** Does nothing unless a setup has been started, and not yet accounted for. */
export async function noteWhatSetupWrote(folder: Folder): Promise<void> {
  const { top, notes } = folder;
  if (!notes.settingUp) return;
  const { commit } = notes.settingUp;
  const before = new Set(notes.settingUp.before);
  const written = (await changedPaths(top)).filter(({ file }) => !before.has(file));
  const supplies = written.map(({ file }) => [
    file,
    { stamp: stampOf(top, file), digest: digestOf(top, file), commit },
  ]);
  updateNotes(folder, { supplied: { ...notes.supplied, ...Object.fromEntries(supplies) }, settingUp: undefined });
}
