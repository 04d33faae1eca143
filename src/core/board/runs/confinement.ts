/**
 * A runner's agent acts on its own task only. Every change to the board records an event, and `recordEvent` asks here
 * first. So whatever is not listed here is refused, through every face. This guards against mistakes, and is not
 * authentication.
 */

import { T2aError } from '../../base/errors.ts';
import { type EventData, SYSTEM } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import type { InheritedClaim } from '../../store/workspace/caller.ts';
import type { EventKind } from '../history/wording.ts';
import { selfAndAncestors } from '../relations/subtasks/family.ts';
import type { NewTask } from '../tasks/add.ts';
import type { Tx } from '../transaction.ts';
import * as say from './wording.ts';

/** The run that started the calling process. The caller stays confined to its task even after the run has ended. */
export interface OwnRun {
  task_id: number;
  worker: string;
  role: 'work' | 'review';
  started_at: number;
  /** 1 while its claim is running, or has lapsed with nobody taking over. */
  holds: number;
}

/**
 * The run that confines the caller, if any. A claim with no lease belongs to a person, who is not confined. An agent is
 * not confined on a board other than its runner's either.
 */
export function ownRun(db: Sql, inherited: InheritedClaim | undefined): OwnRun | undefined {
  if (!inherited) return undefined;
  const sql = `SELECT r.task_id, r.worker, r.role, r.started_at, coalesce(c.ending, 'lapsed') = 'lapsed' AS holds
    FROM runs r JOIN claims c ON c.task_id = r.task_id AND c.id = r.claim_id
    WHERE r.task_id = ? AND r.claim_id = ? AND c.lease_ms IS NOT NULL ORDER BY r.id DESC`;
  return db.get<OwnRun>(sql, inherited.id, inherited.claim);
}

export const notAllowed = ({ task_id, role }: OwnRun): T2aError =>
  new T2aError('NOT_ALLOWED', say.ownTaskOnly(task_id, role === 'review'), { own_task: task_id });

/** Nothing of a plan reaches the board until a person has agreed to it. */
export function refusePlanner({ isPlanner }: { isPlanner?: boolean }): void {
  if (isPlanner) throw new T2aError('NOT_ALLOWED', say.PLANNER_ONLY_READS);
}

/** The fields that report on the work, and those that change whenever the claim's holder writes. */
const REPORTING_FIELDS = ['result', 'last_error', 'updated_at', 'revision', 'lease_until', 'active_at'];

const withoutTicks = (content: unknown): string => String(content).replace(/\[[xX]\]/g, '[ ]');

function onlyReports({ before = {}, after = {} }: EventData): boolean {
  const onlyTicks = withoutTicks(before.content) === withoutTicks(after.content);
  return Object.keys(after).every((field) => REPORTING_FIELDS.includes(field) || (field === 'content' && onlyTicks));
}

function mayDoToOwnTask({ role, holds }: OwnRun, kind: EventKind, data: EventData): boolean {
  // A message is an instruction to the task's next agent, and can restart this one.
  if (kind === 'task.log') return !data.message;
  if (!holds) return false;
  switch (kind) {
    case 'task.block':
    case 'task.fail':
    case 'task.release':
      return true;
    case 'task.heartbeat':
      return data.lease_ms !== null;
    // `done`, `submit` and a reviewer's answer arrive as `reported`, because only the runner finishes the task.
    case 'task.update':
      return data.reported !== undefined || (role === 'work' && onlyReports(data));
    case 'task.dep.add':
      return role === 'work';
    default:
      return false;
  }
}

function wasAddedBy(db: Sql, { task_id, started_at }: OwnRun, id: number | undefined): boolean {
  const sql = "SELECT 1 FROM tasks WHERE id = ? AND found_in = ? AND created_at >= ? AND status IN ('idea', 'todo')";
  return db.value(sql, id ?? null, task_id, started_at) !== undefined;
}

/** Throws if the caller is a runner's agent that may not make this change. */
export function checkChange(
  { db, actor, ownRun: run }: Tx,
  kind: EventKind,
  id: number | undefined,
  data: EventData,
): void {
  // Adding a task is allowed, because `asAddedBy` has already restricted it. So are t2a's own changes, such as ending a
  // lapsed claim or closing an epic.
  if (!run || kind === 'task.add' || actor === SYSTEM) return;
  const allowed =
    id === run.task_id ? mayDoToOwnTask(run, kind, data) : kind === 'task.dep.add' && wasAddedBy(db, run, id);
  if (!allowed) throw notAllowed(run);
}

/**
 * Whether the agent may split its task into subtasks that are ready at once. A task is split only once, and its parts
 * are not split again. Otherwise the splitting could go on for ever, in each new part or in a parent that runs again
 * after its parts.
 */
function maySplit(db: Sql, { task_id, started_at }: OwnRun): boolean {
  const origin = db.value<number>(
    'SELECT t.found_in FROM tasks t JOIN runs r ON r.task_id = t.found_in WHERE t.id = ?',
    task_id,
  );
  if (origin !== undefined && selfAndAncestors(db, task_id).includes(origin)) return false;
  const earlierPart = 'SELECT 1 FROM tasks WHERE parent_id = ? AND found_in = ? AND created_at < ?';
  return db.value(earlierPart, task_id, task_id, started_at) === undefined;
}

/** A task as a runner's agent may add it: an idea, unless it is a part of the agent's own task. */
export function asAddedBy(db: Sql, run: OwnRun, task: NewTask): NewTask {
  const idea: NewTask = { ...task, status: 'idea', found_in: run.task_id };
  const { parent_id } = task;
  if (!parent_id) return idea;
  // A parent waits on its children, so giving another task a child would change that task.
  const isOwn = parent_id === run.task_id;
  if (isOwn ? !run.holds || run.role === 'review' : !wasAddedBy(db, run, parent_id)) throw notAllowed(run);
  const parent = db.get<{ status: string; labels: string }>('SELECT status, labels FROM tasks WHERE id = ?', parent_id);
  const isReady = task.status !== 'idea' && (isOwn ? maySplit(db, run) : parent?.status === 'todo');
  // A subtask keeps its parent's labels, so that an agent cannot avoid `needs-review` by moving the work into a
  // subtask.
  const labels = [...new Set<string>([...JSON.parse(parent?.labels ?? '[]'), ...task.labels])];
  return { ...idea, labels, status: isReady ? 'todo' : 'idea' };
}
