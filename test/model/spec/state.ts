/**
 * The board as docs/rules.md describes it: plain objects, with no SQL and nothing from src.
 * A claim's id here is its index among the claims of its task.
 */
import { isDeferred, waitingOn } from './family.ts';

export const OPEN = ['idea', 'todo', 'doing', 'blocked', 'review'];
export const DEFAULT_LEASE = 30 * 60_000;

/** `tasks` is in board order, and an edge is `[task, prerequisite]`. */
export const emptyBoard = (now) => ({
  now,
  projects: [],
  tasks: [],
  trash: [],
  trashedEdges: [],
  movedUp: {},
  edges: [],
  lastTask: 0,
  lastProject: 0,
});

export class Refusal {
  constructor(readonly code) {}
}

export function refuse(code) {
  throw new Refusal(code);
}

export const find = (board, id) => board.tasks.find((task) => task.id === id) ?? refuse('NOT_FOUND');
export const findProject = (board, name) => board.projects.find((each) => each.name === name) ?? refuse('NOT_FOUND');
export const needsReview = (board, task) => board.projects.find(({ id }) => id === task.project_id).review_required;

export const isHeld = (task) => task.claim !== null;
export const isReserved = (task) => ['idea', 'todo'].includes(task.status) && task.assignee !== null;
export const isUnderReview = (task) => task.status === 'review' || task.claimed_from === 'review';

export const NO_HOLD = { claim: null, claimed_from: null, lease_until: null, active_at: null };

/** Puts a task in a status other than `doing`, dropping whatever that status does not keep. */
export function enter(task, status, fields = {}) {
  Object.assign(task, NO_HOLD, { status, blocked_reason: '' });
  if (status !== 'review' && status !== 'done') Object.assign(task, { claimed_at: null, submitted_by: null });
  if (['idea', 'todo', 'archive'].includes(status)) task.assignee = null;
  Object.assign(task, fields);
}

/** Where a task goes when its holder lets go without finishing. */
export function handBack(task) {
  if (task.claimed_from === 'review') enter(task, 'review', { assignee: task.submitted_by, claimed_at: null });
  else enter(task, 'todo');
}

export function reclaim(board, note) {
  for (const task of board.tasks.filter(({ lease_until }) => lease_until !== null && lease_until <= board.now)) {
    Object.assign(task.claims[task.claim], { ending: 'lapsed' });
    task.lapses += 1;
    task.log.push('lapse');
    handBack(task);
    if (task.status === 'todo' && task.lapses >= 5) enter(task, 'blocked', { blocked_reason: PARKED });
    note({ todo: 'lapsed', review: 'review lapsed', blocked: 'parked' }[task.status]);
  }
}

/** Stands for a reason in the product's own words, which the rules leave open. */
export const PARKED = '(any reason)';

const URGENCY = ['high', 'normal', 'low'];

export function ready(board, { caller, project, statuses, label }) {
  const { id } = findProject(board, project);
  const rank = (task) => (isReserved(task) ? 0 : 3) + URGENCY.indexOf(task.priority);
  return board.tasks
    .filter((task) => task.project_id === id && statuses.includes(task.status) && !isHeld(task))
    .filter((task) => !task.epic && !isDeferred(board, task))
    .filter((task) => waitingOn(board, task).length === 0 && (!label || task.labels.includes(label)))
    .filter((task) => !isReserved(task) || task.assignee === caller)
    .filter((task) => task.status !== 'review' || task.submitted_by !== caller)
    .sort((a, b) => rank(a) - rank(b));
}
