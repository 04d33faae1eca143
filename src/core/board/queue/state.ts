/** What a task's status means for its work in git. `saveTask` applies this to every change, so no verb can forget it. */
import type { Task } from '../../base/model.ts';

/** A task is blocked for a person when the lander has sent it back this many times. */
export const MAX_RETURNS = 3;

/** All that `updateLanding` reads or sets. */
export const LANDING_FIELDS = [
  ...(['status', 'done_at', 'claimed_from', 'pending_commit', 'landed_commit'] as const),
  ...(['landing', 'returned', 'held_reason', 'held_detail'] as const),
];
type LandingState = Pick<Task, (typeof LANDING_FIELDS)[number]>;

function landingOf({ status, done_at, pending_commit, landed_commit }: LandingState): Task['landing'] {
  if (done_at === null) return null;
  if (pending_commit !== null) return status === 'done' ? 'waiting' : null;
  return landed_commit === null ? null : 'landed';
}

/** Work that is sent back, failed or reopened stops being pending, and so can neither land nor reach a dependent. */
export function updateLanding(task: LandingState): void {
  const handedIn = task.done_at !== null || task.status === 'review' || task.claimed_from === 'review';
  if (handedIn) task.returned = null;
  else task.pending_commit = null;
  task.landing = landingOf(task);
  if (task.landing === 'waiting') return;
  task.held_reason = null;
  task.held_detail = '';
}
