/** Which project a call is about. */

import { T2aError } from '../../base/errors.ts';
import { notTogether } from '../../base/input/wording.ts';
import { NEEDS_REVIEW_LABEL, type Project, type Task } from '../../base/model.ts';
import { nearest } from '../../base/text/nearest.ts';
import type { Sql, SqlValue } from '../../store/database/sql.ts';
import type { Session } from '../session.ts';
import type { CallersRepository } from './callers-repository.ts';
import { isTied, projectChosenIn, projectsOfClone, projectsTiedTo } from './ties.ts';
import * as say from './wording.ts';

export interface ScopeInput {
  project?: string | undefined;
  allProjects?: boolean | undefined;
}

/** The projects that a read covers. */
export interface Scope {
  /** Null for all projects, and when the caller has none yet. */
  project: Project | null;
  projectIds: number[];
  /**
   * What a query must filter by: undefined for the whole board, and an id that matches nothing if the caller has no
   * project.
   */
  onlyId: number | undefined;
}

const NO_PROJECT = 0;

export const scopeOfProject = (project: Project): Scope => ({ project, projectIds: [project.id], onlyId: project.id });

/** `tail` is whatever follows `FROM projects`. */
export function selectProjects(db: Sql, tail: string, ...params: SqlValue[]): Project[] {
  const rows = db.all<Omit<Project, 'review_required'> & { review_required: number }>(
    `SELECT * FROM projects ${tail}`,
    ...params,
  );
  return rows.map((row) => ({ ...row, review_required: row.review_required === 1 }));
}

export function projectNamesById(db: Sql): Map<number, string> {
  return new Map(selectProjects(db, '').map(({ id, name }) => [id, name]));
}

export function projectNamed(db: Sql, name: string): Project | undefined {
  return selectProjects(db, 'WHERE name = ?', name.trim())[0];
}

/** A number is an id. Text is a name or, failing that, an id. */
export function findProject(db: Sql, ref: string | number): Project | undefined {
  const named = typeof ref === 'string' ? projectNamed(db, ref) : undefined;
  if (named || !/^\d{1,15}$/.test(String(ref).trim())) return named;
  return selectProjects(db, 'WHERE id = ?', Number(ref))[0];
}

export function getProject(db: Sql, ref: string | number): Project {
  const project = findProject(db, ref);
  if (project) return project;
  const guess = nearest(String(ref), typeof ref === 'string' ? db.column<string>('SELECT name FROM projects') : []);
  throw new T2aError('NOT_FOUND', say.noSuchProject(String(ref), guess));
}

/** Whether finishing the task only submits it, because its project or its label asks for a review. */
export function needsApproval(db: Sql, { project_id, labels }: Task): boolean {
  const sql = 'SELECT review_required FROM projects WHERE id = ?';
  return labels.some((label) => label.toLowerCase() === NEEDS_REVIEW_LABEL) || db.value<number>(sql, project_id) === 1;
}

export function defaultProject(db: Sql): Project | undefined {
  return selectProjects(db, "WHERE id = (SELECT CAST(value AS INTEGER) FROM meta WHERE key = 'default_project')")[0];
}

/** The stored default, or the only project. */
export function usualProject(db: Sql): Project | undefined {
  const stored = defaultProject(db);
  if (stored) return stored;
  const [only, another] = selectProjects(db, 'LIMIT 2');
  return another ? undefined : only;
}

/**
 * The project to use in this repository. The board's default applies unless it belongs to another repository. Git is
 * asked whether this is a clone only if no project is tied to this repository.
 */
function projectIn(db: Sql, here: CallersRepository, usual: Project | undefined): Project | undefined {
  const tiedHere = projectsTiedTo(db, here);
  if (usual && (tiedHere.includes(usual.id) || !isTied(db, usual.id))) return usual;
  const chosen = projectChosenIn(db, here);
  if (chosen !== undefined) return getProject(db, chosen);
  const own = tiedHere.length > 0 ? tiedHere : projectsOfClone(db, here);
  if (usual && own.includes(usual.id)) return usual;
  const untied = 'SELECT 1 FROM projects WHERE id NOT IN (SELECT project_id FROM project_repositories)';
  const [only, another] = own;
  if (another || (!only && !usual && db.value(untied))) throw new T2aError('USAGE', say.WHICH_PROJECT);
  return only === undefined ? undefined : getProject(db, only);
}

/**
 * The project named by the call or the environment. Otherwise the stored default or the only one, unless that belongs
 * to another repository than the caller's. Undefined if there is none for this caller yet.
 */
export function currentProject(db: Sql, session: Session, named: string | undefined): Project | undefined {
  const name = named ?? session.project;
  if (name !== undefined) return getProject(db, name);
  const usual = usualProject(db);
  if (session.repository) return projectIn(db, session.repository, usual);
  if (!usual && db.value('SELECT 1 FROM projects')) throw new T2aError('USAGE', say.WHICH_PROJECT);
  return usual;
}

export function resolveScope(db: Sql, session: Session, input: ScopeInput): Scope {
  if (input.allProjects) {
    if (input.project !== undefined) throw new T2aError('USAGE', notTogether(['--project', '--all-projects']));
    return { project: null, projectIds: db.column<number>('SELECT id FROM projects ORDER BY id'), onlyId: undefined };
  }
  const project = currentProject(db, session, input.project);
  if (project) return scopeOfProject(project);
  return { project: null, projectIds: [], onlyId: db.value('SELECT 1 FROM projects') ? NO_PROJECT : undefined };
}
