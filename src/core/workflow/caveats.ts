/** Warnings that come with a call that succeeded. */

import type { WrittenLogLine } from '../history/log.ts';
import type { Task } from '../model.ts';
import { checklistProgress } from '../tasks/checklist.ts';
import type { Hint } from '../text/hint.ts';
import { wasOnlyRecorded } from './outcomes.ts';
import * as say from './wording.ts';

/** `sent` is the result that came with the call, which a repeated finish does not store. */
export function finishCaveat(task: Task, sent?: string): Hint | undefined {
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
