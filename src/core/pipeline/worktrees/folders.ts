/** The folders of t2a's clones: making one, what t2a notes about it, and removing it. */

import { existsSync, readdirSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import path from 'node:path';
import { systemCode } from '../../base/errors.ts';
import type { Doubt } from '../../base/model.ts';
import { removeUnfinishedWrites } from '../../base/system/files.ts';
import { initClone } from '../../git/clone.ts';
import type { Patch } from '../../git/merge.ts';
import { readSettings, replaceFile, writeSettings } from '../../store/workspace/settings-file.ts';
import type { CloneOrigin } from '../../store/workspace/state-folder.ts';
import { originFileOf } from '../../store/workspace/state-folder.ts';
import { waitForLock } from '../locks.ts';
import { nameOf } from './branch.ts';
import type { Repository } from './repository.ts';
import { makeStateFolder } from './repository.ts';
import type { Supply } from './supplies.ts';

/** What t2a knows about a clone. It is kept beside the folder, where neither an agent nor `git clean` can touch it. */
export interface FolderNotes {
  /** The values of `T2A_SLOT` and `PORT` in this folder. */
  slot: number;
  port: number;
  /** Where commands start, relative to the top of the clone. */
  subfolder: string;
  /** The files that t2a or the setup put there, which are not anybody's work. */
  supplied: Record<string, Supply>;
  /** While a setup runs: the paths that had changed before it. Whatever else has changed afterwards is the setup's. */
  settingUp?: { before: string[]; commit: string } | undefined;
  /** Says which setup has succeeded here, and for which dependencies. */
  setUpFor?: string | undefined;
  /** Absent while t2a itself is changing the files, so that a kill at that moment leaves nothing that looks like work. */
  handedOver?: HandOver | undefined;
  /** The task's patch before its latest conflict. It outlasts the run that settles the conflict, which may yet fail. */
  beforeConflict?: Patch;
  /** The `secret` doubt that the task had when a person took it over, and the patch that raised it. */
  secretFound?: { doubt: Doubt; patch: Patch };
  /** What its agents have edited in the user's checkout. It is kept until a doubt has told a person of it. */
  editedCheckout?: string[] | undefined;
  /** Ignored files that exist nowhere else, and keep the folder from being removed. */
  keptFiles?: string[];
}

/** The task's branch as it was when the folder was handed to an agent, or was last saved. */
export interface HandOver extends Patch {
  /** A merge that was left for the agent to finish. Once it is, `newBase` is the task's base. */
  merge?: { commit: string; newBase: string; name: string } | undefined;
}

export interface Folder {
  top: string;
  notes: FolderNotes;
}

/** Runs `--teardown` in a folder that is about to be emptied or removed. */
export type TearDown = (folder: Folder) => Promise<void>;

const notesFileOf = (top: string): string => `${top}.notes.json`;

export const cwdOf = ({ top, notes }: Folder): string => path.resolve(top, notes.subfolder);

export const variablesOf = ({ notes }: Folder): Record<string, string> => ({
  T2A_SLOT: String(notes.slot),
  PORT: String(notes.port),
});

/** Nothing if there is no such folder. One that has no notes was being made or removed when t2a was killed. */
export function readFolder(top: string): Folder | undefined {
  const notes = existsSync(top) ? readSettings(notesFileOf(top)) : undefined;
  return notes && { top, notes: notes as unknown as FolderNotes };
}

export function updateNotes(folder: Folder, changes: Partial<FolderNotes>): void {
  Object.assign(folder.notes, changes);
  replaceFile(notesFileOf(folder.top), JSON.stringify(folder.notes));
}

/** The paths of the folders in this repository's state folder whose names match. */
export function foldersMatching({ stateFolder }: Repository, matches: (name: string) => boolean): string[] {
  const entries = existsSync(stateFolder) ? readdirSync(stateFolder, { withFileTypes: true }) : [];
  return entries.flatMap((entry) =>
    entry.isDirectory() && matches(entry.name) ? path.join(realpathSync(stateFolder), entry.name) : [],
  );
}

/** A task has more than one folder only when a run was abandoned, and its agent might still be writing in the first. */
export const isFolderOf = (branch: string, name: string): boolean => name.split('_')[0] === nameOf(branch);

export const foldersOf = (repository: Repository, branch: string): string[] =>
  foldersMatching(repository, (name) => isFolderOf(branch, name));

function isPortFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().once('error', (error) => resolve(systemCode(error) !== 'EADDRINUSE'));
    server.listen(port, () => server.close(() => resolve(true)));
  });
}

/** Below the range from which systems give out ports by themselves. The steps leave a project room for `PORT + 1` and so on. */
const PORTS = { first: 20_000, step: 10, count: 1200 };

/** Gives the folder the lowest slot, and a free port, that no other folder of this user has. A slot is free once its folder has gone. */
async function takeSlot({ stateFolder }: Repository, top: string): Promise<Pick<FolderNotes, 'slot' | 'port'>> {
  const file = path.join(stateFolder, '..', 'slots.json');
  const unlock = await waitForLock(`${file}.lock`, 'exclusive', new AbortController().signal);
  try {
    const all = Object.entries(readSettings(file) ?? {}) as [string, Pick<FolderNotes, 'slot' | 'port'>][];
    const others = all.filter(([folder]) => folder !== top && existsSync(folder));
    let slot = 1;
    while (others.some(([, taken]) => taken.slot === slot)) slot++;
    let port: number;
    do port = PORTS.first + PORTS.step * Math.floor(Math.random() * PORTS.count);
    while (
      (others.length < PORTS.count / 2 && others.some(([, taken]) => taken.port === port)) ||
      !(await isPortFree(port))
    );
    writeSettings(file, { ...Object.fromEntries(others), [top]: { slot, port } });
    return { slot, port };
  } finally {
    unlock();
  }
}

/** Finds the clone `name`, or makes it with no files. `board` has the variables that lead a `t2a` typed there to its board. */
export async function openFolder(
  repository: Repository,
  name: string,
  target: string,
  board: Record<string, string> = {},
): Promise<Folder> {
  makeStateFolder(repository);
  const top = path.join(realpathSync(repository.stateFolder), name);
  const existing = readFolder(top);
  if (!existing) await removeFolder(top);
  writeSettings(originFileOf(top), { checkout: repository.root, board } satisfies CloneOrigin);
  // Without its own `.git`, git would act on whatever repository lies around the folder.
  if (!existsSync(path.join(top, '.git', 'config.initial'))) await rebuildClone(repository, top, target);
  const folder = existing ?? { top, notes: { ...(await takeSlot(repository, top)), subfolder: '', supplied: {} } };
  updateNotes(folder, { subfolder: repository.subfolder, handedOver: undefined });
  return folder;
}

/** Gives a folder a new `.git`, and leaves its files as they are. */
export async function rebuildClone(repository: Repository, top: string, target: string): Promise<void> {
  rmSync(path.join(top, '.git'), { recursive: true, force: true });
  await initClone(repository, top, target);
}

/**
 * Deletes the folder whatever it holds, so the caller must have looked first. Its name is free as soon as the teardown
 * is over. The returned `deleted` resolves once the files are gone too, which can take a while.
 */
export async function startRemoving(top: string, tearDown?: TearDown): Promise<{ deleted: Promise<void> }> {
  const folder = readFolder(top);
  if (folder) await tearDown?.(folder);
  for (const file of [notesFileOf(top), originFileOf(top)]) rmSync(file, { force: true });
  if (!existsSync(top)) return { deleted: Promise.resolve() };
  const trash = path.join(path.dirname(top), `${TRASH_PREFIX}${path.basename(top)}-${Date.now()}`);
  renameSync(top, trash);
  return { deleted: deleteTrash(trash) };
}

export async function removeFolder(top: string, tearDown?: TearDown): Promise<void> {
  await (await startRemoving(top, tearDown)).deleted;
}

const TRASH_PREFIX = 'removed-';

/** What cannot be deleted, such as files that a container wrote as root, is tried again later. */
const deleteTrash = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true }).catch(() => {});

/** Clears away the removals and the writing of notes that a kill cut short. */
export async function emptyTrash(repository: Repository): Promise<void> {
  removeUnfinishedWrites(repository.stateFolder);
  for (const folder of foldersMatching(repository, (name) => name.startsWith(TRASH_PREFIX))) await deleteTrash(folder);
}
