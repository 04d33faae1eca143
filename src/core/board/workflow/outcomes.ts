/** How work on a task ends: done, submitted or failed. */

import { T2aError } from '../../base/errors.ts';
import { optional, parseSubject, parseText, parseWhole } from '../../base/input/values.ts';
import { type AgentReview, DEFAULT_MAX_ATTEMPTS, type Doubt, type Task, type TaskRef } from '../../base/model.ts';
import { plainLine } from '../../base/text/plain.ts';
import { recordEvent } from '../history/event-rows.ts';
import { addLogLine } from '../history/log-rows.ts';
import { isMessage, takeMessages, undelivered } from '../history/messages.ts';
import { parkedAfterFailures, unread } from '../history/wording.ts';
import { maskOf } from '../projects/masking.ts';
import { needsApproval } from '../projects/scope.ts';
import { freedBy } from '../relations/dependencies/edges.ts';
import { findRun, type Run, recordReport, reportOnRun, saveSubject, unsettledClaim } from '../runs/rows.ts';
import type { Session } from '../session.ts';
import { findRemoved, findTask, getTask, isPurged } from '../tasks/rows.ts';
import { NO_CLAIM } from '../tasks/save.ts';
import { type Tx, write } from '../transaction.ts';
import { handedBack } from './lapses.ts';
import { isClaimed } from './rules.ts';
import {
  type Authority,
  applyEffect,
  type Effect,
  logged,
  type Permit,
  permit,
  type TaskInput,
  transition,
} from './transition.ts';
import * as say from './wording.ts';

/** A task, with the ids of the tasks that its finishing left with nothing to wait on. */
export type Finished = Task & { unblocked: number[] };

/** Marks a task whose finish was only recorded. It is a symbol, so that the mark stays out of the task's JSON. */
const ONLY_RECORDED = Symbol('only recorded');

/** Whether the finish that returned this task only recorded a result, and left the task for its runner to finish. */
export const wasOnlyRecorded = (task: Task): boolean => ONLY_RECORDED in task;

export interface FinishInput extends TaskInput {
  result?: string | undefined;
  /** The subject of the commit that lands. */
  subject?: string | undefined;
}

export function withUnblocked(tx: Tx, before: Task, after: Task): Finished {
  const justFinished = before.done_at === null && after.done_at !== null;
  return { ...after, unblocked: justFinished ? freedBy(tx.db, after.id) : [] };
}

/** Whoever gives a claim's id acts for its owner, so the work is credited to the owner. */
const authorOf = (tx: Tx, { owner, task }: Permit): string => (owner ? (task.assignee ?? tx.actor) : tx.actor);

export function asDone(tx: Tx, allowed: Permit): Task {
  const { task } = allowed;
  const assignee = task.assignee ?? tx.actor;
  return { ...task, ...NO_CLAIM, status: 'done', assignee, done_at: tx.now, finished_by: authorOf(tx, allowed) };
}

/** What a runner adds to the work that it hands in. */
interface HandedIn {
  doubts?: Doubt[] | undefined;
  agent_review?: AgentReview | null;
}

function finishEffect(
  tx: Tx,
  allowed: Permit,
  result: string,
  remark: string,
  run: Run | undefined,
  { doubts = [], agent_review = null }: HandedIn,
): Effect {
  const { task, verb } = allowed;
  const work = run && {
    // A run can find that its task has landed already, as after a backup was restored.
    pending_commit: (!run.landed_commit && run.work_commit) || null,
    unchanged_at: run.branch && !run.work_commit ? tx.now : null,
    doubts,
  };
  const kept = { result: result || task.result, ...work, agent_review };
  const isDoubted = Boolean(tx.folders?.get(task.id)?.doubts.length);
  if (verb === 'done' && !isDoubted && (task.epic || !needsApproval(tx.db, task))) {
    return logged('done', remark, { ...asDone(tx, allowed), ...kept });
  }
  const submitted = { assignee: task.assignee ?? tx.actor, submitted_by: authorOf(tx, allowed) };
  const after: Task = { ...task, ...NO_CLAIM, ...kept, ...submitted, status: 'review' };
  return logged('submit', remark, after);
}

/**
 * Refuses to hand work in while its holder has an unread message. This does not apply to someone who forces another's
 * claimed task, since the message was not for them, or to someone who finishes an unclaimed task and wrote the message.
 */
function refuseIfUnread(tx: Tx, { task, owner }: Permit): void {
  if (!owner && isClaimed(task)) return;
  const messages = undelivered(tx.db, task.id).filter((line) => isMessage(line) && (owner || line.actor !== tx.actor));
  if (messages.length > 0) throw new T2aError('UNREAD', unread(task.id), { messages: takeMessages(tx, task.id) });
}

export function finish(
  tx: Tx,
  verb: 'done' | 'submit',
  stored: Task,
  authority: Authority & Pick<FinishInput, 'subject'> & { handedIn?: HandedIn },
  result: string,
  remark = result,
): Task {
  const claim = authority.claim ?? tx.claims?.get(stored.id) ?? unsettledClaim(tx.db, stored.id, tx.actor);
  const allowed = permit(tx, verb, stored, { ...authority, claim });
  const { owner, latest } = allowed;
  const byHand = tx.folders?.get(stored.id);
  const ownRun = owner && latest ? findRun(tx.db, stored.id, latest.id) : undefined;
  const run = byHand ? reportOnRun(tx.db, byHand.runId, result) : ownRun;
  const sameSubmission = verb === 'submit' && allowed.task.status === 'review' && (!result || result === stored.result);
  const changesNothing = allowed.repeat || sameSubmission;
  if (!changesNothing) refuseIfUnread(tx, allowed);
  if (authority.subject !== undefined && !allowed.repeat) saveSubject(tx.db, stored.id, run, authority.subject);
  // Only the runner that made a claim finishes its task, once the command has exited and the check has run.
  if (latest && run?.ended_at === null) {
    const recorded = { ...recordReport(tx, allowed, latest, result || remark), [ONLY_RECORDED]: true };
    return recorded;
  }
  return changesNothing
    ? stored
    : applyEffect(tx, allowed, finishEffect(tx, allowed, result, remark, run, byHand ?? authority.handedIn ?? {}));
}

/**
 * Keeps a reviewing agent's answer for its runner, which acts on it only once the agent has ended. Returns nothing for
 * any other caller. `force` is ignored, so that no answer gets round the runner.
 */
export function recordIfReviewer(
  tx: Tx,
  verb: 'approve' | 'reject' | 'block',
  stored: Task,
  authority: Authority,
  reason: string,
): Task | undefined {
  const claim = authority.claim ?? tx.claims?.get(stored.id) ?? unsettledClaim(tx.db, stored.id, tx.actor);
  const run = claim === undefined ? undefined : findRun(tx.db, stored.id, claim);
  if (run?.role !== 'review' || run.ended_at !== null) return undefined;
  const allowed = permit(tx, verb, stored, { claim });
  if (allowed.repeat || !allowed.latest) return stored;
  if (verb !== 'approve' && !reason.trim()) throw new T2aError('USAGE', say.reviewNeedsReason(verb, stored.id));
  const recorded = { ...recordReport(tx, allowed, allowed.latest, reason), [ONLY_RECORDED]: true };
  return recorded;
}

/**
 * Saves the result of a refused finish in the task's log, so that no work is lost. This applies even to a removed task,
 * until it is purged.
 */
export function keepRefusedResult(tx: Tx, id: TaskRef, result: string): void {
  const task = result ? (findTask(tx.db, id) ?? findRemoved(tx.db, id)) : undefined;
  if (!task || isPurged(tx.db, task.id)) return;
  const line = addLogLine(tx, task.id, 'refused', result);
  const subject = { task_id: task.id, project_id: task.project_id };
  recordEvent(tx, 'task.log', subject, { note: plainLine(line.content, 200), track_id: line.id });
}

/**
 * Writes what must be kept when a finish is refused: its result, and the delivery of the messages that an `UNREAD`
 * error carries.
 */
export function afterRefusedFinish(tx: Tx, refusal: T2aError, id: TaskRef, result: string): void {
  if (refusal.code === 'UNREAD') takeMessages(tx, getTask(tx.db, id).id);
  keepRefusedResult(tx, id, result);
}

function finishTask(session: Session, verb: 'done' | 'submit', input: FinishInput): Finished {
  const mask = maskOf(session);
  const result = parseText(mask.text(input.result ?? ''), 'result');
  const subject = optional(mask.data(input.subject), parseSubject);
  return write(
    session,
    (tx) => {
      const task = getTask(tx.db, input.id);
      return withUnblocked(tx, task, finish(tx, verb, task, { ...input, subject }, result));
    },
    (tx, refusal) => afterRefusedFinish(tx, refusal, input.id, result),
  );
}

/** Finishes the task, or submits it where its project requires review. */
export function doneTask(session: Session, input: FinishInput): Finished {
  return finishTask(session, 'done', input);
}

export function submitTask(session: Session, input: FinishInput): Task {
  const { unblocked: _none, ...task } = finishTask(session, 'submit', input);
  return task;
}

export interface FailInput extends TaskInput {
  error?: string | undefined;
  /** The number of attempts at which the task is blocked instead of offered again. */
  max?: number | string | undefined;
  retry?: boolean | undefined;
}

export function fail(tx: Tx, stored: Task, authority: Authority, error: string, max: number): Task {
  return transition(tx, 'fail', stored, authority, (task) => {
    const attempts = task.attempts + 1;
    const back = { ...handedBack(task), attempts, last_error: error };
    const givesUp = back.status !== 'review' && attempts >= max;
    const after: Task = givesUp
      ? { ...back, status: 'blocked', assignee: task.assignee, blocked_reason: parkedAfterFailures(attempts, error) }
      : back;
    return logged('fail', error, after);
  });
}

export function failTask(session: Session, input: FailInput): Task {
  const error = parseText(maskOf(session).text(input.error ?? ''), 'error');
  const max = parseWhole(input.max ?? DEFAULT_MAX_ATTEMPTS, 'max', 1);
  return write(session, (tx) => fail(tx, getTask(tx.db, input.id), input, error, input.retry === false ? 1 : max));
}
