/** `.t2a.json` ties a repository, with all its worktrees, to a project. */
import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ancestors, isInside, leadsInside } from '../../base/system/paths.ts';
import { type Checkout, findCheckout, linkedWorktrees, usersFolder } from './checkout.ts';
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
  /** The saved settings, not yet checked: only the commands that use them refuse a wrong one. */
  run: unknown;
}

/** A cloned repository must not be able to make t2a use a file outside it, by `..` or by a link. */
export function localDatabase(file: string, base: string, relative: string): string {
  const database = path.resolve(base, relative);
  if (path.isAbsolute(relative) || !isInside(base, database) || !leadsInside(base, database)) {
    throw brokenSettings(file, OUTSIDE_CHECKOUT);
  }
  return database;
}

/**
 * The folder that `db` is relative to. An earlier t2a kept a bare repository's board in the worktree where `init` ran,
 * and such a board stays in use.
 */
export function databaseBase(checkout: Checkout, relative: string): string {
  const { root, main, isBare } = checkout;
  if (!isBare) return main;
  return [root, main, ...linkedWorktrees(checkout)].find((base) => existsSync(path.resolve(base, relative))) ?? main;
}

/**
 * Hides a newly created `.t2a` folder from git. `init` does that too, but a fresh clone has only `.t2a.json`, and its
 * folder is created by the first write.
 */
export function ignoreIfLocal(newFolder: string): void {
  if (path.basename(newFolder) === LOCAL_FOLDER && existsSync(path.join(newFolder, '..', PROJECT_FILE))) {
    writeFileSync(path.join(newFolder, '.gitignore'), '*\n');
  }
}

/**
 * Looks from the working folder up to its worktree's root, then in the main checkout, then further up. The copy in a
 * task's worktree is never read, because an agent may have changed it.
 */
export function findProjectFile(workingFolder: string): ProjectFile | undefined {
  const cwd = usersFolder(workingFolder);
  const checkout = findCheckout(cwd);
  const folders = ancestors(cwd);
  if (checkout) folders.splice(folders.indexOf(checkout.root) + 1, 0, checkout.main);
  for (const folder of folders) {
    const file = path.join(folder, PROJECT_FILE);
    const settings = readSettings(file);
    if (!settings) continue;
    const db = textSetting(settings, 'db', file);
    const inRepository = checkout && (folder === checkout.main || isInside(checkout.root, folder));
    return {
      path: file,
      project: textSetting(settings, 'project', file),
      db: db && localDatabase(file, inRepository ? databaseBase(checkout, db) : folder, db),
      run: settings.run,
    };
  }
  return undefined;
}
