/** Who may act on a task, and what becomes of its claims. A `call` is a step with its `board`, `task` and `note`. */
import { waitingOn } from './family.ts';
import { isHeld, isReserved, refuse } from './state.ts';

export const REPEAT = Symbol('the same verb again');

const OWNERS_VERBS = ['heartbeat', 'done', 'submit', 'fail', 'block', 'release'];
const REVIEWERS_VERBS = ['approve', 'reject'];

export function overridable(call, rule, code) {
  if (!call.force) refuse(code);
  call.note(`forced ${rule}`);
}

export const isHolder = ({ task, claim, caller }) =>
  isHeld(task) && (claim === undefined ? task.assignee === caller : task.claim === claim);

/** Whoever gives the holder's claim id acts for the holder. */
export const authorOf = (call) => (isHolder(call) ? call.task.assignee : call.caller);

export function checkHolder(call) {
  const { task, caller } = call;
  if (isHeld(task) && !isHolder(call)) overridable(call, 'hold', 'CONFLICT');
  if (isReserved(task) && task.assignee !== caller) overridable(call, 'reservation', 'CONFLICT');
}

export function checkPrerequisites(call) {
  if (waitingOn(call.board, call.task).length > 0) overridable(call, 'prerequisites', 'DEP_NOT_READY');
}

export function checkStatus({ task }, statuses) {
  if (!statuses.includes(task.status)) refuse('INVALID_STATUS');
}

/** Applies the table of ended claims. A late owner gets its hold back, and its verb then proceeds as usual. */
export function checkClaim(call, verb) {
  const { task, caller, note } = call;
  const latest = task.claims.at(-1);
  const isOwners = (claim) =>
    OWNERS_VERBS.includes(verb) || (claim.from === 'review' && REVIEWERS_VERBS.includes(verb));
  const byName = latest?.owner === caller && latest.ending !== 'finished' && isOwners(latest);
  const mine =
    call.claim === undefined ? (byName ? latest : undefined) : (task.claims[call.claim] ?? { ending: 'unknown' });
  if (!mine?.ending) return;
  if (mine.ending === 'lapsed') {
    if (!isOwners(mine)) return;
    note('late owner');
    return hold(call.board, task, task.claims.indexOf(mine));
  }
  if (mine.ending === 'finished' && mine.verb === verb && isOwners(mine)) {
    note('repeated');
    return REPEAT;
  }
  if (call.force) return;
  note(`${mine.ending} claim refused`);
  refuse('CONFLICT');
}

export function hold({ now }, task, index) {
  const claim = Object.assign(task.claims[index], { ending: null });
  Object.assign(task, {
    status: 'doing',
    assignee: claim.owner,
    claim: index,
    claimed_at: claim.at,
    claimed_from: claim.from,
    active_at: now,
    lease_until: claim.length === null ? null : now + claim.length,
    blocked_reason: '',
  });
}

export function newClaim({ board, task }, owner, length, from) {
  task.claims.push({ owner, length, from, at: board.now, ending: null });
  hold(board, task, task.claims.length - 1);
}

/** Called before a task changes hands or status. */
export function endClaim(call, verb) {
  const latest = call.task.claims.at(-1);
  if (isHeld(call.task)) Object.assign(latest, { ending: isHolder(call) ? 'finished' : 'revoked', verb });
  else if (latest?.ending === 'lapsed') latest.ending = 'replaced';
}

/** Any write by the holder renews the lease, and never shortens it. */
export function renew(call) {
  const { board, task } = call;
  if (!isHolder(call)) return;
  const { length } = task.claims[task.claim];
  if (length !== null) task.lease_until = Math.max(task.lease_until, board.now + length);
  if (!call.automatic) task.active_at = board.now;
}
