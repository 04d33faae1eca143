/** There is no daemon: whichever transaction first sees a lapsed lease takes the task back. */

import type { Sql } from '../db/sql.ts';
import type { Tx } from '../db/transaction.ts';
import { addLogLine } from '../history/log-rows.ts';
import { parkedAfterLapses } from '../history/wording.ts';
import { MAX_LAPSES, SYSTEM, type Task } from '../model.ts';
import { selectTasks } from '../tasks/rows.ts';
import { NO_ASSIGNEE, saveTask } from '../tasks/save.ts';
import { endClaim, latestClaim } from './claim-rows.ts';
import { isUnderReview } from './rules.ts';

/** When the next lease runs out, if any is running. */
export function nextLapse(db: Sql): number | undefined {
  return db.value<number>('SELECT lease_until FROM tasks WHERE lease_until IS NOT NULL ORDER BY lease_until LIMIT 1');
}

export function hasLapsed({ db, now }: Tx): boolean {
  return (nextLapse(db) ?? Number.POSITIVE_INFINITY) <= now;
}

export function lapsedTasks({ db, now }: Tx): Task[] {
  return selectTasks(db, 'WHERE t.lease_until <= ? ORDER BY t.lease_until', now);
}

/** Where a task goes when its claim ends unfinished: back to review if it came from there, else to todo. */
export function handedBack(task: Task): Task {
  return isUnderReview(task)
    ? { ...task, ...NO_ASSIGNEE, status: 'review', assignee: task.submitted_by }
    : { ...task, ...NO_ASSIGNEE, status: 'todo', submitted_by: null };
}

export function afterLapse(task: Task): Task {
  const back = { ...handedBack(task), lapses: task.lapses + 1 };
  if (back.status === 'review' || back.lapses < MAX_LAPSES) return back;
  return { ...back, status: 'blocked', blocked_reason: parkedAfterLapses(back.lapses) };
}

export function reclaimLapsed(tx: Tx): void {
  if (!hasLapsed(tx)) return;
  const system = { ...tx, actor: SYSTEM };
  for (const task of lapsedTasks(tx)) {
    const claim = latestClaim(tx.db, task.id);
    if (claim) endClaim(system, claim, 'lapsed', 'reclaim');
    addLogLine(system, task.id, 'lapse', task.assignee ?? '');
    saveTask(system, task, afterLapse(task), 'task.reclaim');
  }
}
