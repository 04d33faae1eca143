/** Where a task stands in landing, and how its landing columns follow its status. */
import type { HeldReason, PullRequest, ReturnReason, Task } from '../../base/model.ts';

/** A task is blocked for a person when the lander has sent it back this many times. */
export const MAX_RETURNS = 3;

export type LandingState =
  /** No work of this task is on its way to the target branch. */
  | { kind: 'none' }
  /** A commit has been handed in, and nobody has accepted it yet. */
  | { kind: 'in_review'; commit: string }
  /** The agent handed the task in without changing any file. */
  | { kind: 'unchanged' }
  /** The lander sent the work back, and it has not been handed in again. */
  | { kind: 'returned'; reason: ReturnReason }
  /** The work is accepted, and is in the landing queue. */
  | { kind: 'waiting' }
  /** The work is in the queue, but the lander's last try could not land it. */
  | { kind: 'held'; reason: HeldReason; detail: string }
  /** The work is in an open pull request. */
  | { kind: 'proposed'; url: string; request: PullRequest }
  | { kind: 'landed' }
  /** The task was archived before its work landed, which took it off the queue. */
  | { kind: 'archived_unlanded' }
  /** The task is done and has a branch, but no commit on that branch was accepted. */
  | { kind: 'nothing_accepted'; branch: string };

type StateColumns = Pick<
  Task,
  'status' | 'landing' | 'held_reason' | 'held_detail' | 'returned' | 'pending_commit' | 'branch' | 'unchanged_at'
> &
  Pick<Task, 'pr_url' | 'pull_request'>;

/** Where a task stands in landing. Read this instead of the columns, whose meanings depend on each other. */
export function landingStateOf(task: StateColumns): LandingState {
  const { status, landing, held_reason, returned, pending_commit, branch } = task;
  if (returned) return { kind: 'returned', reason: returned };
  if (landing === 'landed') return { kind: 'landed' };
  if (landing === 'proposed' && task.pull_request)
    return { kind: 'proposed', url: task.pr_url ?? '', request: task.pull_request };
  if (landing === 'waiting')
    return held_reason ? { kind: 'held', reason: held_reason, detail: task.held_detail } : { kind: 'waiting' };
  if (task.unchanged_at !== null && (status === 'review' || status === 'done')) return { kind: 'unchanged' };
  if (pending_commit !== null)
    return status === 'archive' ? { kind: 'archived_unlanded' } : { kind: 'in_review', commit: pending_commit };
  return status === 'done' && branch ? { kind: 'nothing_accepted', branch } : { kind: 'none' };
}

/** Whether the task's work is meant for a pull request, so that landing it directly would be a surprise. */
export const goesByRequest = ({ destination, pr_url }: Pick<Task, 'destination' | 'pr_url'>): boolean =>
  destination === 'pr' || pr_url !== null;

/** Whether the task is in the landing queue, held or not. */
export function isQueued(task: StateColumns): boolean {
  const { kind } = landingStateOf(task);
  return kind === 'waiting' || kind === 'held';
}

/**
 * What an open pull request waits for. `agent`: its task is being worked on again. `person`: a check failed or did not
 * run, and no agent will mend that. `merge`: nothing is left but to merge it.
 */
export type RequestWait = 'agent' | 'checks' | 'person' | 'review' | 'merge';

/** Undefined unless the task has an open pull request. */
export function requestWaitOf(task: Pick<Task, 'status' | 'landing' | 'pull_request'>): RequestWait | undefined {
  const { status, landing, pull_request: request } = task;
  if (request?.state !== 'open') return undefined;
  if (landing !== 'proposed' && request.revert_reason === null)
    return status === 'todo' || status === 'doing' || landing === 'waiting' ? 'agent' : 'person';
  if (request.checks === 'pending' || request.checks === 'unseen') return 'checks';
  if (request.checks === 'failed' || request.checks === 'not_run') return 'person';
  return request.review === 'required' || request.review === 'changes_requested' ? 'review' : 'merge';
}

/** All that `updateLanding` reads or sets. */
export const LANDING_FIELDS = [
  ...(['status', 'done_at', 'claimed_from', 'pending_commit', 'landed_commit', 'pull_request'] as const),
  ...(['landing', 'returned', 'held_reason', 'held_detail', 'doubts', 'agent_review'] as const),
];
type LandingColumns = Pick<Task, (typeof LANDING_FIELDS)[number]>;

function landingColumnOf(task: LandingColumns): Task['landing'] {
  const { status, done_at, pending_commit, landed_commit, pull_request } = task;
  const isProposed = pull_request?.state === 'open' && pull_request.work === pending_commit;
  if (done_at === null) return null;
  if (pending_commit !== null) return status !== 'done' ? null : isProposed ? 'proposed' : 'waiting';
  return landed_commit === null ? null : 'landed';
}

/**
 * Brings the landing columns into line with the status. `saveTask` calls this for every change, so no verb can forget
 * it. Work that is sent back, failed or reopened stops being pending, and so can neither land nor reach a dependent.
 * The doubts about that work, and its review, go with it.
 */
export function updateLanding(task: LandingColumns): void {
  const handedIn = task.done_at !== null || task.status === 'review' || task.claimed_from === 'review';
  if (handedIn) task.returned = null;
  else Object.assign(task, { pending_commit: null, doubts: [], agent_review: null });
  task.landing = landingColumnOf(task);
  if (task.landing === 'waiting') return;
  task.held_reason = null;
  task.held_detail = '';
}
