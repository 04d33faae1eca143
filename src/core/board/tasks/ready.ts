/** Which tasks anybody could claim now. */

import { settleEpics } from '../relations/subtasks/epics.ts';
import type { Tx } from '../transaction.ts';
import { IS_DEFERRED } from './dates/deferral.ts';

/** SQL for "the task `t` is ready". Its one parameter is the time. */
export const IS_READY = `t.status = 'todo' AND t.assignee IS NULL AND t.waiting = 0 AND NOT t.epic AND NOT ${IS_DEFERRED}`;

/**
 * Returns a function that lists the tasks that have become ready since this call. It reads the whole board, so call it
 * once.
 */
export function watchReady(tx: Tx): () => number[] {
  const ready = (): number[] => tx.db.column(`SELECT t.id FROM tasks t WHERE ${IS_READY}`, tx.now);
  const before = new Set(ready());
  return () => {
    settleEpics(tx);
    return ready()
      .filter((id) => !before.has(id))
      .sort((a, b) => a - b);
  };
}
