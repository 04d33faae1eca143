/** The trash keeps a removed task and its edges. Its log and claims stay in their tables, since ids are never reused. */

import { refreshDeferral } from '../dates/deferral.ts';
import { type Tx, write } from '../db/transaction.ts';
import { findCycle } from '../dependencies/cycles.ts';
import { insertEdge } from '../dependencies/edges.ts';
import { T2aError } from '../errors.ts';
import { recordEvent } from '../history/event-rows.ts';
import { parseTaskRef } from '../input/values.ts';
import type { Edge, Task, TaskRef } from '../model.ts';
import type { Session } from '../session.ts';
import { handedBack } from '../workflow/lapses.ts';
import { isClaimed } from '../workflow/rules.ts';
import { type Authority, permit, settleClaim, type TaskInput } from '../workflow/transition.ts';
import { taskWithKey } from './add.ts';
import { getTask, toColumns } from './rows.ts';
import * as say from './wording.ts';

const TOUCHING = 'WHERE task_id = ? OR depends_on_id = ?';

export function remove(tx: Tx, task: Task, authority: Authority): void {
  const { db } = tx;
  const { id, project_id, code } = task;
  const allowed = permit(tx, 'remove', task, authority);
  settleClaim(tx, allowed);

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
    { before: { ...task }, ...(forced.length > 0 && { forced }) },
  );
}

export interface Removed {
  id: number;
  /** Only if the task waited to land: the branch that still has its work. */
  kept_branch?: string;
}

export function removeTask(session: Session, input: TaskInput & { confirmed: boolean }): Removed {
  return write(session, (tx) => {
    const task = getTask(tx.db, input.id);
    if (!input.confirmed) throw new T2aError('CONFIRM_REQUIRED', say.confirmTask(task));
    remove(tx, task, input);
    return { id: task.id, ...(task.landing === 'waiting' && task.branch && { kept_branch: task.branch }) };
  });
}

/** Brings a task back with its edges. A key that has since been reused, or an edge that would close a cycle, is dropped. */
export function restore(tx: Tx, key: TaskRef): Task {
  const { db } = tx;
  const saved = db.value<string>('SELECT task FROM trash WHERE id = ? OR code = ?', key, key);
  if (saved === undefined) {
    const { id, status } = getTask(db, key);
    throw new T2aError('INVALID_STATUS', say.notRemoved(id), { status });
  }
  const task: Task = { ...JSON.parse(saved), updated_at: tx.now };
  if (taskWithKey(db, task.external_key)) task.external_key = null;
  db.run('DELETE FROM trash WHERE id = ?', task.id);
  db.insert('tasks', toColumns(task));
  refreshDeferral(tx, task);

  // An edge to a task that is still removed stays here until that one is restored too.
  const edges = db.all<Edge & { created_at: number }>(
    `DELETE FROM trash_deps WHERE (task_id = ? OR depends_on_id = ?)
       AND task_id IN (SELECT id FROM tasks) AND depends_on_id IN (SELECT id FROM tasks) RETURNING *`,
    ...[task.id, task.id],
  );
  const restored = edges.filter((edge) => !findCycle(db, edge) && insertEdge(db, edge, edge.created_at));
  const after = getTask(db, task.id);
  const data = {
    after: { ...after },
    edges: restored,
    dropped_edges: edges.filter((edge) => !restored.includes(edge)),
  };
  recordEvent(tx, 'task.restore', { task_id: after.id, project_id: after.project_id }, data);
  return after;
}

export function restoreTask(session: Session, input: { id: TaskRef }): Task {
  const key = parseTaskRef(input.id);
  return write(session, (tx) => restore(tx, key));
}
