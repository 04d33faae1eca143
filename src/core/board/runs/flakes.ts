/** A flake is a check that failed, and then passed on the very same files. The audit log keeps them. */

import { recordEvent } from '../history/event-rows.ts';
import type { Session } from '../session.ts';
import { findTask } from '../tasks/rows.ts';
import { write } from '../transaction.ts';

export interface Flake {
  /** The task that was being checked or, for a batch, its last task. */
  task_id: number;
  /** Why it failed, in one line. */
  cause: string;
  /** How long the failed check took. */
  lost_ms: number;
}

export function recordFlake(session: Session, { task_id, cause, lost_ms }: Flake): null {
  return write(session, (tx) => {
    const project_id = findTask(tx.db, task_id)?.project_id;
    if (project_id !== undefined)
      recordEvent(tx, 'run.flake', { task_id, project_id }, { note: cause.toWellFormed(), lost_ms });
    return null;
  });
}
