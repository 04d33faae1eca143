/** Version 2 of the export: version 1, and all that database format 2 adds. It is released, so it may not change. */
import { AMOUNT, choice, FLAG, GIT_NAME, ID, nullable, optional, TEXT, TIME, WHOLE } from '../fields.ts';
import { VERSION_1 } from './version-1.ts';

const LOG_KIND = choice([
  ...(['note', 'release', 'done', 'fail', 'submit', 'approve', 'reject', 'block', 'unblock'] as const),
  ...(['lapse', 'move', 'refused', 'land', 'return', 'revert', 'message', 'edit'] as const),
]);

const HELD_REASON = choice([
  ...(['prerequisite', 'target_fails', 'cannot_check', 'in_the_way', 'checkout_busy'] as const),
  ...(['no_target', 'diverged', 'push_failed', 'missing', 'git_failed'] as const),
]);

const TASK = {
  branch: nullable(GIT_NAME),
  pending_commit: nullable(GIT_NAME),
  landed_commit: nullable(GIT_NAME),
  landing: nullable(choice(['waiting', 'landed'])),
  held_reason: nullable(HELD_REASON),
  held_detail: optional(TEXT, ''),
  returned: nullable(choice(['conflict', 'check'])),
  returns: optional(WHOLE, 0),
  check_line: nullable(TEXT),
  unchanged_at: nullable(TIME),
  parent_id: nullable(ID),
  epic: optional(FLAG, false),
  found_in: nullable(ID),
  defer_until: nullable(TIME),
  due_at: nullable(TIME),
};

export const VERSION_2 = {
  ...VERSION_1,
  task: { ...VERSION_1.task, ...TASK },
  log: { ...VERSION_1.log, kind: optional(LOG_KIND, 'note'), delivered_at: nullable(TIME) },
  run: {
    ...VERSION_1.run,
    target: optional(GIT_NAME, ''),
    work_commit: nullable(GIT_NAME),
    landed_commit: nullable(GIT_NAME),
    revert_commit: nullable(GIT_NAME),
    kept_at: nullable(TIME),
    program: optional(TEXT, ''),
    activity: optional(TEXT, ''),
    activity_at: nullable(TIME),
    conversation: nullable(TEXT),
    input_tokens: nullable(WHOLE),
    output_tokens: nullable(WHOLE),
    cost_usd: nullable(AMOUNT),
    limited: optional(WHOLE, 0),
    restart_at: nullable(TIME),
    checked: nullable(choice(['passed', 'failed'])),
  },
  removed_task: { ...VERSION_1.removed_task, ...TASK },
  repository: { project_id: ID, host: TEXT, path: TEXT },
  pause: {
    project_id: ID,
    paused_by: TEXT,
    reason: optional(TEXT, ''),
    until: nullable(TIME),
    stops_runs: optional(FLAG, false),
  },
};
