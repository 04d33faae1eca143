/** There is no daemon: whichever transaction first sees a lapsed lease takes the task back. */

import { MAX_LAPSES, SYSTEM, type Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import { cutoff } from '../../store/database/stalls.ts';
import { addLogLine } from '../history/log-rows.ts';
import { parkedAfterLapses } from '../history/wording.ts';
import { selectTasks } from '../tasks/rows.ts';
import { NO_ASSIGNEE, saveTask } from '../tasks/save.ts';
import type { Tx } from '../transaction.ts';
import { endClaim, latestClaim } from './claim-rows.ts';
import { isUnderReview } from './rules.ts';

function firstLeaseEnd(db: Sql): number | undefined {
  return db.value<number>('SELECT lease_until FROM tasks WHERE lease_until IS NOT NULL ORDER BY lease_until LIMIT 1');
}

/** When the next lease lapses, if any is running. */
export function nextLapse(db: Sql, now: number): number | undefined {
  const end = firstLeaseEnd(db);
  if (end === undefined) return undefined;
  const grace = db.stalls?.graceAt(now);
  return grace && end > grace.from ? Math.max(end, grace.until) : end;
}

export function hasLapsed(tx: Tx): boolean {
  const end = firstLeaseEnd(tx.db);
  // The first test saves nearly every call from reading the stall file on disk.
  return end !== undefined && end <= tx.now && end <= cutoff(tx);
}

export function lapsedTasks(tx: Tx): Task[] {
  return hasLapsed(tx) ? selectTasks(tx.db, 'WHERE t.lease_until <= ? ORDER BY t.lease_until', cutoff(tx)) : [];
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
  const system = { ...tx, actor: SYSTEM };
  for (const task of lapsedTasks(tx)) {
    const claim = latestClaim(tx.db, task.id);
    if (claim) endClaim(system, claim, 'lapsed', 'reclaim');
    addLogLine(system, task.id, 'lapse', task.assignee ?? '');
    saveTask(system, task, afterLapse(task), 'task.reclaim');
  }
}
