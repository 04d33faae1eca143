/** Which project a call is about. */

import { T2aError } from '../../base/errors.ts';
import { notTogether } from '../../base/input/wording.ts';
import type { Project } from '../../base/model.ts';
import { nearest } from '../../base/text/nearest.ts';
import type { Sql, SqlValue } from '../../store/database/sql.ts';
import type { Session } from '../session.ts';
import * as say from './wording.ts';

export interface ScopeInput {
  project?: string | undefined;
  allProjects?: boolean | undefined;
}

/** The projects that a read covers. */
export interface Scope {
  /** Null for all projects, and when there is none at all. */
  project: Project | null;
  projectIds: number[];
}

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

export function requiresReview(db: Sql, projectId: number): boolean {
  return db.value<number>('SELECT review_required FROM projects WHERE id = ?', projectId) === 1;
}

export function defaultProject(db: Sql): Project | undefined {
  return selectProjects(db, "WHERE id = (SELECT CAST(value AS INTEGER) FROM meta WHERE key = 'default_project')")[0];
}

/** The project named by the call, the environment or the stored default, or the only one. Undefined if there is none. */
export function currentProject(db: Sql, session: Session, named: string | undefined): Project | undefined {
  const name = named ?? session.project;
  if (name !== undefined) return getProject(db, name);
  const stored = defaultProject(db);
  if (stored) return stored;
  const [only, another] = selectProjects(db, 'LIMIT 2');
  if (another) throw new T2aError('USAGE', say.WHICH_PROJECT);
  return only;
}

export function resolveScope(db: Sql, session: Session, input: ScopeInput): Scope {
  if (input.allProjects) {
    if (input.project !== undefined) throw new T2aError('USAGE', notTogether(['--project', '--all-projects']));
    return { project: null, projectIds: db.column<number>('SELECT id FROM projects ORDER BY id') };
  }
  const project = currentProject(db, session, input.project) ?? null;
  return { project, projectIds: project ? [project.id] : [] };
}
