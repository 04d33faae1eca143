/** The workflow's rules, as pure functions. They decide whether a caller may use a verb on a task, and if not, why. */

import { T2aError } from '../../base/errors.ts';
import { type Claim, type Dep, QUIET_AFTER_MS, STATUSES, type Status, type Task } from '../../base/model.ts';
import type { Wording } from '../../base/text/phrase.ts';
import { checkEpicVerb } from '../relations/subtasks/epic-rules.ts';
import { isDeferred } from '../tasks/dates/deferral.ts';
import { claimRefused } from '../tasks/dates/wording.ts';
import * as say from './wording.ts';

export const OPEN_STATUSES: readonly Status[] = ['idea', 'todo', 'doing', 'blocked', 'review'];

/** The statuses that each verb applies in. `move` is a change of status that has no verb of its own. */
const APPLIES_IN = {
  claim: OPEN_STATUSES,
  heartbeat: ['idea', 'todo', 'doing'],
  release: ['idea', 'todo', 'doing', 'blocked'],
  done: OPEN_STATUSES,
  submit: OPEN_STATUSES,
  fail: OPEN_STATUSES,
  block: OPEN_STATUSES,
  unblock: ['blocked'],
  approve: ['review'],
  reject: ['review'],
  assign: STATUSES,
  move: STATUSES,
  remove: STATUSES,
} satisfies Record<string, readonly Status[]>;
export type Verb = keyof typeof APPLIES_IN;

/** The statuses in which a task could take the verb of this name. A name that is no verb gets every status. */
export function statusesFor(name: string): readonly Status[] {
  const statuses: readonly Status[] = Object.hasOwn(APPLIES_IN, name) ? APPLIES_IN[name as Verb] : STATUSES;
  // A task that a reviewer has claimed is `doing`.
  return statuses.includes('review') ? [...statuses, 'doing'] : statuses;
}

/** The rules that `--force` can override, as events store them. `hold` is the stored name for somebody else's claim. */
export type Override = 'hold' | 'reservation' | 'prerequisites' | 'self-approval' | 'lost-claim' | 'pause' | 'deferral';

/**
 * `true` overrides every rule. The board passes the task as the person saw it when they agreed. That overrides only
 * a claim, a reservation and the ban on approving one's own work, and only if the task has not changed since.
 */
export type Force = boolean | Pick<Task, 'status' | 'assignee' | 'claim_id'>;

function overrides(force: Force | undefined, rule: Override, task: Task): boolean {
  if (typeof force !== 'object') return force === true;
  const asSeen = force.status === task.status && force.assignee === task.assignee && force.claim_id === task.claim_id;
  return asSeen && rule !== 'prerequisites' && rule !== 'lost-claim';
}

export interface Attempt {
  verb: Verb;
  task: Task;
  caller: string;
  now: number;
  force?: Force | undefined;
  /** The claim id that the caller gave. Without one, the name decides. */
  claimId?: string | undefined;
  /** The claim that `claimId` names, or else the task's latest. */
  claim?: Claim | undefined;
  reviewRequired?: boolean;
  /** What the task waits on. It is used only in the details of a refusal. */
  pending?: () => Dep[];
  /** The task whose date defers this one. It is used only in the details of a refusal. */
  deferredBy?: () => number;
}

export interface Ruling {
  /** The verb has already had its effect: succeed, and change nothing. */
  repeat: boolean;
  /**
   * Whether the claim is the caller's. It is either running, or has lapsed with nobody taking over, in which case the
   * owner is called late.
   */
  owner: boolean;
  /** The task as the verb should see it. If the caller is a late owner, this copy shows the task as claimed again. */
  task: Task;
  forced: Override[];
}

export const isClaimed = (task: Task): boolean => task.claim_id !== null;

export const isReserved = (task: Task): boolean =>
  task.assignee !== null && (task.status === 'idea' || task.status === 'todo');

/** Anybody could claim it now. The SQL in `selectReady` also offers a caller the tasks reserved for it. */
export const isReady = (task: Task): boolean =>
  task.status === 'todo' &&
  !task.epic &&
  task.assignee === null &&
  task.waiting_on.length === 0 &&
  task.wakes_at === null;

/** Claimed by someone who is checking another's work. */
export const isUnderReview = (task: Task): boolean => task.claimed_from === 'review';

/** Whether the owner has been silent for long. A claim with no lease is a person's, and is never quiet. */
export const isQuiet = (task: Pick<Task, 'lease_until' | 'active_at'>, now: number): boolean =>
  task.lease_until !== null && task.active_at !== null && now - task.active_at >= QUIET_AFTER_MS;

export function conflict(wording: Wording, task: Task, caller: string): T2aError {
  return new T2aError('CONFLICT', wording, { assignee: task.assignee, lease_until: task.lease_until, caller });
}

/** The verbs that continue or end a claim. An owner may still use them after the lease has lapsed. */
function isOwnersVerb(verb: Verb, claim: Claim): boolean {
  if (verb === 'approve' || verb === 'reject') return claim.claimed_from === 'review';
  return ['heartbeat', 'done', 'submit', 'fail', 'block', 'release'].includes(verb);
}

type CallerRole = 'owner' | 'late' | 'repeat' | 'stranger' | { lost: Wording };

function callerRole({ verb, task, caller, claimId, claim }: Attempt): CallerRole {
  if (verb === 'claim') return 'stranger';
  if (claimId === undefined) {
    if (isClaimed(task)) return task.assignee === caller ? 'owner' : 'stranger';
    if (claim?.agent !== caller || claim.ending === 'finished' || !isOwnersVerb(verb, claim)) return 'stranger';
  }
  if (!claim) return { lost: say.unknownClaim(task.id, claimId ?? '') };
  if (claim.ending === null) return 'owner';
  if (claim.ending === 'lapsed') return isOwnersVerb(verb, claim) ? 'late' : 'stranger';
  // A second move, assignment or removal may well ask for something new, so it never counts as a repeat.
  const repeats = claim.ending === 'finished' && claim.ended_verb === verb && isOwnersVerb(verb, claim);
  return repeats ? 'repeat' : { lost: say.claimOver(claim) };
}

function claimedAgain(task: Task, claim: Claim): Task {
  const { id: claim_id, agent: assignee, origin: claim_origin, claimed_from, claimed_at } = claim;
  return { ...task, status: 'doing', assignee, claim_id, claim_origin, claimed_from, claimed_at, blocked_reason: '' };
}

/** Allows the attempt, or throws the reason why not. */
export function judge(attempt: Attempt): Ruling {
  const { verb, caller, claim, now } = attempt;
  const role = callerRole(attempt);
  const task = role === 'late' && claim ? claimedAgain(attempt.task, claim) : attempt.task;
  const owner = role === 'owner' || role === 'late';
  const ruling: Ruling = { repeat: role === 'repeat', owner, task, forced: [] };
  const unlessForced = (rule: Override, refusal: () => T2aError): void => {
    if (!overrides(attempt.force, rule, task)) throw refusal();
    ruling.forced.push(rule);
  };

  if (typeof role === 'object') unlessForced('lost-claim', () => conflict(role.lost, task, caller));
  if (ruling.repeat || isFinishedAlready(attempt, task)) return { ...ruling, repeat: true };
  checkStatus(verb, task);
  const pending = attempt.pending ?? ((): Dep[] => []);
  checkEpicVerb(verb, task, pending);

  if (isClaimed(task) && !owner) unlessForced('hold', () => conflict(say.claimed(task, caller, now), task, caller));
  if (isReserved(task) && task.assignee !== caller) {
    unlessForced('reservation', () => conflict(say.reserved(task), task, caller));
  }

  const finishing = verb === 'done' || verb === 'submit';
  if (finishing && (isUnderReview(task) || (task.status === 'review' && task.submitted_by !== caller))) {
    throw conflict(say.othersSubmission(task), task, caller);
  }
  if (verb === 'approve' && (task.submitted_by === caller || (owner && task.submitted_by === task.assignee))) {
    unlessForced('self-approval', () => conflict(say.ownSubmission(task.id), task, caller));
  }

  const starting = verb === 'claim' || (verb === 'heartbeat' && !isClaimed(task));
  if ((starting || finishing) && task.waiting_on.length > 0) {
    unlessForced('prerequisites', () => new T2aError('DEP_NOT_READY', say.waiting(task), { pending: pending() }));
  }
  if (starting && isDeferred(task, now)) {
    const why = claimRefused(task, attempt.deferredBy?.() ?? task.id);
    unlessForced('deferral', () => new T2aError('DEP_NOT_READY', why, { pending: [], wakes_at: task.wakes_at }));
  }
  return ruling;
}

/**
 * Whether this `done` repeats the caller's own earlier one. If somebody else finished the task, it is a conflict
 * instead.
 */
function isFinishedAlready({ verb, caller, reviewRequired }: Attempt, task: Task): boolean {
  if (verb !== 'done') return false;
  if (task.status === 'review') return Boolean(reviewRequired) && task.submitted_by === caller;
  if (task.status !== 'done') return false;
  if (task.epic || task.finished_by === caller || task.submitted_by === caller) return true;
  throw conflict(say.finishedByAnother(task), task, caller);
}

function checkStatus(verb: Verb, task: Task): void {
  const { id, status } = task;
  const allowed: readonly Status[] = APPLIES_IN[verb];
  if (!allowed.includes(status) && !(allowed.includes('review') && isUnderReview(task))) {
    throw new T2aError('INVALID_STATUS', say.wrongStatus(verb, id, status, allowed), { status });
  }
  if (verb === 'release' && task.assignee === null && (status === 'idea' || status === 'todo')) {
    throw new T2aError('INVALID_STATUS', say.nothingToRelease(id), { status });
  }
}

/** Why the verb would be refused right now, for a face that wants to disable a key. */
export function whyNot(
  verb: Verb,
  task: Task,
  caller: string,
  now: number,
  force: Force = false,
): T2aError | undefined {
  try {
    judge({ verb, task, caller, now, force });
    return undefined;
  } catch (error) {
    if (error instanceof T2aError) return error;
    throw error;
  }
}

/** The verb that a move to `target` stands for. A task in `done` or `archive` is reopened before it. */
export function verbForMove(task: Task, target: Status): Verb {
  const reviewed = task.status === 'review' || isUnderReview(task);
  switch (target) {
    case 'doing':
      return 'claim';
    case 'blocked':
      return 'block';
    case 'review':
      return isUnderReview(task) ? 'release' : 'submit';
    case 'done':
      return task.done_at !== null ? 'move' : reviewed ? 'approve' : 'done';
    case 'todo':
      if (task.status === 'doing') return 'release';
      return task.status === 'blocked' ? 'unblock' : task.status === 'review' ? 'reject' : 'move';
    default:
      return 'move';
  }
}
