/** Whether a task's work would merge, were it approved now. */

import { asT2aError } from '../../base/errors.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import { waitingTasks } from '../../board/queue/queue.ts';
import { whyHeld } from '../../board/queue/wording.ts';
import type { Submission } from '../../board/review/submission.ts';
import { runnerCall } from '../../board/runs/calls.ts';
import type { Session } from '../../board/session.ts';
import { getTask } from '../../board/tasks/rows.ts';
import { peek } from '../../board/transaction.ts';
import type { Ask } from '../client.ts';
import { previewLanding } from '../landing/preview.ts';
import { openRepository } from '../worktrees/repository.ts';

export type MergeOutlook =
  | { state: 'clean' }
  /** `with` has the tasks on the other side, landed or waiting to. It is empty if the other change is nobody's task. */
  | { state: 'conflict'; files: string[]; with: number[] }
  | { state: 'unknown'; why: Phrase };

/** The most waiting tasks that are taken into account, since each costs several runs of git. */
const MOST_AHEAD = 30;

/** The tasks that wait to land before this one would. */
function queueAhead(session: Session, id: number): number[] {
  const waiting = peek(session, ({ db }) => waitingTasks(db, getTask(db, id).project_id)).map((task) => task.id);
  return (waiting.includes(id) ? waiting.slice(0, waiting.indexOf(id)) : waiting).slice(0, MOST_AHEAD);
}

/** Nothing if no work is handed in. It changes no task, ref or checkout, and gives up early once `signal` is aborted. */
export async function mergeOutlook(
  session: Session,
  { taskId, commit, attempt }: Submission,
  signal?: AbortSignal,
): Promise<MergeOutlook | undefined> {
  if (!commit || !attempt?.repository) return undefined;
  const ask: Ask = async (name, input) => {
    signal?.throwIfAborted();
    return runnerCall(session, name, input);
  };
  try {
    const ids = [...queueAhead(session, taskId), taskId];
    const { returned, held } = await previewLanding(
      { repository: await openRepository(attempt.repository), ask },
      ids,
      { into: undefined },
    );
    const conflict = returned.find(({ id }) => id === taskId);
    if (conflict) return { state: 'conflict', files: conflict.files, with: conflict.with };
    const hold = held.find(({ id }) => id === taskId);
    return hold ? { state: 'unknown', why: whyHeld(hold.reason, hold.detail) } : { state: 'clean' };
  } catch (error) {
    return { state: 'unknown', why: asT2aError(error).wording.message };
  }
}
