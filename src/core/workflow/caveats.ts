/** Warnings that come with a call that succeeded. */

import type { WrittenLogLine } from '../history/log.ts';
import type { Task } from '../model.ts';
import { whyUnlanded } from '../queries/standing.ts';
import { leftTheQueue } from '../queries/wording.ts';
import { checklistProgress } from '../tasks/checklist.ts';
import type { Removed } from '../tasks/trash.ts';
import { type Hint, joinHints } from '../text/hint.ts';
import { wasOnlyRecorded } from './outcomes.ts';
import * as say from './wording.ts';

export function removalCaveat({ id, kept_branch }: Removed): Hint | undefined {
  return kept_branch === undefined ? undefined : leftTheQueue(id, kept_branch);
}

/** `sent` is the result that came with the call, which a repeated finish does not store. */
export function finishCaveat(task: Task, sent?: string): Hint | undefined {
  const [result, landing] = [resultCaveat(task, sent), whyUnlanded(task)];
  return result && landing ? joinHints(result, landing) : (result ?? landing);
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
