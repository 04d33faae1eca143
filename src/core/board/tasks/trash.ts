/**
 * The trash keeps a removed task and its edges. Its log and claims stay in their tables, since ids are never reused.
 */

import { T2aError } from '../../base/errors.ts';
import { parseTaskRef } from '../../base/input/values.ts';
import type { Edge, Task, TaskRef } from '../../base/model.ts';
import { recordEvent } from '../history/event-rows.ts';
import { isQueued } from '../queue/state.ts';
import { cycleFinder } from '../relations/dependencies/cycles.ts';
import { insertEdge } from '../relations/dependencies/edges.ts';
import { settleEpics } from '../relations/subtasks/epics.ts';
import { liftChildren, parentToRestore, takeBackChildren } from '../relations/subtasks/rearranging.ts';
import type { Session } from '../session.ts';
import { type Tx, write } from '../transaction.ts';
import { handedBack } from '../workflow/lapses.ts';
import { isClaimed } from '../workflow/rules.ts';
import { type Authority, permit, settleClaim, type TaskInput } from '../workflow/transition.ts';
import { taskWithKey } from './add.ts';
import { refreshDeferral } from './dates/deferral.ts';
import { watchReady } from './ready.ts';
import { getTask, isPurged, toColumns } from './rows.ts';
import * as say from './wording.ts';

const TOUCHING = 'WHERE task_id = ? OR depends_on_id = ?';

/** Returns the ids of its children, which now have its parent. */
export function remove(tx: Tx, task: Task, authority: Authority): number[] {
  const { db } = tx;
  const { id, project_id, code } = task;
  const allowed = permit(tx, 'remove', task, authority);
  settleClaim(tx, allowed);

  const children = liftChildren(tx, task);
  const kept = isClaimed(task) ? handedBack(task) : task;
  db.insert('trash', { id, project_id, code, removed_at: tx.now, task: JSON.stringify(kept) });
  db.run(`INSERT OR IGNORE INTO trash_deps SELECT * FROM task_deps ${TOUCHING}`, id, id);
  db.run(`DELETE FROM task_deps ${TOUCHING}`, id, id);
  db.run('DELETE FROM tasks WHERE id = ?', id);
  const { forced } = allowed;
  recordEvent(
    tx,
    'task.remove',
    { task_id: id, project_id },
    { before: { ...task }, ...(forced.length > 0 && { forced }), ...(children.length > 0 && { children }) },
  );
  return children;
}

export interface Removed {
  id: number;
  /** Only if the task waited to land: the branch that still has its work. */
  kept_branch?: string;
  /** Only if it has an open pull request, which t2a no longer follows. */
  pr_url?: string;
  /** Only if it had children: their ids, and the parent that they have now. */
  children?: { ids: number[]; parent_id: number | null };
  /** Only if removing this one task made others ready: their ids. */
  unblocked?: number[];
}

export function removeAndReport(tx: Tx, task: Task, authority: Authority): Removed {
  const ids = remove(tx, task, authority);
  return {
    id: task.id,
    ...(ids.length > 0 && { children: { ids, parent_id: task.parent_id } }),
    ...((isQueued(task) || task.landing === 'proposed') && task.branch && { kept_branch: task.branch }),
    ...(task.pull_request?.state === 'open' && task.pr_url && { pr_url: task.pr_url }),
  };
}

export function removeTask(session: Session, input: TaskInput & { confirmed: boolean }): Removed {
  return write(session, (tx) => {
    const task = getTask(tx.db, input.id);
    if (!input.confirmed) throw new T2aError('CONFIRM_REQUIRED', say.confirmTask(task));
    const newlyReady = watchReady(tx);
    const removed = removeAndReport(tx, task, input);
    const unblocked = newlyReady();
    return { ...removed, ...(unblocked.length > 0 && { unblocked }) };
  });
}

/**
 * Brings a task back with its links. A key that has since been reused, or a link that would close a loop, is dropped.
 */
export function restore(tx: Tx, key: TaskRef): Task {
  const { db } = tx;
  const saved = db.value<string>('SELECT task FROM trash WHERE id = ? OR code = ?', key, key);
  if (saved === undefined) {
    const { id, status } = getTask(db, key);
    throw new T2aError('INVALID_STATUS', say.notRemoved(id), { status });
  }
  const task: Task = { ...JSON.parse(saved), updated_at: tx.now };
  if (isPurged(db, task.id)) throw new T2aError('NOT_FOUND', say.taskPurged(task.id));
  if (taskWithKey(db, task.external_key)) task.external_key = null;
  const oldParent = task.parent_id ?? null;
  task.parent_id = parentToRestore(tx, task);
  db.run('DELETE FROM trash WHERE id = ?', task.id);
  db.insert('tasks', toColumns(task));
  refreshDeferral(tx, task);
  takeBackChildren(tx, task, oldParent);

  // An edge to a task that is still removed stays here until that one is restored too.
  const edges = db.all<Edge & { created_at: number }>(
    `DELETE FROM trash_deps WHERE (task_id = ? OR depends_on_id = ?)
       AND (SELECT count(*) FROM tasks WHERE id IN (task_id, depends_on_id)) = 2 RETURNING *`,
    ...[task.id, task.id],
  );
  const findCycle = cycleFinder(db);
  const restored = new Set(edges.filter((edge) => !findCycle(edge) && insertEdge(db, edge, edge.created_at)));
  const after = getTask(db, task.id);
  const data = {
    after: { ...after },
    edges: [...restored],
    dropped_edges: edges.filter((edge) => !restored.has(edge)),
  };
  recordEvent(tx, 'task.restore', { task_id: after.id, project_id: after.project_id }, data);
  settleEpics(tx);
  return getTask(db, task.id);
}

export function restoreTask(session: Session, input: { id: TaskRef }): Task {
  const key = parseTaskRef(input.id);
  return write(session, (tx) => restore(tx, key));
}
