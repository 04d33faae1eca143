/** Version 3 of the export: version 2, and all that database format 3 adds. */
import type { AgentReview, Doubt } from '../../../../base/model.ts';
import { isRecord } from '../../../../base/system/decoding.ts';
import { choice, GIT_NAME, listOf, nullable, optional, recordOrNull, TEXT, WHOLE } from '../fields.ts';
import { EXPECTED } from '../wording.ts';
import { VERSION_2 } from './version-2.ts';

const HELD_REASON = choice([
  ...(['prerequisite', 'target_fails', 'cannot_check', 'in_the_way', 'checkout_busy'] as const),
  ...(['no_target', 'diverged', 'push_failed', 'missing', 'git_failed'] as const),
  ...(['unpushed', 'cannot_sign', 'hook_refuses', 'turn', 'target_moving'] as const),
]);

const DOUBT_KIND = choice([
  ...(['secret', 'check_changed', 'outside', 'old_tests_fail', 'fewer_tests'] as const),
  ...(['special_case', 'undoes', 'unfinished', 'left_out', 'unchanged'] as const),
]);

const isDoubt = (value: unknown): value is Doubt =>
  isRecord(value) &&
  DOUBT_KIND.accepts(value.kind) &&
  TEXT.accepts(value.message) &&
  Array.isArray(value.files) &&
  value.files.every(TEXT.accepts);

const isAgentReview = (value: unknown): value is AgentReview =>
  isRecord(value) &&
  choice(['due', 'approved', 'rejected', 'asked', 'unanswered']).accepts(value.state) &&
  (value.by === null || TEXT.accepts(value.by)) &&
  TEXT.accepts(value.findings) &&
  typeof value.advisory === 'boolean';

const TASK = {
  agent_review: recordOrNull(isAgentReview, EXPECTED.agentReview),
  doubts: optional(listOf(isDoubt, EXPECTED.doubts), []),
  held_reason: nullable(HELD_REASON),
  returned: nullable(choice(['conflict', 'check', 'hook'])),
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
