/** Ties a repository, with all its worktrees, to a project. */
import { existsSync } from 'node:fs';
import path from 'node:path';
import { write } from '../db/transaction.ts';
import { parseName } from '../input/values.ts';
import { createProject } from '../projects/manage.ts';
import { projectNamed } from '../projects/scope.ts';
import { openSession } from '../session.ts';
import { type Chosen, variable } from './environment.ts';
import {
  type Checkout,
  findCheckout,
  findProjectFile,
  isInside,
  LOCAL_FOLDER,
  linkedWorktrees,
  localDatabase,
  PROJECT_FILE,
} from './project-file.ts';
import { applyEdits, changesOf, type FileChange, type FileEdit, plannedEdit, plannedFile } from './repository-file.ts';
import { readSettings, textSetting } from './settings-file.ts';
import { homeDatabase, type Workspace } from './workspace.ts';

export interface InitInput {
  name?: string | undefined;
  local?: boolean | undefined;
  caller: string;
}

export interface Initialised {
  project: string;
  db: string;
  files: FileChange[];
  /** Variables, and other worktrees' own files, that win over what was written and name something else. */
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

function planSettings(root: string, file: string, wanted: Record<string, string>): FileEdit {
  return plannedFile(root, file, () => {
    const settings = readSettings(file) ?? {};
    if (Object.entries(wanted).every(([key, value]) => settings[key] === value)) return undefined;
    return `${JSON.stringify({ ...settings, ...wanted }, null, 2)}\n`;
  });
}

/** t2a's own folder gets a .gitignore for everything in it. In a folder of the user's, only the database and its backups are ignored. */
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

function disagreeingWorktrees(main: string, wanted: Record<string, string>): string[] {
  const disagrees = (file: string): boolean => {
    try {
      const settings = readSettings(file);
      return settings !== undefined && ['project', 'db'].some((key) => settings[key] !== wanted[key]);
    } catch {
      return true;
    }
  };
  return linkedWorktrees(main)
    .map((root) => path.join(root, PROJECT_FILE))
    .filter(disagrees);
}

function ensureProject(workspace: Workspace, database: Chosen, name: string, caller: string): void {
  const session = openSession({ ...workspace, database }, { caller });
  try {
    write(session, (tx) => projectNamed(tx.db, name) ?? createProject(tx, name));
  } finally {
    session.store.close();
  }
}

export function initRepository(workspace: Workspace, input: InitInput): Initialised {
  const { cwd, env, database: inUse } = workspace;
  const checkout = findCheckout(cwd) ?? { root: cwd, main: cwd };
  const { main } = checkout;
  const targets = filesToWrite(cwd, checkout);
  const stored = (key: string): string | undefined =>
    targets.map(({ file }) => textSetting(readSettings(file) ?? {}, key, file)).find(Boolean);

  const project = parseName(input.name ?? stored('project') ?? (path.basename(main) || 'default'), 'project name');
  const db = stored('db') ?? (input.local ? `${LOCAL_FOLDER}/t2a.db` : undefined);
  const local = db && localDatabase(path.join(main, PROJECT_FILE), main, db);
  const named = inUse.source === '--db' || (!input.local && variable(env, 'DB') !== undefined);
  // A file further up may have chosen the database so far; the new one hides it.
  const database = named ? inUse : local ? { value: local, source: PROJECT_FILE } : homeDatabase(env);

  const wanted = { project, ...(db && { db }) };
  const ignoring = local ? [planIgnoring(main, local)] : [];
  const settings = targets.map(({ root, file }) => planSettings(root, file, wanted));
  ensureProject(workspace, database, project, input.caller);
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
      ...(coversRepository ? disagreeingWorktrees(main, wanted) : []),
    ],
    previous_db: moved && existsSync(inUse.value) ? inUse.value : null,
  };
}
