/** Adding a task. */

import { parseKey, parseStatus } from '../../base/input/values.ts';
import type { Project, Task, TaskRef } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import { recordEvent } from '../history/event-rows.ts';
import { projectForAdding } from '../projects/manage.ts';
import { maskOf } from '../projects/masking.ts';
import { getProject } from '../projects/scope.ts';
import { cycleFinder } from '../relations/dependencies/cycles.ts';
import { insertEdge, refuseCycle } from '../relations/dependencies/edges.ts';
import { checkEpicStatus } from '../relations/subtasks/epic-rules.ts';
import { asChildOf, getParent, type Parent } from '../relations/subtasks/parents.ts';
import { asAddedBy } from '../runs/confinement.ts';
import type { Session } from '../session.ts';
import { type Tx, write } from '../transaction.ts';
import { wakesAtOf } from './dates/deferral.ts';
import { type FieldInput, parseFields, resolveFields, withDefaults } from './fields.ts';
import { freshCode } from './identifiers.ts';
import { lastPosition } from './positions.ts';
import { getTask, getTaskId, selectTasks, toColumns } from './rows.ts';

export interface NewTaskInput extends FieldInput {
  status?: string | undefined;
  /** An idempotency key, unique across projects. */
  key?: string | undefined;
}

export type NewTask = Pick<Task, 'title' | 'content' | 'status' | 'priority' | 'external_key' | 'labels'> &
  Partial<Task>;

export function parseNewTask(input: NewTaskInput): NewTask {
  const task = {
    ...(parseFields(withDefaults(input)) as NewTask),
    status: parseStatus(input.status ?? 'todo'),
    external_key: input.key?.trim() ? parseKey(input.key) : null,
  };
  checkEpicStatus(task);
  return task;
}

export function taskWithKey(db: Sql, key: string | null): Task | undefined {
  return key === null ? undefined : selectTasks(db, 'WHERE t.external_key = ?', key)[0];
}

/** Adds the task at the end of its project, with its event, and returns its id. */
export function insertTask(tx: Tx, project_id: number, wanted: NewTask): number {
  const { db, now, ownRun } = tx;
  const task = ownRun ? asAddedBy(db, ownRun, wanted) : wanted;
  const after = {
    project_id,
    code: freshCode(db),
    position: lastPosition(db, project_id),
    created_at: now,
    updated_at: now,
    moved_at: now,
    ...(task.status === 'done' && { done_at: now, finished_by: tx.actor }),
    ...task,
  };
  const id = db.insert('tasks', toColumns({ ...after, wakes_at: wakesAtOf(tx, after) }));
  recordEvent(tx, 'task.add', { task_id: id, project_id }, { after });
  return id;
}

/** Makes a task added in this transaction wait on another. The caller has ruled out a cycle. */
export function linkNewTask(tx: Tx, project_id: number, task_id: number, depends_on_id: number): boolean {
  const added = insertEdge(tx.db, { task_id, depends_on_id }, tx.now);
  if (added) recordEvent(tx, 'task.dep.add', { task_id, project_id }, { depends_on_id });
  return added;
}

/**
 * The task that the caller has claimed. If there are several, one claimed from the same origin is preferred, and then
 * the latest.
 */
export function taskClaimedByCaller({ db, actor }: Tx, { origin }: Session): number | null {
  const sql = `SELECT id FROM tasks INDEXED BY tasks_by_status WHERE status = 'doing' AND assignee = ?
    ORDER BY claim_origin IS ? DESC, claimed_at DESC, id DESC LIMIT 1`;
  return db.value<number>(sql, actor, origin) ?? null;
}

/** A child goes into its parent's project, unless the caller names one. */
export function projectForChild(tx: Tx, session: Session, named: string | undefined, parent?: Parent): Project {
  return parent && named === undefined ? getProject(tx.db, parent.project_id) : projectForAdding(tx, session, named);
}

export interface AddInput extends NewTaskInput {
  project?: string | undefined;
  dependsOn?: TaskRef[] | undefined;
}

/** With a key that is already known, returns that task and adds nothing. */
export function addTask(session: Session, input: AddInput): Task & { existing?: true } {
  const task = parseNewTask(maskOf(session).data(input));
  return write(session, (tx) => {
    // A project that does not exist is an error even for a known key.
    if (input.project !== undefined) projectForAdding(tx, session, input.project);
    const existing = taskWithKey(tx.db, task.external_key);
    if (existing) return { ...existing, existing: true };
    const prerequisites = (input.dependsOn ?? []).map((ref) => getTaskId(tx.db, ref));
    const fields = resolveFields(tx, withDefaults(input));
    const parent = fields.parent_id ? getParent(tx.db, fields.parent_id) : undefined;
    const project = projectForChild(tx, session, input.project, parent);
    const id = insertTask(tx, project.id, {
      ...task,
      ...fields,
      ...(parent && asChildOf(tx.db, parent, project.id, input)),
      found_in: taskClaimedByCaller(tx, session),
    });
    const findCycle = cycleFinder(tx.db);
    for (const prerequisite of prerequisites) {
      // A new task can be in a cycle only through its parent, because nothing else waits on it yet.
      if (parent) refuseCycle(findCycle, { task_id: id, depends_on_id: prerequisite });
      linkNewTask(tx, project.id, id, prerequisite);
    }
    return getTask(tx.db, id);
  });
}
