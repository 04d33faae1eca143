/** Stages what an agent left in its folder, less what t2a never commits unasked. */

import { existsSync, lstatSync, readFileSync, readlinkSync, readSync } from 'node:fs';
import path from 'node:path';
import { withFile } from '../../base/system/files.ts';
import { isInside } from '../../base/system/paths.ts';
import { isPublished } from '../../git/clone.ts';
import { changesBetween, checkedOutBytes, resolveAll } from '../../git/commits.ts';
import {
  attributeOf,
  changedPaths,
  filesChangingLines,
  ignoresFolder,
  isCommittedIn,
  stageFiles,
  unstageFiles,
} from '../../git/files.ts';
import { isEnvFile } from '../../store/workspace/env-files.ts';
import type { Supply } from './supplies.ts';
import { isSupplied, stampOf } from './supplies.ts';

/** `ignored_link` stands for an ignored folder, such as `node_modules`. It is expected, and needs no review. */
export type Risk = 'ignored_link' | 'link' | 'secret' | 'copy' | 'large' | 'name' | 'repository' | 'setup' | 'packages';

export interface Flagged {
  file: string;
  risk: Risk;
  /** The file is in the patch despite the risk. */
  committed: boolean;
}

export interface Workplace {
  /** The user's checkout. */
  root: string;
  top: string;
  supplied: Record<string, Supply>;
}

const LARGEST_BYTES = 10 * 1000 * 1000;
/** The line break may be an escaped one, as in a cloud account's JSON key file. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\r?\n|\\n)|^PuTTY-User-Key-File-/;
/** Gone from the disk. `UD` is a conflict in which only the other side deleted the file. */
const DELETED = /^[^U]D/;

function startOf(file: string): string {
  const bytes = Buffer.alloc(4096);
  return withFile(file, 'r', (descriptor) => bytes.toString('latin1', 0, readSync(descriptor, bytes)));
}

async function linkRisk({ root, top }: Workplace, file: string): Promise<Risk | undefined> {
  // A pattern such as `node_modules/` matches only a folder, so git is asked in the user's checkout, where it is one.
  if (await ignoresFolder(root, file)) return 'ignored_link';
  const link = readlinkSync(path.join(top, file));
  return path.isAbsolute(link) || !isInside(top, path.resolve(top, file, '..', link)) ? 'link' : undefined;
}

/** A patch can carry only a pointer to a declared submodule's commit, and that helps only if others can fetch it. */
async function repositoryRisk(top: string, file: string): Promise<Risk | undefined> {
  const modules = path.join(top, '.gitmodules');
  const isDeclared = existsSync(modules) && readFileSync(modules, 'utf8').includes(`path = ${file}`);
  return isDeclared && (await isPublished(path.join(top, file))) ? undefined : 'repository';
}

async function newFileRisk({ root, top }: Workplace, file: string, size: number): Promise<Risk | undefined> {
  const risk =
    size > LARGEST_BYTES
      ? 'large'
      : isEnvFile(file) || PRIVATE_KEY.test(startOf(path.join(top, file)))
        ? 'secret'
        : undefined;
  if (!risk) return undefined;
  // The project has said how such a file is to be stored.
  const filter = await attributeOf(top, file, 'filter');
  if (risk === 'large' ? filter === 'lfs' : filter.startsWith('git-crypt')) return undefined;
  // A file that was only moved has been committed by the user already.
  return !isEnvFile(file) && (await isCommittedIn(root, top, file)) ? undefined : risk;
}

const PACKAGES = /^(.*?\/)??(node_modules|bower_components|\.pnpm-store|vendor\/bundle|site-packages)(?=\/)/;
/** A virtual environment and Cargo's build folder can have any name, but each holds one of these. */
const PACKAGE_MARKS = ['pyvenv.cfg', '.rustc_info.json'];
const FIXTURES = /(^|\/)(_*fixtures?_*|testdata)\//;

/** The folder of installed packages that holds this file, if there is one. */
function packageFolderOf(top: string, file: string): string | undefined {
  const names = file.split('/').slice(0, -1);
  const folders = names.slice(0, 3).map((_, at) => names.slice(0, at + 1).join('/'));
  const marked = folders.find((folder) => PACKAGE_MARKS.some((mark) => existsSync(path.join(top, folder, mark))));
  const folder = marked ?? PACKAGES.exec(file)?.[0];
  return folder && !FIXTURES.test(folder) ? folder : undefined;
}

/** Git is asked once for each folder, however many thousands of files it has. */
const committedFolders = new WeakMap<Workplace, Map<string, boolean>>();

/** A project that commits its packages has the folder already. */
async function isInstalled(place: Workplace, file: string): Promise<boolean> {
  const folder = packageFolderOf(place.top, file);
  if (!folder) return false;
  const known = committedFolders.get(place) ?? new Map<string, boolean>();
  committedFolders.set(place, known);
  if (!known.has(folder)) known.set(folder, (await resolveAll(place.root, [`HEAD:${folder}`]))[0] !== undefined);
  return !known.get(folder);
}

/** Installed packages are named by their folder. */
const flag = (top: string, file: string, risk: Risk, committed: boolean): Flagged => ({
  file: (risk === 'packages' && packageFolderOf(top, file)) || file,
  risk,
  committed,
});

/** Why a changed path should stay out of the patch. Only a new file can be a secret or too large. */
export async function riskOf(place: Workplace, file: string, isNew: boolean): Promise<Risk | undefined> {
  const full = path.join(place.top, file);
  if (stampOf(place.top, file) === 'deleted' || !lstatSync(path.dirname(full)).isDirectory()) return undefined;
  if (isNew && (await isInstalled(place, file))) return 'packages';
  const stat = lstatSync(full);
  if (stat.isDirectory()) return existsSync(path.join(full, '.git')) ? repositoryRisk(place.top, file) : undefined;
  if (stat.isSymbolicLink()) return linkRisk(place, file);
  return isNew && stat.isFile() ? newFileRisk(place, file, stat.size) : undefined;
}

/** A name that is not UTF-8 reaches t2a with replacement characters, under which git finds no file. */
const isGarbled = (top: string, file: string): boolean => file.includes('\uFFFD') && !existsSync(path.join(top, file));

/** Stages what is not committed yet. Returns what it left out, apart from the files that were supplied. */
export async function stageWork(place: Workplace, mergeHead: string | undefined): Promise<Flagged[]> {
  const { top, supplied } = place;
  const flagged: Flagged[] = [];
  const [present, deleted, toUnstage]: [string[], string[], string[]] = [[], [], []];
  for (const { state, file } of await changedPaths(top)) {
    const wasSupplied = isSupplied(top, supplied, file);
    const isUnstaged = state[1] !== ' ';
    let risk = wasSupplied
      ? undefined
      : isUnstaged && isGarbled(top, file)
        ? 'name'
        : await riskOf(place, file, /[?A]/.test(state));
    // What a merge brings in is somebody else's file.
    if (risk && risk !== 'repository' && mergeHead && (await resolveAll(top, [`${mergeHead}:${file}`]))[0])
      risk = undefined;
    if (risk) flagged.push(flag(top, file, risk, false));
    if (!risk && !wasSupplied && isUnstaged) (DELETED.test(state) ? deleted : present).push(file);
    if ((risk || wasSupplied) && state !== '??') toUnstage.push(file);
  }
  await unstageFiles(top, 'HEAD', toUnstage);
  await stageFiles(top, present, deleted);
  return flagged;
}

/**
 * Looks at what the agent committed itself since `base`. A risky file there was committed on purpose, so it is only
 * flagged. Three kinds are taken out of the index: a link in place of an ignored folder, which would destroy the user's
 * folder; a nested repository, which would arrive empty; and what the setup wrote, which is not the agent's work.
 */
export async function screenCommitted(place: Workplace, base: string, head: string): Promise<Flagged[]> {
  const { top, supplied } = place;
  const flagged: Flagged[] = [];
  const toRestore = new Map<string, string[]>();
  const restore = (file: string, commit: string): void =>
    void toRestore.set(commit, [...(toRestore.get(commit) ?? []), file]);
  for (const { status, file } of await changesBetween(top, base, head)) {
    const supply = isSupplied(top, supplied, file) ? supplied[file] : undefined;
    if (typeof supply === 'object') restore(file, supply.commit ?? base);
    if (typeof supply === 'object' || status === 'D' || stampOf(top, file) === 'deleted') continue;
    const risk = (await riskOf(place, file, status === 'A')) ?? (status === 'A' ? supply : undefined);
    const isTakenOut = risk === 'ignored_link' || risk === 'repository';
    if (risk) flagged.push(flag(top, file, risk, !isTakenOut));
    if (isTakenOut) restore(file, base);
  }
  for (const [commit, files] of toRestore) await unstageFiles(top, commit, files);
  return flagged;
}

/** A package manager writes these anew from the manifest, so nothing of an earlier version is left in them. */
const LOCK_FILE = /([.-]lock(b|\.json|\.yaml)?|shrinkwrap\.json|go\.sum)$/;

/** The files of the patch that the setup wrote and the agent then changed. Only a person can tell the two parts apart. */
export async function mixedWithSetup({ top, supplied }: Workplace, base: string, tree: string): Promise<Flagged[]> {
  const edited = Object.keys(supplied).filter((file) => !LOCK_FILE.test(file) && !isSupplied(top, supplied, file));
  if (edited.length === 0) return [];
  return (await changesBetween(top, base, tree))
    .filter(({ status, file }) => status !== 'D' && edited.includes(file))
    .map(({ file }) => ({ file, risk: 'setup', committed: true }));
}

/** The files to which `to` adds conflict markers. A file that needs such lines sets `conflict-marker-size`. */
export async function filesWithMarkers(top: string, from: string, to: string): Promise<string[]> {
  const marked: string[] = [];
  // A heading's underline looks like the middle marker, so only the arrows count.
  for (const file of await filesChangingLines(top, from, to, '^(<{7,}|>{7,}) ')) {
    const size = Number(await attributeOf(top, file, 'conflict-marker-size')) || 7;
    const markersIn = async (commit: string): Promise<number> =>
      (await checkedOutBytes(top, commit, file))?.match(new RegExp(`^(<{${size}}|>{${size}}) `, 'gm'))?.length ?? 0;
    if ((await markersIn(to)) > (await markersIn(from))) marked.push(file);
  }
  return marked;
}
