/** Ties a repository, with all its worktrees, to a project. */
import { existsSync, realpathSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseName } from '../../base/input/values.ts';
import { isInside } from '../../base/system/paths.ts';
import { sharedCommit } from '../../git/sync.ts';
import { type Checkout, findCheckout, linkedWorktrees, usersFolder } from '../../store/workspace/checkout.ts';
import { type Chosen, variable } from '../../store/workspace/environment.ts';
import {
  databaseBase,
  findProjectFile,
  LOCAL_FOLDER,
  localDatabase,
  PROJECT_FILE,
} from '../../store/workspace/project-file.ts';
import {
  applyEdits,
  changesOf,
  type FileChange,
  type FileEdit,
  plannedEdit,
  plannedSettings,
} from '../../store/workspace/repository-file.ts';
import { readSettings, textSetting } from '../../store/workspace/settings-file.ts';
import { homeDatabase, type Workspace } from '../../store/workspace/workspace.ts';
import { openSession } from '../session.ts';
import { write } from '../transaction.ts';
import { repositoryName } from './callers-repository.ts';
import { createProject } from './manage.ts';
import { projectNamed } from './scope.ts';
import { tieHere } from './ties.ts';

export interface InitInput {
  name?: string | undefined;
  local?: boolean | undefined;
  caller: string;
}

export interface Initialised {
  project: string;
  db: string;
  files: FileChange[];
  /** The variables and other worktrees' project files that override the file just written with a different value. */
  overridden_by: string[];
  /** The database that was in use until now, whose tasks stay there. */
  previous_db: string | null;
}

/** The project files that apply in this folder, nearest first. A worktree's own copy would hide the main checkout's. */
function filesToWrite(cwd: string, { root, main }: Checkout): { root: string; file: string }[] {
  const shared = { root: main, file: path.join(main, PROJECT_FILE) };
  const nearest = findProjectFile(cwd)?.path;
  if (!nearest || nearest === shared.file || !isInside(root, nearest)) return [shared];
  return [{ root, file: nearest }, ...(path.dirname(nearest) === root ? [shared] : [])];
}

/**
 * t2a's own folder gets a .gitignore for everything in it. In a folder of the user's, only the database and its backups
 * are ignored.
 */
function planIgnoring(main: string, database: string): FileEdit {
  const folder = path.dirname(database);
  const name = path.basename(database).replace(/[*?[\\]/g, '\\$&');
  const patterns = folder === path.join(main, LOCAL_FOLDER) ? ['*'] : [`/${name}`, `/${name}-*`, '/backups/'];
  return plannedEdit(main, path.join(folder, '.gitignore'), (text, eol) => {
    const missing = patterns.filter((pattern) => !text.split(/\r?\n/).includes(pattern));
    if (missing.length === 0) return text;
    return `${text}${/[^\n]$/.test(text) ? eol : ''}${missing.join(eol)}${eol}`;
  });
}

function disagreeingWorktrees(checkout: Checkout, wanted: Record<string, string>): string[] {
  const disagrees = (file: string): boolean => {
    try {
      const settings = readSettings(file);
      return settings !== undefined && ['project', 'db'].some((key) => settings[key] !== wanted[key]);
    } catch {
      return true;
    }
  };
  return linkedWorktrees(checkout)
    .map((root) => path.join(root, PROJECT_FILE))
    .filter(disagrees);
}

function ensureProject(
  workspace: Workspace,
  database: Chosen,
  name: string,
  caller: string,
  { gitFolder }: Checkout,
): void {
  const session = openSession({ ...workspace, database }, { caller });
  try {
    write(session, (tx) => {
      const { id } = projectNamed(tx.db, name) ?? createProject(tx, name);
      if (!gitFolder) return;
      const place = { host: os.hostname(), path: realpathSync(gitFolder) };
      tieHere(tx.db, id, { ...place, knownCommit: () => sharedCommit(gitFolder) });
    });
  } finally {
    session.store.close();
  }
}

export function initRepository(workspace: Workspace, input: InitInput): Initialised {
  const { env, database: inUse } = workspace;
  const cwd = usersFolder(workspace.cwd);
  const checkout = findCheckout(cwd) ?? { root: cwd, main: cwd };
  const { main } = checkout;
  const targets = filesToWrite(cwd, checkout);
  const stored = (key: string): string | undefined =>
    targets.map(({ file }) => textSetting(readSettings(file) ?? {}, key, file)).find(Boolean);

  const folderName = repositoryName(checkout);
  const project = parseName(input.name ?? stored('project') ?? (folderName || 'default'), 'project name');
  const db = stored('db') ?? (input.local ? `${LOCAL_FOLDER}/t2a.db` : undefined);
  const base = db ? databaseBase(checkout, db) : main;
  const local = db && localDatabase(path.join(main, PROJECT_FILE), base, db);
  const named = inUse.source === '--db' || (!input.local && variable(env, 'DB') !== undefined);
  // A project file in a parent folder may have chosen the database until now. The new file takes precedence over it.
  const database = named ? inUse : local ? { value: local, source: PROJECT_FILE } : homeDatabase(env);

  const wanted = { project, ...(db && { db }) };
  const ignoring = local ? [planIgnoring(base, local)] : [];
  const settings = targets.map(({ root, file }) => plannedSettings(root, file, wanted));
  ensureProject(workspace, database, project, input.caller, checkout);
  applyEdits([...ignoring, ...settings]);

  const [dbVariable, projectVariable] = [variable(env, 'DB'), variable(env, 'PROJECT')];
  const moved = inUse.value !== database.value;
  const coversRepository = targets.some(({ file }) => path.dirname(file) === main);
  return {
    project,
    db: database.value,
    files: changesOf([...settings, ...ignoring]),
    overridden_by: [
      ...(dbVariable && local && inUse.value !== local ? [dbVariable.source] : []),
      ...(projectVariable && projectVariable.value !== project ? [projectVariable.source] : []),
      ...(coversRepository ? disagreeingWorktrees(checkout, wanted) : []),
    ],
    previous_db: moved && existsSync(inUse.value) ? inUse.value : null,
  };
}
