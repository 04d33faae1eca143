/** What a lander reads from the board. */

import { T2aError } from '../../base/errors.ts';
import type { Task, TaskRef } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import { resolveScope } from '../projects/scope.ts';
import type { Session } from '../session.ts';
import { findTask, getTask, selectTasks } from '../tasks/rows.ts';
import { read } from '../transaction.ts';
import { blockersOf, dependentsWhere, inLandingOrder } from './foundations.ts';
import * as say from './wording.ts';

/** A task's handed-in work. */
export interface Work extends Pick<Task, 'id' | 'code' | 'title' | 'status' | 'created_at' | 'branch' | 'check_line'> {
  commit: string;
  /** The branch that its run started from, or "". */
  target: string;
  /** The machine that made the commit. */
  host: string;
}

export interface WorkAndBlockers extends Work {
  /** The nearest tasks that it builds on and that are unfinished, or whose work has not landed. */
  blockers: number[];
}

function workOf(db: Sql, task: Task | undefined): Work | null {
  if (!task?.pending_commit) return null;
  const { id, code, title, status, created_at, branch, check_line, pending_commit: commit } = task;
  const sql = "SELECT target, host FROM runs WHERE task_id = ? AND branch <> '' ORDER BY id DESC LIMIT 1";
  const run = db.get<Pick<Work, 'target' | 'host'>>(sql, id) ?? { target: '', host: '' };
  return { id, code, title, status, created_at, branch, check_line, commit, ...run };
}

/** The pending work of these tasks and of all that they build on, with each prerequisite before its dependents. */
export function withPrerequisites(db: Sql, ids: readonly number[]): Work[] {
  return inLandingOrder(db, ids).flatMap((id) => workOf(db, findTask(db, id)) ?? []);
}

/** The tasks of a project, or of all, that wait to land, oldest first. */
export function waitingTasks(db: Sql, projectId: number | undefined, select = selectTasks): Task[] {
  const scope = projectId === undefined ? [] : [projectId];
  const tail = `INDEXED BY tasks_pending WHERE ${scope.length ? 't.project_id = ? AND' : ''}
    t.pending_commit IS NOT NULL AND t.landing = 'waiting' ORDER BY t.done_at, t.id`;
  return select(db, tail, ...scope);
}

export function countWaiting(db: Sql, projectId: number): number {
  const sql = `SELECT count(*) FROM tasks INDEXED BY tasks_pending
    WHERE project_id = ? AND pending_commit IS NOT NULL AND landing = 'waiting'`;
  return db.value<number>(sql, projectId) ?? 0;
}

function pendingTasks(db: Sql, projectId: number | undefined): Task[] {
  const tail = `INDEXED BY tasks_pending WHERE t.pending_commit IS NOT NULL AND coalesce(t.project_id = ?, TRUE)
    AND t.status <> 'archive' ORDER BY t.done_at NULLS LAST, t.id`;
  return selectTasks(db, tail, projectId ?? null);
}

/** Changes whenever a task joins or leaves the queue. */
export function queueMark(session: Session, _input: object): string {
  const sql = `SELECT count(*) || ' ' || total(id + done_at % 1000000000) FROM tasks INDEXED BY tasks_pending
    WHERE project_id = ? AND pending_commit IS NOT NULL AND landing = 'waiting'`;
  return read(session, ({ db }) => db.value<string>(sql, resolveScope(db, session, {}).project?.id ?? null) ?? '');
}

export interface Queue {
  /** In the order of landing. It includes prerequisites and dependents that were not asked for, in case they were merged by hand. */
  work: Work[];
  asked: number[];
  /** Those of the given ids that had landed before. */
  landed: { id: number; commit: string }[];
  projectIds: number[];
}

/** With no ids, every waiting task of the project. `withReview` adds those in review, for a dry run. */
export function queue(session: Session, input: { ids: TaskRef[]; withReview: boolean }): Queue {
  return read(session, ({ db }) => {
    const wanted = (task: Task): boolean =>
      task.landing === 'waiting' || (input.withReview && task.pending_commit !== null && task.done_at === null);
    const named = input.ids.map((id) => getTask(db, id));
    const unfit = named.find((task) => !wanted(task) && task.landing !== 'landed');
    if (unfit) throw new T2aError('INVALID_STATUS', say.nothingToLand(unfit), { status: unfit.status });
    const projectIds = named.length
      ? [...new Set(named.map((task) => task.project_id))]
      : resolveScope(db, session, {}).projectIds;
    const asked = projectIds
      .flatMap((projectId) => pendingTasks(db, projectId))
      .filter((task) => wanted(task) && (named.length === 0 || named.some(({ id }) => id === task.id)))
      .map(({ id }) => id);
    const landed = named.flatMap(({ id, landing, landed_commit: commit }) =>
      landing === 'landed' && commit ? [{ id, commit }] : [],
    );
    const dependents = dependentsWhere(
      db,
      named.map(({ id }) => id),
      "landing = 'waiting'",
    );
    return { work: withPrerequisites(db, [...asked, ...dependents]), asked, landed, projectIds };
  });
}

/** One task's work as it stands now, or null if it has none pending. */
export function work(session: Session, input: { id: number }): WorkAndBlockers | null {
  return read(session, ({ db }) => {
    const found = workOf(db, findTask(db, input.id));
    return found && { ...found, blockers: blockersOf(db, found.id) };
  });
}

export interface Owner {
  commit: string;
  task_id: number;
  /** Where that work, or a later attempt that continued it, landed. */
  landed_commit: string | null;
}

/** Which of these commits were the end of some task's run. */
export function owners(session: Session, input: { commits: string[] }): Owner[] {
  const sql = `SELECT r.work_commit AS "commit", r.task_id, (
      SELECT landed_commit FROM runs WHERE task_id = r.task_id AND id >= r.id AND landed_commit IS NOT NULL ORDER BY id
    ) AS landed_commit FROM runs r WHERE r.work_commit = ? ORDER BY r.id LIMIT 1`;
  return read(session, ({ db }) => input.commits.flatMap((commit) => db.get<Owner>(sql, commit) ?? []));
}

/** Those of these branches whose tasks have nothing more to land, each with the last of its commits that landed. */
export function finishedBranches(
  session: Session,
  input: { branches: string[] },
): { id: number; branch: string; commit: string | null }[] {
  const sql = `SELECT t.id, t.branch, r.work_commit AS "commit" FROM tasks t
    LEFT JOIN runs r ON r.id = (SELECT max(id) FROM runs WHERE task_id = t.id AND landed_commit IS NOT NULL)
    WHERE t.branch = ? AND t.done_at IS NOT NULL AND t.pending_commit IS NULL AND r.kept_at IS NULL`;
  return read(session, ({ db }) => input.branches.flatMap((branch) => db.all(sql, branch)));
}

export type Summary = Pick<Task, 'id' | 'code' | 'title' | 'result'>;

/** The tasks with these codes. A commit may also name a task of another board, which is left out. */
export function summaries(session: Session, input: { codes: string[] }): Summary[] {
  const sql = 'SELECT id, code, title, result FROM tasks WHERE code = ?';
  return read(session, ({ db }) => input.codes.flatMap((code) => db.all<Summary>(sql, code)));
}

export interface OldRun extends Pick<Task, 'code' | 'pending_commit'> {
  task_id: number;
  branch: string;
}

/** The latest run of each task whose commit is not known, because format 1 did not record it. */
export function oldRuns(session: Session, _input: object): OldRun[] {
  return read(session, ({ db }) =>
    db.all(`SELECT task_id, r.branch, code, pending_commit, max(r.id) FROM runs r LEFT JOIN tasks t ON t.id = task_id
      WHERE work_commit IS NULL GROUP BY task_id`),
  );
}

export interface Landings extends Pick<Task, 'id' | 'code' | 'title' | 'project_id' | 'check_line'> {
  /** Newest first. A task that was reopened may have landed more than once. */
  runs: { target: string; base: string; work_commit: string | null; landed_commit: string }[];
}

/** What reverting a task must undo. */
export function landings(session: Session, input: { id: TaskRef }): Landings {
  return read(session, ({ db }) => {
    const task = getTask(db, input.id);
    const { id, code, title, project_id, check_line, status } = task;
    const runs = db.all<Landings['runs'][number]>(
      `SELECT target, base, work_commit, landed_commit FROM runs
       WHERE task_id = ? AND landed_commit IS NOT NULL AND revert_commit IS NULL ORDER BY id DESC`,
      id,
    );
    if (task.landing !== 'landed' || runs.length === 0)
      throw new T2aError('INVALID_STATUS', say.notLanded(task), { status });
    return { id, code, title, project_id, check_line, runs };
  });
}
