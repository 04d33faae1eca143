/** A move is whichever verb leads to its target. */
import { checkClaim, checkHolder, endClaim } from './authority.ts';
import { settleEpics } from './epics.ts';
import { isComplete, isFinished } from './family.ts';
import { enter, isReserved, isUnderReview, OPEN, refuse } from './state.ts';
import { approve, block, claim, done, reject, release, submit, unblock } from './verbs.ts';

function plainMove(call) {
  const { task, status, reason } = call;
  checkClaim(call, 'move');
  checkHolder(call);
  endClaim(call, 'move');
  if (reason) task.log.push('move');
  const keepsAll = OPEN.includes(status) ? isReserved(task) : task.done_at !== null;
  if (keepsAll) task.status = status;
  else enter(task, status, { done_at: null, finished_by: null });
}

function verbFor(task, target) {
  if (target === 'done' && task.done_at !== null) return plainMove;
  const verbs = {
    doing: claim,
    blocked: block,
    review: isUnderReview(task) ? release : submit,
    done: isUnderReview(task) ? approve : done,
    todo: { doing: release, blocked: unblock, review: reject }[task.status],
  };
  return verbs[target] ?? plainMove;
}

export function move(call) {
  const { task, status, reason } = call;
  if (status === task.status) return;
  if (task.epic && isFinished(task) && OPEN.includes(status) && isComplete(call.board, task)) refuse('INVALID_STATUS');
  const verb = verbFor(task, status);
  if (verb === claim && reason) task.log.push('move');
  if (task.done_at !== null && OPEN.includes(status)) call.note('reopened');
  if (verb === plainMove || OPEN.includes(task.status)) return verb(call);
  plainMove({ ...call, status: 'todo', reason: '' });
  settleEpics(call.board, call.note);
  // No earlier claim has any say over a reopened task.
  verb({ ...call, claim: undefined });
}
