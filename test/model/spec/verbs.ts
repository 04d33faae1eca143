/** The state machine. A verb may refuse half-way: it works on a copy of the board. */
import {
  authorOf,
  checkClaim,
  checkHolder,
  checkPrerequisites,
  checkStatus,
  endClaim,
  isHolder,
  newClaim,
  overridable,
  REPEAT,
  renew,
} from './authority.ts';
import { checkNoOpenChild, checkNotEpic } from './epics.ts';
import { isDeferred } from './family.ts';
import {
  DEFAULT_LEASE,
  enter,
  handBack,
  isHeld,
  isReserved,
  isUnderReview,
  needsReview,
  OPEN,
  PARKED,
  ready,
  refuse,
} from './state.ts';

const leaseOf = ({ lease = DEFAULT_LEASE }) => (lease === 'none' ? null : lease);

function settle(call, verb, line = verb) {
  endClaim(call, verb);
  call.task.log.push(line);
}

export function claim(call) {
  const { task } = call;
  checkNotEpic(call);
  checkStatus(call, OPEN);
  if (isHeld(task)) overridable(call, 'hold', 'CONFLICT');
  else checkHolder(call);
  checkPrerequisites(call);
  if (isDeferred(call.board, task)) overridable(call, 'deferral', 'DEP_NOT_READY');
  const from = task.claimed_from ?? task.status;
  endClaim(call, 'claim');
  newClaim(call, call.caller, leaseOf(call), from);
}

export function next(call) {
  const [task = refuse('NO_TASK')] = ready(call.board, call);
  claim({ ...call, task, force: false, claim: undefined });
}

export function heartbeat(call) {
  const { task, board } = call;
  const wasHeld = isHeld(task);
  checkClaim(call, 'heartbeat');
  checkNotEpic(call);
  if (!isHeld(task)) {
    checkStatus(call, ['idea', 'todo', 'doing']);
    return claim(call);
  }
  checkHolder(call);
  // Even a forced heartbeat renews, but only the holder's own shows that the holder is alive.
  renew({ ...call, claim: task.claim, automatic: call.automatic || !isHolder(call) });
  if (!wasHeld && call.automatic) task.active_at = task.claimed_at;
  if (call.lease === undefined) return;
  const length = leaseOf(call);
  task.claims[task.claim].length = length;
  task.lease_until = length === null ? null : board.now + length;
}

export function release(call) {
  if (checkClaim(call, 'release') === REPEAT) return;
  checkHolder(call);
  if (!isReserved(call.task)) checkStatus(call, ['doing', 'blocked']);
  settle(call, 'release');
  handBack(call.task);
}

function finish(call) {
  const { board, task, caller } = call;
  enter(task, 'done', { assignee: task.assignee ?? caller, done_at: board.now, finished_by: authorOf(call) });
}

function deliver(call, verb) {
  const { board, task, caller, result } = call;
  if (checkClaim(call, verb) === REPEAT) return;
  if (verb === 'submit') checkNotEpic(call);
  if (verb === 'done' && task.status === 'done')
    return task.epic || [task.finished_by, task.submitted_by].includes(caller) || refuse('CONFLICT');
  checkStatus(call, OPEN);
  checkNoOpenChild(call);
  checkHolder(call);
  const reviewed = verb === 'submit' || (needsReview(board, task) && !task.epic);
  if (task.claimed_from === 'review') refuse('CONFLICT');
  if (task.status === 'review') {
    if (task.submitted_by !== caller) refuse('CONFLICT');
    if (reviewed && verb === 'done') return;
  }
  checkPrerequisites(call);
  if (task.status === 'review' && reviewed && (!result || result === task.result)) return;
  settle(call, verb, reviewed ? 'submit' : 'done');
  if (result) task.result = result;
  if (reviewed) enter(task, 'review', { assignee: task.assignee ?? caller, submitted_by: authorOf(call) });
  else finish(call);
  if (reviewed && verb === 'done') call.note('done sent to review');
}

export const done = (call) => deliver(call, 'done');
export const submit = (call) => deliver(call, 'submit');

export function fail(call) {
  const { task, max = 3, retry = true } = call;
  if (checkClaim(call, 'fail') === REPEAT) return;
  checkNotEpic(call);
  checkStatus(call, OPEN);
  checkHolder(call);
  settle(call, 'fail');
  task.attempts += 1;
  task.last_error = call.error;
  if (task.claimed_from === 'review' || (retry && task.attempts < max)) return handBack(task);
  call.note('out of attempts');
  enter(task, 'blocked', { blocked_reason: PARKED });
}

export function approve(call) {
  const { task } = call;
  if (checkClaim(call, 'approve') === REPEAT) return;
  if (!isUnderReview(task)) refuse('INVALID_STATUS');
  checkHolder(call);
  if ([call.caller, authorOf(call)].includes(task.submitted_by)) overridable(call, 'self-approval', 'CONFLICT');
  settle(call, 'approve');
  finish(call);
}

export function reject(call) {
  if (checkClaim(call, 'reject') === REPEAT) return;
  if (!isUnderReview(call.task)) refuse('INVALID_STATUS');
  checkHolder(call);
  settle(call, 'reject');
  enter(call.task, 'todo');
}

export function block(call) {
  if (checkClaim(call, 'block') === REPEAT) return;
  checkNotEpic(call);
  checkStatus(call, OPEN);
  checkHolder(call);
  settle(call, 'block');
  enter(call.task, 'blocked', { blocked_reason: call.reason || call.task.blocked_reason });
}

export function unblock(call) {
  checkClaim(call, 'unblock');
  checkStatus(call, ['blocked']);
  settle(call, 'unblock');
  enter(call.task, 'todo', { attempts: 0, lapses: 0 });
}

export function assign(call) {
  const { task, to = call.caller } = call;
  const assignee = to || null;
  if (task.assignee === assignee) return;
  checkClaim(call, 'assign');
  checkHolder(call);
  const length = isHeld(task) ? task.claims[task.claim].length : DEFAULT_LEASE;
  const latest = task.claims.at(-1);
  if (latest?.ending !== 'lapsed' || latest.owner !== assignee) endClaim(call, 'assign');
  if (task.status !== 'doing') task.assignee = assignee;
  else if (assignee) newClaim(call, assignee, length, task.claimed_from ?? 'doing');
  else if (isUnderReview(task)) handBack(task);
  else enter(task, 'doing', { assignee });
}

export function reassign(call) {
  for (const task of call.board.tasks.filter(({ assignee }) => assignee === call.from)) assign({ ...call, task });
}
