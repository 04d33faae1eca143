/** Runs any operation on one task over many: in one transaction, all or nothing, with one range to undo. */

import { isT2aError, T2aError } from '../../../base/errors.ts';
import { findStatus } from '../../../base/input/values.ts';
import type { Task } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { lastEventId } from '../../history/event-rows.ts';
import type { UndoRange } from '../../history/undo.ts';
import { INHERITED } from '../../queue/foundations.ts';
import type { Session } from '../../session.ts';
import { clearEndedDeferrals } from '../../tasks/dates/deferral.ts';
import { watchReady } from '../../tasks/ready.ts';
import { findTask, getTask } from '../../tasks/rows.ts';
import { type Joined, rehearse, type Tx, write } from '../../transaction.ts';
import { reclaimLapsed } from '../lapses.ts';
import { type Selection, selectIds } from './selection.ts';
import * as say from './wording.ts';

/**
 * Changes one task through the session that it is given. It may be run again for the same task, so it must have no
 * other side effects. `remaining` counts this task and those after it.
 */
export type Operation<Result> = (session: Session, id: number, remaining: number) => Result;

export interface BulkInput extends Selection {
  dryRun?: boolean | undefined;
  /** Needed for `where`, and for an operation that `removes` its task. */
  confirmed?: boolean | undefined;
  removes?: boolean;
  /** The status that the operation moves tasks to, if any. */
  status?: string | undefined;
  /** The order to try first, for an operation whose result depends on it. */
  order?: ((ids: number[]) => number[]) | undefined;
}

export interface TaskChange<Result> {
  /** The task after the whole change, or as it was when it was removed. */
  task: Task;
  result: Result;
  changed: boolean;
}

/**
 * The range of events of each task's operation, in the order that they ran, and the id of the whole change's last
 * event.
 */
export interface BulkRange {
  steps: UndoRange[];
  last: number;
}

export interface Bulk<Result> {
  /** One for each task, in the order selected. A dry run lists only the tasks that would change. */
  outcomes: TaskChange<Result>[];
  /** Tasks that were not selected and changed as a result, such as an epic that closed. */
  others: number[];
  /** The tasks that a removal made ready. */
  unblocked: number[];
  dryRun: boolean;
  removes: boolean;
  undoable: BulkRange | undefined;
}

interface Pass<Result> {
  results: Map<number, Result>;
  steps: UndoRange[];
}

interface Refused {
  refusal: T2aError;
  onRefusal: Joined['onRefusal'];
}

function runInOrder<Result>(
  tx: Tx,
  session: Session,
  ids: readonly number[],
  operation: Operation<Result>,
): Pass<Result> | Refused {
  const pass: Pass<Result> = { results: new Map(), steps: [] };
  let mark = lastEventId(tx.db);
  for (const id of ids) {
    const joined: Joined = { tx, wrote: false };
    try {
      pass.results.set(id, operation({ ...session, joined }, id, ids.length - pass.results.size));
    } catch (error) {
      // An operation validates its input before it writes. Such an error is about the input, so it does not name this
      // task.
      if (!isT2aError(error) || !joined.wrote) throw error;
      return { refusal: error.at(say.becauseOf(id), { task_id: id }), onRefusal: joined.onRefusal };
    }
    const last = lastEventId(tx.db);
    if (last > mark) pass.steps.push({ task_id: id, first: mark + 1, last });
    mark = last;
  }
  return pass;
}

/**
 * Finishing needs prerequisites and children to go first, while reopening or moving to another project needs the
 * reverse. So both orders are tried, as well as the order given. If all of them fail, the first refusal is thrown.
 */
function runInAnyOrder<Result>(
  tx: Tx,
  session: Session,
  ids: number[],
  { order, status = '' }: BulkInput,
  operation: Operation<Result>,
): Pass<Result> | Refused {
  const attempt = (ordered: number[]): Pass<Result> | Refused => {
    tx.db.run('SAVEPOINT attempt');
    const pass = runInOrder(tx, session, ordered, operation);
    if ('refusal' in pass) tx.db.run('ROLLBACK TO attempt');
    tx.db.run('RELEASE attempt');
    return pass;
  };
  const preferred = order && attempt(order(ids));
  if (preferred && 'results' in preferred) return preferred;
  // Archiving an epic's last open child would close the epic, which would wrongly unblock the tasks that wait on the
  // dropped work.
  const [usual, other] =
    findStatus(status) === 'archive' ? [dependentsFirst, prerequisitesFirst] : [prerequisitesFirst, dependentsFirst];
  const first = attempt(usual(tx.db, ids));
  if ('results' in first) return first;
  const asGiven = attempt(ids);
  if ('results' in asGiven) return asGiven;
  const last = attempt(other(tx.db, ids));
  return 'results' in last ? last : first;
}

const removedTask = ({ db }: Tx, id: number): Task | undefined =>
  JSON.parse(db.value<string>('SELECT task FROM trash WHERE id = ?', id) ?? 'null') ?? undefined;

function summary<Result>(
  tx: Tx,
  ids: number[],
  mark: number,
  pass: Pass<Result>,
  input: BulkInput,
): Omit<Bulk<Result>, 'unblocked'> {
  const { dryRun = false, removes = false } = input;
  const { db } = tx;
  const changed = new Set(db.column<number>('SELECT task_id FROM events NOT INDEXED WHERE id > ? AND task_id', mark));
  const outcomes = (dryRun ? ids.filter((id) => changed.has(id)) : ids).map((id) => ({
    task: findTask(db, id) ?? removedTask(tx, id) ?? getTask(db, id),
    result: pass.results.get(id) as Result,
    changed: changed.has(id),
  }));
  const others = [...changed].filter((id) => !pass.results.has(id));
  const undoable = dryRun || pass.steps.length === 0 ? undefined : { steps: pass.steps, last: lastEventId(db) };
  return { outcomes, others, dryRun, removes, undoable };
}

export function changeTasks<Result>(session: Session, input: BulkInput, operation: Operation<Result>): Bulk<Result> {
  const { dryRun = false, confirmed, removes, where } = input;
  let refused: Refused | undefined;
  const change = (tx: Tx): Bulk<Result> => {
    const ids = selectIds(tx, session, input);
    if ((removes || where !== undefined) && !confirmed && !dryRun) {
      throw new T2aError('CONFIRM_REQUIRED', say.confirm(ids), { count: ids.length });
    }
    const mark = lastEventId(tx.db);
    const newlyReady = removes ? watchReady(tx) : () => [];
    const pass = runInAnyOrder(tx, session, ids, input, operation);
    if ('results' in pass) return { unblocked: newlyReady(), ...summary(tx, ids, mark, pass, input) };
    refused = pass;
    throw pass.refusal;
  };
  if (!dryRun) return write(session, change, (tx, refusal) => refused?.onRefusal?.(tx, refusal));
  return rehearse(session, (tx) => {
    clearEndedDeferrals(tx);
    reclaimLapsed(tx);
    return change(tx);
  });
}

/**
 * SQL for all that a task waits on: its prerequisites, what it inherits from its parent, and its children. In the walk
 * below, a task's negated id stands for what its children inherit from it.
 */
const AWAITED = `${INHERITED} UNION ALL SELECT id FROM tasks WHERE parent_id = ?`;

/** Each task after all that it waits on. The walk keeps its own stack, so that a chain of any length is safe. */
function prerequisitesFirst(db: Sql, ids: readonly number[]): number[] {
  const selected = new Set(ids);
  const awaitedBy = (node: number): number[] => {
    if (node < 0) return db.column(INHERITED, -node, -node);
    // Among the tasks that are not selected, only an epic can change during the bulk change, by closing itself.
    const matters = selected.has(node) || db.value('SELECT epic FROM tasks WHERE id = ?', node);
    return matters ? db.column(AWAITED, node, node, node) : [];
  };
  const order: number[] = [];
  const seen = new Set<number>();
  const stack = [{ node: 0, awaited: ids, next: 0 }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const node = top.awaited[top.next++];
    if (node === undefined) {
      if (selected.has(top.node)) order.push(top.node);
      stack.pop();
    } else if (!seen.has(node)) {
      seen.add(node);
      stack.push({ node, awaited: awaitedBy(node), next: 0 });
    }
  }
  return order;
}

/** Each task before all that it waits on, and so a parent before its children. */
const dependentsFirst = (db: Sql, ids: readonly number[]): number[] =>
  prerequisitesFirst(db, ids.toReversed()).reverse();
