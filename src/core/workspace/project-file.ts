/** `.t2a.json` ties a repository, with all its worktrees, to a project. */
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { brokenSettings, readSettings, textSetting } from './settings-file.ts';
import { OUTSIDE_CHECKOUT } from './wording.ts';

export const PROJECT_FILE = '.t2a.json';

/** Where `init --local` keeps the database. */
export const LOCAL_FOLDER = '.t2a';

export interface ProjectFile {
  path: string;
  project: string | undefined;
  /** An absolute path. */
  db: string | undefined;
}

export interface Checkout {
  /** The root of the worktree that holds the folder. */
  root: string;
  /** The root of the main checkout, which all worktrees share. */
  main: string;
}

function ancestors(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** Reads git's own pointer files: starting `git` would cost more than the rest of a command. */
function mainCheckoutOf(root: string): string {
  const marker = path.join(root, '.git');
  try {
    if (statSync(marker).isDirectory()) return root;
    const gitFolder = path.resolve(root, readFileSync(marker, 'utf8').replace('gitdir:', '').trim());
    const common = path.resolve(gitFolder, readFileSync(path.join(gitFolder, 'commondir'), 'utf8').trim());
    return path.basename(common) === '.git' ? path.dirname(common) : root;
  } catch {
    // A submodule has no `commondir`, and is a main checkout of its own.
    return root;
  }
}

export function findCheckout(folder: string): Checkout | undefined {
  const root = ancestors(folder).find((candidate) => existsSync(path.join(candidate, '.git')));
  return root === undefined ? undefined : { root, main: mainCheckoutOf(root) };
}

/** The roots of the other worktrees that git has recorded for a main checkout. */
export function linkedWorktrees(main: string): string[] {
  const records = path.join(main, '.git', 'worktrees');
  return (existsSync(records) ? readdirSync(records) : [])
    .map((name) => path.join(records, name, 'gitdir'))
    .filter((pointer) => existsSync(pointer))
    .map((pointer) => path.resolve(pointer, '..', readFileSync(pointer, 'utf8').trim(), '..'));
}

export function isInside(folder: string, candidate: string): boolean {
  const relative = path.relative(folder, candidate);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** Whether `file` would lie in `folder` once every link on the way is followed. */
export function leadsInside(folder: string, file: string): boolean {
  try {
    const existing = ancestors(file).find((candidate) => lstatSync(candidate, { throwIfNoEntry: false })) ?? file;
    return isInside(realpathSync(folder), realpathSync(existing));
  } catch {
    // The link's target does not exist: the first write would create the file wherever it points.
    return false;
  }
}

/** A cloned repository must not be able to make t2a use a file outside it, by `..` or by a link. */
export function localDatabase(file: string, base: string, relative: string): string {
  const database = path.resolve(base, relative);
  if (path.isAbsolute(relative) || !isInside(base, database) || !leadsInside(base, database)) {
    throw brokenSettings(file, OUTSIDE_CHECKOUT);
  }
  return database;
}

/** A clone has `.t2a.json` without the folder that it names, so whoever creates that folder must hide it from git. */
export function ignoreIfLocal(newFolder: string): void {
  if (path.basename(newFolder) === LOCAL_FOLDER && existsSync(path.join(newFolder, '..', PROJECT_FILE))) {
    writeFileSync(path.join(newFolder, '.gitignore'), '*\n');
  }
}

/** Looks from the working folder up to its worktree's root, then in the main checkout, then further up. */
export function findProjectFile(cwd: string): ProjectFile | undefined {
  const checkout = findCheckout(cwd);
  const folders = ancestors(cwd);
  if (checkout) folders.splice(folders.indexOf(checkout.root) + 1, 0, checkout.main);
  for (const folder of folders) {
    const file = path.join(folder, PROJECT_FILE);
    const settings = readSettings(file);
    if (!settings) continue;
    const db = textSetting(settings, 'db', file);
    const base = checkout && isInside(checkout.root, folder) ? checkout.main : folder;
    return { path: file, project: textSetting(settings, 'project', file), db: db && localDatabase(file, base, db) };
  }
  return undefined;
}
