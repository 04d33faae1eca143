/**
 * What a lander reads and writes about pull requests. Each call names its request, so a late or repeated one is
 * harmless.
 */

import type { PullRequest, ReturnReason, Task, TaskRef } from '../../base/model.ts';
import { addLogLine } from '../history/log-rows.ts';
import { resolveScope } from '../projects/scope.ts';
import type { Session } from '../session.ts';
import { findTask } from '../tasks/rows.ts';
import { changedFields, saveTask } from '../tasks/save.ts';
import { read, type Tx, write } from '../transaction.ts';
import { requestedTasks } from './queue.ts';
import { noteLanding, noteRevert, REOPENED, returnTask, saveLogged } from './records.ts';
import * as say from './wording.ts';

export type Requested = Task & { pr_url: string; pull_request: PullRequest };

interface RequestRef {
  id: number;
  url: string;
}

const hasOpenRequest = (task: Task | undefined): task is Requested =>
  task?.pull_request?.state === 'open' && task.pr_url !== null;

/** Those of these tasks that have an open request. With no ids, all of the project's. */
export function openRequests(session: Session, { ids }: { ids: TaskRef[] }): Requested[] {
  return read(session, ({ db }) => {
    const tasks = ids.length
      ? ids.map((id) => findTask(db, id))
      : resolveScope(db, session, {}).projectIds.flatMap((projectId) => requestedTasks(db, projectId));
    return tasks.filter(hasOpenRequest);
  });
}

export function wholeTask(session: Session, { id }: { id: number }): Task | null {
  return read(session, ({ db }) => findTask(db, id) ?? null);
}

export type Proposal = RequestRef & Pick<PullRequest, 'number' | 'branch' | 'into' | 'work' | 'revert_reason'>;

/**
 * Records a pull request. It already exists on GitHub, so it is recorded even if somebody reopened the task at the last
 * moment.
 */
export function recordProposal(session: Session, input: Proposal & { check?: string | undefined }): Task | null {
  const { id, url, check, ...proposal } = input;
  return write(session, (tx) => {
    const task = findTask(tx.db, id);
    if (!task) return null;
    const earlier = task.pr_url === url ? task.pull_request : null;
    const pull_request: PullRequest = {
      ...{ opened_at: tx.now, review: 'none', reviewers: [], delivered: [] },
      ...earlier,
      ...{ ...proposal, state: 'open', checks: 'unseen', failed_checks: [], auto_merge: false },
    };
    if (!earlier) addLogLine(tx, id, 'note', `Pull request: ${url}`);
    const after = { ...task, pr_url: url, pull_request, check_line: task.check_line ?? check?.toWellFormed() ?? null };
    return saveTask(tx, task, after, 'task.propose', { note: url });
  });
}

function ifOpen(
  session: Session,
  { id, url }: RequestRef,
  change: (tx: Tx, task: Requested) => Task | null,
): Task | null {
  return write(session, (tx) => {
    const task = findTask(tx.db, id);
    return hasOpenRequest(task) && task.pr_url === url ? change(tx, task) : null;
  });
}

const withRequest = (task: Requested, changes: Partial<PullRequest>): Requested => ({
  ...task,
  pull_request: { ...task.pull_request, ...changes },
});

export type RequestNews = Partial<
  Pick<PullRequest, 'checks' | 'failed_checks' | 'review' | 'reviewers' | 'auto_merge'>
>;

export function recordRequestNews(session: Session, input: RequestRef & { news: RequestNews }): Task | null {
  return ifOpen(session, input, (tx, task) => {
    const after = withRequest(task, input.news);
    return changedFields(task, after).length > 0 ? saveTask(tx, task, after, 'task.request') : task;
  });
}

export interface Feedback {
  reason: ReturnReason;
  /** What the agent is told. */
  error: string;
  /** One key for each comment, check or conflict in the feedback, so that none is given to the agent twice. */
  keys: string[];
  counted: boolean;
}

/**
 * Sends the task back with feedback. The feedback and its keys are stored in one transaction, so killing the lander
 * cannot lose it or deliver it twice.
 */
export function recordFeedback(session: Session, input: RequestRef & Feedback & { work: string }): Task | null {
  return ifOpen(session, input, (tx, task) => {
    const { delivered } = task.pull_request;
    const isNew = task.pending_commit === input.work && !input.keys.some((key) => delivered.includes(key));
    if (task.landing !== 'proposed' || !isNew) return null;
    return returnTask(tx, task, withRequest(task, { delivered: [...delivered, ...input.keys] }), input);
  });
}

/**
 * Records that a pull request was merged. If the lander had sent the task back and nobody has started on it, the task
 * becomes done, because whoever merged has overruled the feedback. A task that a person reopened, or that is being
 * worked on, keeps its status and will get another pull request.
 */
export function recordMerge(
  session: Session,
  input: RequestRef & { landed: string; into: string; keep: boolean },
): Task | null {
  return ifOpen(session, input, (tx, task) => {
    const { id, status, returned, pull_request } = task;
    const { work: commit, revert_reason: reason } = pull_request;
    const isOverruled = returned !== null && reason === null && (status === 'todo' || status === 'blocked');
    const done = { status: 'done', done_at: tx.now, finished_by: tx.actor, assignee: null } as const;
    const after = { ...withRequest(task, { state: 'merged' }), ...(isOverruled && done) };
    saveTask(tx, task, after, 'task.request', { note: 'merged' });
    if (reason === null) noteLanding(tx, { ...input, commit });
    else noteRevert(tx, { id, commit: input.landed, reason });
    return findTask(tx.db, id) ?? null;
  });
}

/**
 * Records that a pull request was closed without merging. Nothing is recorded yet while the task is being worked on or
 * reviewed, because that work would then open a new pull request that nobody asked for.
 */
export function recordClosing(session: Session, input: RequestRef): Task | null {
  return ifOpen(session, input, (tx, task) => {
    const { status, pending_commit, pull_request } = task;
    if (status === 'doing' || status === 'review') return null;
    const closed = withRequest(task, { state: 'closed' });
    const isUnderWay = status === 'todo' || (status === 'done' && pending_commit !== null);
    if (!isUnderWay || pull_request.revert_reason !== null)
      return saveTask(tx, task, closed, 'task.request', { note: 'closed' });
    const blocked_reason = say.closedUnmerged(input.url);
    const blocked: Task = { ...closed, ...REOPENED, status: 'blocked', returned: 'closed', blocked_reason };
    return saveLogged(tx, task, blocked, 'return', blocked_reason);
  });
}
