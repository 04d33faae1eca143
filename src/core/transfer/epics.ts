/** An epic is done exactly when its children are, whatever its source says. */
import type { Tx } from '../db/transaction.ts';
import { getTask } from '../tasks/rows.ts';
import { saveTask } from '../tasks/save.ts';

function settle(tx: Tx, id: number): void {
  const task = getTask(tx.db, id);
  if (!task.epic || task.status === 'archive') return;
  const open = tx.db.value("SELECT sum(done_at IS NULL AND status <> 'archive') FROM tasks WHERE parent_id = ?", id);
  if (open === null || (open === 0) === (task.status === 'done')) return;
  const state = open ? ({ status: 'todo', done_at: null } as const) : ({ status: 'done', done_at: tx.now } as const);
  saveTask(tx, task, { ...task, ...state }, 'task.update');
  if (task.parent_id !== null) settle(tx, task.parent_id);
}

export function settleEpics(tx: Tx, ids: Iterable<number>): void {
  for (const id of ids) settle(tx, id);
}
