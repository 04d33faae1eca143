/** The verbs of `remark-verbs.ts` as the faces call them. The core's index exports everything here. */

import { parseText } from '../../base/input/values.ts';
import type { Task } from '../../base/model.ts';
import { maskOf } from '../projects/masking.ts';
import type { Session } from '../session.ts';
import { getTask } from '../tasks/rows.ts';
import { write } from '../transaction.ts';
import { withUnblocked } from './outcomes.ts';
import { approve, block, type RemarkVerb, reject, release, unblock } from './remark-verbs.ts';
import type { TaskInput } from './transition.ts';

export interface ReasonInput extends TaskInput {
  reason?: string | undefined;
}

/** Runs a verb in a transaction of its own, with the caller's `reason` as its remark. */
function withReason<Result>(
  run: (...args: Parameters<RemarkVerb>) => Result,
): (session: Session, input: ReasonInput) => Result {
  return (session, input) => {
    const reason = parseText(maskOf(session).text(input.reason ?? ''), 'reason');
    return write(session, (tx) => run(tx, getTask(tx.db, input.id), input, reason));
  };
}

export const releaseTask = withReason(release);
export const approveTask = withReason((tx, task, ...rest) => withUnblocked(tx, task, approve(tx, task, ...rest)));
export const rejectTask = withReason(reject);
export const blockTask = withReason(block);

export function unblockTask(session: Session, input: TaskInput & { answer?: string | undefined }): Task {
  const answer = parseText(maskOf(session).text(input.answer ?? ''), 'answer');
  return write(session, (tx) => unblock(tx, getTask(tx.db, input.id), input, answer));
}
