/** Where a task's work stands, for every face to show. */

import type { LogLine, Task } from '../../base/model.ts';
import { type Hint, joinHints } from '../../base/text/hint.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import { firstLine } from '../../base/text/plain.ts';
import { logDetail } from '../history/wording.ts';
import { unaccepted } from '../queue/wording.ts';
import * as say from './wording.ts';

/** Archived with accepted work that never landed. */
const isOffTheQueue = (task: Task): boolean => task.status === 'archive' && task.pending_commit !== null;

const isUnchanged = ({ status, unchanged_at, landing }: Task): boolean =>
  unchanged_at !== null && (status === 'review' || (status === 'done' && !landing));

/** False once the work has been sent back or reopened: the result is then that of an earlier attempt. */
export const resultStands = ({ done_at, submitted_by }: Task): boolean => done_at !== null || submitted_by !== null;

/** A few words for a list or a card. Nothing if landing does not concern the task. */
export function landingInShort(task: Task): Phrase | undefined {
  if (task.returned) return say.RETURNED[task.returned];
  if (isUnchanged(task)) return say.UNCHANGED;
  if (task.held_reason) return say.heldBy(task.held_reason, task.held_detail);
  return task.landing ? say.LANDING[task.landing] : isOffTheQueue(task) ? say.LANDING.never : undefined;
}

/** Why a finished task's branch has not landed, and the next step. */
export function whyUnlanded(task: Task): Hint | undefined {
  const { status, branch, landing } = task;
  if (landing === 'waiting') return joinHints(say.waitsToLand(task), say.howToLand(task));
  if (isUnchanged(task)) return say.changedNothing(task);
  if (isOffTheQueue(task)) return say.archivedUnlanded(task);
  return status === 'done' && branch && !landing ? unaccepted(branch) : undefined;
}

/** The branch, and what became of its work. The log says which branch it landed on. */
export function landingInFull(task: Task, log: readonly LogLine[]): Phrase[] {
  const { branch, landed_commit } = task;
  const landing = log.findLast(({ kind }) => kind === 'land');
  return [
    branch && say.onBranch(branch),
    landed_commit && say.landedAs(landed_commit, landing && logDetail(landing).split(' ')[0]),
    whyUnlanded(task),
    task.returned && say.wasReturned(task.returned),
  ].flatMap((sentence) => sentence || []);
}

/** Why the last attempt failed, in one line. */
export const causeOfFailure = ({ last_error }: Task): string => firstLine(last_error, 500);

/** What a blocked task asks. If its failures blocked it, this is their cause alone, which a narrow card would cut off. */
export function questionInShort(task: Task): string {
  const cause = causeOfFailure(task);
  return cause && task.blocked_reason.endsWith(` ${cause}`) ? cause : task.blocked_reason;
}
