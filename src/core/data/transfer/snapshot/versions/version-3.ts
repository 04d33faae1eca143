/** Version 3 of the export: version 2, and all that database format 3 adds. */
import { choice, FLAG, GIT_NAME, listOf, nullable, optional, record, TEXT, TIME, WHOLE } from '../fields.ts';
import { VERSION_2 } from './version-2.ts';

const HELD_REASON = choice([
  ...(['prerequisite', 'target_fails', 'cannot_check', 'in_the_way', 'checkout_busy'] as const),
  ...(['no_target', 'diverged', 'push_failed', 'missing', 'git_failed'] as const),
  ...(['unpushed', 'cannot_sign', 'hook_refuses', 'turn', 'target_moving', 'pull_request', 'github'] as const),
]);

const DOUBT_KIND = choice([
  ...(['secret', 'check_changed', 'outside', 'old_tests_fail', 'fewer_tests'] as const),
  ...(['special_case', 'undoes', 'unfinished', 'left_out', 'unchanged'] as const),
]);

const DOUBT = record({ kind: DOUBT_KIND, message: TEXT, files: listOf(TEXT) });

const AGENT_REVIEW = record({
  state: choice(['due', 'approved', 'rejected', 'asked', 'unanswered']),
  by: nullable(TEXT),
  findings: TEXT,
  advisory: FLAG,
});

const PULL_REQUEST = record({
  number: WHOLE,
  state: choice(['open', 'merged', 'closed']),
  branch: GIT_NAME,
  into: GIT_NAME,
  work: GIT_NAME,
  revert_reason: nullable(TEXT),
  opened_at: TIME,
  checks: choice(['unseen', 'none', 'pending', 'passed', 'failed', 'not_run']),
  failed_checks: listOf(TEXT),
  review: choice(['none', 'required', 'approved', 'changes_requested']),
  reviewers: listOf(TEXT),
  auto_merge: FLAG,
  delivered: listOf(TEXT),
});

const TASK = {
  landing: nullable(choice(['waiting', 'proposed', 'landed'])),
  destination: nullable(choice(['pr'])),
  pr_url: nullable(TEXT),
  pull_request: nullable(PULL_REQUEST),
  agent_review: nullable(AGENT_REVIEW),
  doubts: optional(listOf(DOUBT), []),
  held_reason: nullable(HELD_REASON),
  returned: nullable(choice(['conflict', 'check', 'hook', 'ci', 'review', 'closed'])),
};

export const VERSION_3 = {
  ...VERSION_2,
  task: { ...VERSION_2.task, ...TASK },
  run: {
    ...VERSION_2.run,
    folder: optional(TEXT, ''),
    commit_subject: optional(TEXT, ''),
    subject: optional(TEXT, ''),
    setup_ms: nullable(WHOLE),
    agent_ms: nullable(WHOLE),
    check_ms: nullable(WHOLE),
    landing_ms: nullable(WHOLE),
    conflicted: optional(WHOLE, 0),
    conflict_files: nullable(TEXT),
    reported: nullable(choice(['done', 'submit', 'approve', 'reject', 'block'])),
    role: optional(choice(['work', 'review', 'hand']), 'work'),
  },
  removed_task: { ...VERSION_2.removed_task, ...TASK },
  repository: { ...VERSION_2.repository, known_commit: optional(GIT_NAME, '') },
};
