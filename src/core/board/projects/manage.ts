import { T2aError } from '../../base/errors.ts';
import { optional, parseName, parseText } from '../../base/input/values.ts';
import { NOTHING_TO_SET } from '../../base/input/wording.ts';
import { LIMITS, type Page, type Project } from '../../base/model.ts';
import { plainLine } from '../../base/text/plain.ts';
import { backUpBeside } from '../../store/database/backup.ts';
import type { Sql } from '../../store/database/sql.ts';
import { recordEvent } from '../history/event-rows.ts';
import type { EventKind } from '../history/wording.ts';
import { countTasks } from '../queries/counts.ts';
import { type Paging, paged } from '../queries/paging.ts';
import type { Session } from '../session.ts';
import { selectTasks } from '../tasks/rows.ts';
import { read, refuseRunnersAgent, type Tx, write } from '../transaction.ts';
import { permit } from '../workflow/transition.ts';
import type { CallersRepository } from './callers-repository.ts';
import { maskOf } from './masking.ts';
import {
  currentProject,
  defaultProject,
  findProject,
  getProject,
  projectNamed,
  selectProjects,
  usualProject,
} from './scope.ts';
import { isTied, mayBeShared, projectsOfClone, projectsTiedTo, storeChoice, tieHere } from './ties.ts';
import * as say from './wording.ts';

export type ListedProject = Project & { task_count: number; is_default: boolean };

export function listProjects(session: Session, paging: Paging = {}): Page<ListedProject> {
  return read(session, ({ db }) => {
    const defaultId = defaultProject(db)?.id;
    const listed = (project: Project): ListedProject => ({
      ...project,
      task_count: countTasks(db, [project.id]),
      is_default: project.id === defaultId,
    });
    return paged(
      paging,
      (limit, offset) => selectProjects(db, 'ORDER BY id LIMIT ? OFFSET ?', limit, offset).map(listed),
      () => db.value<number>('SELECT count(*) FROM projects'),
    );
  });
}

function storeDefault(db: Sql, id: number): void {
  db.run("INSERT OR REPLACE INTO meta VALUES ('default_project', ?)", String(id));
}

function refuseTakenName(db: Sql, name: string): void {
  if (projectNamed(db, name)) throw new T2aError('EXISTS', say.projectExists(name));
}

/** The first project becomes the default. */
export function createProject(tx: Tx, name: string, description = ''): Project {
  const { db, now } = tx;
  refuseTakenName(db, name);
  const first = db.value('SELECT 1 FROM projects') === undefined;
  const project = getProject(db, db.insert('projects', { name, description, created_at: now, updated_at: now }));
  if (first) storeDefault(db, project.id);
  recordEvent(tx, 'project.add', { project_id: project.id }, { after: { ...project } });
  return project;
}

/** A board's first project is called `default`. A later one takes its repository's name, numbered if that is taken. */
function nameForNew(db: Sql, here: CallersRepository | undefined): string {
  if (!here || db.value('SELECT 1 FROM projects') === undefined) return 'default';
  const stem = plainLine(here.name, LIMITS.nameChars - 10).trim() || 'default';
  let name = stem;
  for (let number = 2; projectNamed(db, name); number++) name = `${stem}-${number}`;
  return name;
}

/**
 * Makes the project this repository's default, and ties it to the repository unless it belongs only to other
 * repositories.
 */
function chooseHere(db: Sql, here: CallersRepository, id: number): void {
  storeChoice(db, here, id);
  if (!isTied(db, id) || projectsTiedTo(db, here).includes(id) || projectsOfClone(db, here).includes(id))
    tieHere(db, id, here);
}

/**
 * The project that a new task goes into, which is created if the caller has none. If nobody named the project, it is
 * tied to the caller's repository, so that tasks from other repositories do not join it by accident.
 */
export function projectForAdding(tx: Tx, session: Session, named: string | undefined): Project {
  const { db } = tx;
  const here = session.repository;
  const project = currentProject(db, session, named) ?? createProject(tx, nameForNew(db, here));
  if (!here || session.project !== undefined) return project;
  // The board's form always passes the name of the project on screen, even when the person never chose that project.
  const isImplicit = named === undefined || (!isTied(db, project.id) && project.id === usualProject(db)?.id);
  if (isImplicit && !mayBeShared(db, project.id)) chooseHere(db, here, project.id);
  return project;
}

/** The project that the caller named for an import. It is created if it does not exist. */
export function projectForImporting(tx: Tx, named: string): Project {
  return findProject(tx.db, named) ?? createProject(tx, parseName(named, 'project name'));
}

export function addProject(session: Session, input: { name: string; description?: string | undefined }): Project {
  const name = parseName(input.name, 'project name');
  const description = parseText(maskOf(session).text(input.description ?? ''), 'description');
  return write(session, (tx) => createProject(tx, name, description));
}

function saveProject(tx: Tx, project: Project, changes: Partial<Project>, kind: EventKind): Project {
  const fields = (Object.keys(changes) as (keyof Project)[]).filter(
    (key) => (changes[key] ?? project[key]) !== project[key],
  );
  if (fields.length === 0) return project;
  const valuesOf = (source: Partial<Project>): Partial<Project> =>
    Object.fromEntries(fields.map((key) => [key, source[key]]));
  const saved = { ...project, ...valuesOf(changes), updated_at: tx.now };
  tx.db.run(
    'UPDATE projects SET name = ?, description = ?, review_required = ?, updated_at = ? WHERE id = ?',
    ...[saved.name, saved.description, Number(saved.review_required), saved.updated_at, saved.id],
  );
  recordEvent(tx, kind, { project_id: project.id }, { before: valuesOf(project), after: valuesOf(saved) });
  return saved;
}

export function renameProject(session: Session, input: { project: string; name: string }): Project {
  const name = parseName(input.name, 'project name');
  return write(session, (tx) => {
    const project = getProject(tx.db, input.project);
    if (name !== project.name) refuseTakenName(tx.db, name);
    return saveProject(tx, project, { name }, 'project.rename');
  });
}

export interface ProjectSettings {
  project: string;
  description?: string | undefined;
  reviewRequired?: boolean | undefined;
}

export function setProject(session: Session, input: ProjectSettings): Project {
  const description = optional(input.description, (text) => parseText(maskOf(session).text(text), 'description'));
  if (description === undefined && input.reviewRequired === undefined) throw new T2aError('USAGE', NOTHING_TO_SET);
  const changes = { description, review_required: input.reviewRequired };
  return write(session, (tx) => saveProject(tx, getProject(tx.db, input.project), changes, 'project.set'));
}

export function setDefaultProject(session: Session, input: { project: string }): Project {
  refuseRunnersAgent(session);
  return write(session, (tx) => {
    const project = getProject(tx.db, input.project);
    if (session.repository && !mayBeShared(tx.db, project.id)) chooseHere(tx.db, session.repository, project.id);
    const previous = defaultProject(tx.db)?.id ?? null;
    if (previous === project.id) return project;
    storeDefault(tx.db, project.id);
    const data = { before: { default_project: previous }, after: { default_project: project.id } };
    recordEvent(tx, 'project.set', { project_id: project.id }, data);
    return project;
  });
}

export interface RemoveProjectInput {
  project: string;
  confirmed: boolean;
  force?: boolean | undefined;
}

/** Deletes a project and its tasks for good, after a backup. Its events stay. */
export function removeProject(
  session: Session,
  input: RemoveProjectInput,
): { id: number; removedTasks: number; backup: string } {
  return write(session, (tx) => {
    const { db } = tx;
    const project = getProject(db, input.project);
    const { id } = project;
    const removedTasks = countTasks(db, [id]);
    if (!input.confirmed) throw new T2aError('CONFIRM_REQUIRED', say.confirmProject(project.name, removedTasks));
    const guarded = selectTasks(db, "WHERE t.project_id = ? AND (t.claim_id IS NOT NULL OR t.reserved_for <> '')", id);
    const forced = new Set(guarded.flatMap((task) => permit(tx, 'remove', task, { force: input.force }).forced));
    const backup = backUpBeside(session.store.path, 'project-remove', tx.now).path;

    const taskIds = `(SELECT id FROM tasks WHERE project_id = ${id} UNION ALL SELECT id FROM trash WHERE project_id = ${id})`;
    db.exec(`
      DELETE FROM task_deps WHERE task_id IN ${taskIds} OR depends_on_id IN ${taskIds};
      DELETE FROM trash_deps WHERE task_id IN ${taskIds} OR depends_on_id IN ${taskIds};
      DELETE FROM task_tracks WHERE task_id IN ${taskIds};
      DELETE FROM claims WHERE task_id IN ${taskIds};
      DELETE FROM runs WHERE task_id IN ${taskIds};
      DELETE FROM trash WHERE project_id = ${id};
      DELETE FROM tasks WHERE project_id = ${id};
      DELETE FROM task_counts WHERE project_id = ${id};
      DELETE FROM meta WHERE (key GLOB 'default_project*' AND value = '${id}') OR key = 'shared_project:${id}';
      DELETE FROM projects WHERE id = ${id};`);
    const data = { before: { ...project }, removedTasks, backup, ...(forced.size > 0 && { forced: [...forced] }) };
    recordEvent(tx, 'project.remove', { project_id: id }, data);
    return { id, removedTasks, backup };
  });
}
