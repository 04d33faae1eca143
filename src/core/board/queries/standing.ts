/** Describes the state of a task's work, for every face to show. */

import type { LogLine, Task } from '../../base/model.ts';
import { type Hint, joinHints } from '../../base/text/hint.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import { firstLine } from '../../base/text/plain.ts';
import { logDetail } from '../history/wording.ts';
import { landingStateOf, requestWaitOf } from '../queue/state.ts';
import { unaccepted } from '../queue/wording.ts';
import { openDoubts } from '../review/doubt-wording.ts';
import * as say from './wording.ts';

/**
 * Whether the task's result describes its current work. Once the work has been sent back or reopened, the result is
 * that of an earlier attempt.
 */
export const resultStands = ({ done_at, submitted_by }: Task): boolean => done_at !== null || submitted_by !== null;

/** The task's last error, or "" if a later attempt has succeeded. The error then remains only in the log. */
export const standingError = (task: Task): string => (resultStands(task) ? '' : task.last_error);

/** The task's open pull request, whom it waits for and its checks. Undefined if it has none. */
export function requestInShort(task: Task): Phrase | undefined {
  const wait = requestWaitOf(task);
  return wait && task.pull_request ? say.requestStands(task.pull_request, wait) : undefined;
}

/** `requestInShort` as a sentence, with the pull request's address and how to check on it again. */
export function whyOpen(task: Task): Hint | undefined {
  const stands = requestInShort(task);
  return stands && joinHints(say.requestOfTask(task.id, stands), say.followRequest(task));
}

/** The landing state in a few words, for a list or a card. Undefined if there is nothing to say. */
export function landingInShort(task: Task): Phrase | undefined {
  const state = landingStateOf(task);
  switch (state.kind) {
    case 'returned':
      return say.RETURNED[state.reason];
    case 'unchanged':
      // If a doubt already says that nothing changed, it is not said again here.
      return openDoubts(task).some(({ kind }) => kind === 'unchanged') ? undefined : say.UNCHANGED;
    case 'held':
      return say.heldBy(state.reason, state.detail);
    case 'waiting':
      return say.LANDING.waiting;
    case 'proposed':
    case 'landed':
      // A landed task has an open request while its revert is proposed.
      return requestInShort(task) ?? say.LANDING.landed;
    case 'archived_unlanded':
      return say.LANDING.never;
    default:
      return undefined;
  }
}

/** Where work in review stands with a reviewing agent, in a few words. */
export function reviewInShort({ status, agent_review }: Task): Phrase | undefined {
  if (!agent_review || status !== 'review') return undefined;
  return say.AGENT_REVIEW[agent_review.state];
}

/** What a reviewing agent found, under a heading that gives its name and its answer. Undefined until it has ended. */
export function reviewFindings({ agent_review: review }: Task): { title: Phrase; text: string } | undefined {
  if (!review?.by) return undefined;
  return { title: say.reviewedBy(review.by, say.AGENT_REVIEW[review.state]), text: review.findings.trim() || '-' };
}

/**
 * Why a finished task's branch has not landed, and the next step. While a lander is at work, it says what `landerDoes`
 * instead, so that nobody is told to start a second one.
 */
export function whyUnlanded(task: Task, landerDoes?: Phrase): Hint | undefined {
  const state = landingStateOf(task);
  switch (state.kind) {
    case 'waiting':
    case 'held':
      return joinHints(say.waitsToLand(task), landerDoes ? say.landerAtWork(landerDoes) : say.howToLand(task));
    case 'proposed':
      return whyOpen(task);
    case 'unchanged':
      return say.changedNothing(task);
    case 'archived_unlanded':
      return say.archivedUnlanded(task);
    case 'nothing_accepted':
      return unaccepted(state.branch);
    default:
      return undefined;
  }
}

/** Says which commit landed the task, and on which branch. The branch's name is read from the log. */
export function whereLanded({ landed_commit }: Task, log: readonly LogLine[]): Phrase | undefined {
  const landing = log.findLast(({ kind }) => kind === 'land');
  return landed_commit ? say.landedAs(landed_commit, landing && logDetail(landing).split(' ')[0]) : undefined;
}

/** The branch, its folder and its pull request, and what became of its work. */
export function landingInFull(
  task: Task,
  log: readonly LogLine[],
  folder: string | null,
  landerDoes: Phrase | undefined,
): Phrase[] {
  const { branch, pr_url } = task;
  const state = landingStateOf(task);
  return [
    branch && say.onBranch(branch),
    folder && say.inFolder(folder),
    pr_url && say.requestAt(pr_url),
    requestInShort(task),
    whereLanded(task, log),
    state.kind !== 'proposed' && whyUnlanded(task, landerDoes),
    state.kind === 'returned' && say.wasReturned(state.reason),
  ].flatMap((sentence) => sentence || []);
}

/** Why the last attempt failed, in one line. */
export const causeOfFailure = ({ last_error }: Task): string => firstLine(last_error, 500);

/**
 * The question of a blocked task. If failures blocked it, only their cause is returned, because a narrow card would
 * otherwise cut the cause off.
 */
export function questionInShort(task: Task): string {
  const cause = causeOfFailure(task);
  return cause && task.blocked_reason.endsWith(` ${cause}`) ? cause : task.blocked_reason;
}
