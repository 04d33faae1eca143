/** What a lander reads from the board. */

import { T2aError } from '../../base/errors.ts';
import type { LogKind, Status, Task, TaskRef } from '../../base/model.ts';
import { cutAt } from '../../base/text/plain.ts';
import type { Sql } from '../../store/database/sql.ts';
import { resolveScope } from '../projects/scope.ts';
import type { Session } from '../session.ts';
import { findTask, getTask, selectTasks } from '../tasks/rows.ts';
import { read } from '../transaction.ts';
import type { Foundation } from './foundations.ts';
import { blockersOf, dependentsWhere, inLandingOrder, nearestWork } from './foundations.ts';
import * as say from './wording.ts';

const MOST_BODY_CHARS = 4000;

/** A task's handed-in work: the patch from `base` to `commit`. */
export interface Work
  extends Pick<Task, 'id' | 'code' | 'title' | 'status' | 'created_at' | 'branch' | 'check_line' | 'held_reason'> {
  commit: string;
  base: string;
  /** The branch that its run started from, or "". */
  target: string;
  /** The machine and the checkout for which the commit was made. */
  host: string;
  repository: string;
  /**
   * The last commit of each of the task's runs. If git shows that the task landed from any other commit, the board has
   * lost its record of that run.
   */
  known: string[];
}

export interface WorkAndBlockers extends Work {
  /** The nearest tasks that it builds on and that are unfinished, or whose work has not landed. */
  blockers: number[];
  /** The nearest tasks that it builds on and that have landed. */
  landedBelow: LandedWork[];
  /** The message of the commit that will land. The subject is empty if the agent gave none. */
  subject: string;
  body: string;
  /** A reviewer has approved this very patch. */
  approved: boolean;
  /** The address of its pull request, if one is open. */
  openRequest: string | null;
  destination: Task['destination'];
}

export interface LandedWork extends Pick<Work, 'id' | 'code' | 'created_at' | 'base' | 'commit' | 'target'> {
  landed_commit: string;
}

export const knownCommitsOf = (db: Sql, id: number): string[] =>
  db.column("SELECT DISTINCT work_commit FROM runs WHERE task_id = ? AND work_commit <> ''", id);

export function landedWorkAmong(db: Sql, foundations: readonly Foundation[]): LandedWork[] {
  const sql = `SELECT t.id, code, created_at, base, coalesce(work_commit, '') AS "commit", target, r.landed_commit
    FROM tasks t JOIN runs r ON r.task_id = t.id AND r.landed_commit = t.landed_commit WHERE t.id = ? AND pending_commit IS NULL`;
  return foundations.flatMap(({ id }) => db.get<LandedWork>(sql, id) ?? []);
}

function workOf(db: Sql, task: Task | undefined): Work | null {
  if (!task?.pending_commit) return null;
  const { id, code, title, status, created_at, branch, check_line, held_reason, pending_commit: commit } = task;
  const sql = `SELECT base, target, host, repository FROM runs WHERE task_id = ? AND branch <> ''
    ORDER BY work_commit IS ? DESC, id DESC LIMIT 1`;
  const run = db.get<Pick<Work, 'base' | 'target' | 'host' | 'repository'>>(sql, id, commit);
  const place = run ?? { base: '', target: '', host: '', repository: '' };
  return {
    id,
    code,
    title,
    status,
    created_at,
    branch,
    check_line,
    held_reason,
    commit,
    ...place,
    known: knownCommitsOf(db, id),
  };
}

/** The latest value of a column among the task's runs since it last landed, or since it was reverted. */
function latestOf(db: Sql, id: number, column: 'subject' | 'commit_subject' | 'result'): string {
  const sql = `SELECT ${column} FROM runs WHERE task_id = ? AND ${column} <> '' AND id > coalesce(
    (SELECT max(id) FROM runs WHERE task_id = ? AND landed_commit IS NOT NULL AND revert_commit IS NULL), 0) ORDER BY id DESC`;
  return db.value<string>(sql, id, id) ?? '';
}

function descriptionOf(db: Sql, { id, result }: Task): Pick<WorkAndBlockers, 'subject' | 'body' | 'approved'> {
  const agentsWords = latestOf(db, id, 'result');
  const sql = "SELECT kind FROM task_tracks WHERE task_id = ? AND kind IN ('done', 'approve') ORDER BY id DESC";
  return {
    subject: latestOf(db, id, 'subject') || latestOf(db, id, 'commit_subject'),
    // The result may start with a note from t2a, which does not belong in the commit. If the result no longer ends with
    // the agent's words, a person has rewritten it, and it is used whole.
    body: cutAt(result.endsWith(agentsWords) ? agentsWords : result, MOST_BODY_CHARS),
    approved: db.value<LogKind>(sql, id) === 'approve',
  };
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

/**
 * The tasks of a project, or of all, that have an open pull request. That includes reverts, and tasks that were sent
 * back.
 */
export function requestedTasks(db: Sql, projectId: number | undefined, select = selectTasks): Task[] {
  const scope = projectId === undefined ? [] : [projectId];
  const tail = `INDEXED BY tasks_requested WHERE ${scope.length ? 't.project_id = ? AND' : ''}
    t.pull_request ->> 'state' = 'open' ORDER BY t.project_id, t.id`;
  return select(db, tail, ...scope);
}

function pendingTasks(db: Sql, projectId: number | undefined): Task[] {
  const tail = `INDEXED BY tasks_pending WHERE t.pending_commit IS NOT NULL AND coalesce(t.project_id = ?, TRUE)
    AND t.status <> 'archive' ORDER BY t.done_at NULLS LAST, t.id`;
  return selectTasks(db, tail, projectId ?? null);
}

/**
 * A task that the lander sent back over a conflict, and that has not landed since. It has the "turn" at the conflicting
 * files: other tasks that change them wait until it has landed.
 */
export interface ConflictTurn {
  id: number;
  files: string[];
  target: string;
  status: Status;
}

/**
 * A task loses its turn if it is blocked, or must itself wait for another task. Otherwise the tasks behind it could
 * wait for ever.
 */
function conflictTurnsIn(db: Sql): ConflictTurn[] {
  const sql = `SELECT t.id, t.status, r.target, r.conflict_files AS files FROM runs r INDEXED BY runs_in_conflict
    JOIN tasks t ON t.id = r.task_id WHERE r.conflict_files IS NOT NULL AND t.waits = 0
    AND (t.status IN ('todo', 'doing', 'review') OR t.landing = 'waiting') ORDER BY r.id`;
  return db
    .all<Omit<ConflictTurn, 'files'> & { files: string }>(sql)
    .filter(({ id }) => blockersOf(db, id).length === 0)
    .map((turn) => ({ ...turn, files: turn.files.split('\n') }));
}

export function conflictTurns(session: Session, _input: object): ConflictTurn[] {
  return read(session, ({ db }) => conflictTurnsIn(db));
}

/**
 * A value that a lander polls. It changes whenever a task joins or leaves the queue, and whenever a task loses its turn
 * at a conflict or goes to review during that turn.
 */
export function queueMark(session: Session, _input: object): string {
  const sql = `SELECT count(*) || ' ' || total(id + done_at % 1000000000) FROM tasks INDEXED BY tasks_pending
    WHERE project_id = ? AND pending_commit IS NOT NULL AND landing = 'waiting'`;
  return read(session, ({ db }) => {
    const turns = conflictTurnsIn(db).map(({ id, status }) => `${id}${status === 'review' ? 'r' : ''}`);
    return [db.value<string>(sql, resolveScope(db, session, {}).project?.id ?? null), ...turns].join(' ');
  });
}

export interface Queue {
  /**
   * In the order of landing. It includes prerequisites and dependents that were not asked for, in case they were merged
   * by hand.
   */
  work: Work[];
  asked: number[];
  /** The tasks among the given ids that have already landed. */
  landed: { id: number; commit: string }[];
  projectIds: number[];
}

/**
 * With no ids, every waiting task of the project. `withReview` adds those in review, for a dry run.
 * An id that does not wait to land is refused, unless the lander is reading the queue `again`, or the task is
 * proposed and the lander follows pull requests.
 */
export function queue(
  session: Session,
  input: { ids: TaskRef[]; withReview?: boolean; again?: boolean; pr?: boolean },
): Queue {
  return read(session, ({ db }) => {
    const wanted = (task: Task): boolean =>
      task.landing === 'waiting' ||
      (input.withReview === true && task.pending_commit !== null && task.done_at === null);
    const named = input.ids.flatMap((id) => (input.again ? (findTask(db, id) ?? []) : getTask(db, id)));
    const unfit = named.find(
      (task) => !wanted(task) && task.landing !== 'landed' && !(input.pr && task.pull_request?.state === 'open'),
    );
    if (unfit && !input.again) throw new T2aError('INVALID_STATUS', say.nothingToLand(unfit), { status: unfit.status });
    const projectIds = input.ids.length
      ? [...new Set(named.map((task) => task.project_id))]
      : resolveScope(db, session, {}).projectIds;
    const asked = projectIds
      .flatMap((projectId) => pendingTasks(db, projectId))
      .filter((task) => wanted(task) && (input.ids.length === 0 || named.some(({ id }) => id === task.id)))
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
    const task = findTask(db, input.id);
    const found = workOf(db, task);
    if (!task || !found) return null;
    const openRequest = task.pull_request?.state === 'open' ? task.pr_url : null;
    const landedBelow = landedWorkAmong(db, nearestWork(db, task.id));
    return {
      ...found,
      ...descriptionOf(db, task),
      blockers: blockersOf(db, task.id),
      landedBelow,
      openRequest,
      destination: task.destination,
    };
  });
}

/** Those of these commits that the board has recorded as a task's landing or revert. */
export function recordedCommits(session: Session, input: { commits: string[] }): string[] {
  const sql = `SELECT value FROM json_each(?) WHERE value IN (
    SELECT landed_commit FROM runs WHERE landed_commit IS NOT NULL UNION SELECT revert_commit FROM runs WHERE revert_commit IS NOT NULL)`;
  return read(session, ({ db }) => db.column<string>(sql, JSON.stringify(input.commits)));
}

export interface FinishedBranch {
  id: number;
  branch: string;
  commit: string | null;
}

/** Those of these branches whose tasks have nothing more to land, each with the last of its commits that landed. */
export function finishedBranches(session: Session, input: { branches: string[] }): FinishedBranch[] {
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

export interface OldRun {
  task_id: number;
  branch: string;
}

/** The latest run of each task whose commit is not known, because format 1 did not record it. */
export function oldRuns(session: Session, _input: object): OldRun[] {
  return read(session, ({ db }) =>
    db.all('SELECT task_id, branch, max(id) FROM runs WHERE work_commit IS NULL GROUP BY task_id'),
  );
}

export interface Landings extends Pick<Task, 'id' | 'code' | 'title' | 'project_id' | 'check_line' | 'pull_request'> {
  /** The landed tasks that build on it. */
  dependents: number[];
  /** Newest first. A task that was reopened may have landed more than once. */
  runs: { target: string; base: string; work_commit: string | null; landed_commit: string }[];
}

/** What reverting a task must undo. */
export function landings(session: Session, input: { id: TaskRef }): Landings {
  return read(session, ({ db }) => {
    const task = getTask(db, input.id);
    const { id, code, title, project_id, check_line, status, pull_request } = task;
    const runs = db.all<Landings['runs'][number]>(
      `SELECT target, base, work_commit, landed_commit FROM runs
       WHERE task_id = ? AND landed_commit IS NOT NULL AND revert_commit IS NULL ORDER BY id DESC`,
      id,
    );
    if (task.landing !== 'landed' || runs.length === 0)
      throw new T2aError('INVALID_STATUS', say.notLanded(task), { status });
    const dependents = dependentsWhere(db, [id], 'landed_commit IS NOT NULL');
    return { id, code, title, project_id, check_line, pull_request, dependents, runs };
  });
}
