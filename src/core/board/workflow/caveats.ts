/** Warnings that come with a call that succeeded. */

import type { Task } from '../../base/model.ts';
import { type Hint, joinHints } from '../../base/text/hint.ts';
import type { WrittenLogLine } from '../history/log.ts';
import { whyUnlanded } from '../queries/standing.ts';
import { leftTheQueue } from '../queries/wording.ts';
import { requestStaysOpen } from '../queue/wording.ts';
import { openDependents } from '../relations/dependencies/abandoned.ts';
import { leftWaiting } from '../relations/dependencies/wording.ts';
import { openTasksBelow } from '../relations/subtasks/family.ts';
import { childrenLifted, childrenMoved, childrenStayOpen, madeReady } from '../relations/subtasks/wording.ts';
import type { Session } from '../session.ts';
import { checklistProgress } from '../tasks/checklist.ts';
import type { Removed } from '../tasks/trash.ts';
import { peek } from '../transaction.ts';
import { wasOnlyRecorded } from './outcomes.ts';
import * as say from './wording.ts';

export const together = (one: Hint | undefined, other: Hint | undefined): Hint | undefined =>
  one && other ? joinHints(one, other) : (one ?? other);

export function removalCaveat({ id, kept_branch, pr_url, children, unblocked }: Removed): Hint | undefined {
  return together(
    together(
      kept_branch === undefined ? undefined : leftTheQueue(id, kept_branch),
      pr_url === undefined ? undefined : requestStaysOpen(pr_url),
    ),
    together(children && childrenLifted(children.ids, children.parent_id), unblocked && madeReady(unblocked)),
  );
}

/** Warns about what these tasks leave behind if they were just archived: open subtasks, and tasks that wait on them. */
export function archiveCaveat(session: Session, tasks: readonly Task[]): Hint | undefined {
  const archived = tasks.filter(({ status }) => status === 'archive');
  if (archived.length === 0) return undefined;
  return peek(session, ({ db }) => {
    const children = openTasksBelow(
      db,
      archived.map(({ id }) => id),
    );
    const stranded = new Set(archived.flatMap(({ id, done_at }) => (done_at === null ? openDependents(db, id) : [])));
    return together(
      children.length > 0 ? childrenStayOpen(children) : undefined,
      stranded.size > 0 ? leftWaiting([...stranded]) : undefined,
    );
  });
}

/** The warning for an update that named a project. */
export const projectCaveat = ({ id, progress }: Task): Hint | undefined => (progress ? childrenMoved(id) : undefined);

/** `sent` is the result that came with the call, which a repeated finish does not store. */
export function finishCaveat(task: Task, sent?: string): Hint | undefined {
  return together(resultCaveat(task, sent), whyUnlanded(task));
}

function resultCaveat(task: Task, sent: string | undefined): Hint | undefined {
  const { id, status, content, result } = task;
  if (wasOnlyRecorded(task)) return say.reportRecorded(id);
  if (status !== 'done' && status !== 'review') return undefined;
  if (sent && sent.toWellFormed() !== result) return say.resultNotStored(id);
  const { done = 0, total = 0 } = checklistProgress(content) ?? {};
  return done < total ? say.unticked(id, total - done, total) : undefined;
}

export function logCaveat({ task_id, claim_ended }: WrittenLogLine): Hint | undefined {
  if (claim_ended === undefined) return undefined;
  return claim_ended === 'lapsed' ? say.leaseLapsed(task_id) : say.claimGone(task_id);
}
