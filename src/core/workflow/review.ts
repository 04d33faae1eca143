/** The verbs that pass a task on with a remark: release, approve, reject, block and unblock. */

import { type Tx, write } from '../db/transaction.ts';
import type { LoggedVerb } from '../history/wording.ts';
import { parseText } from '../input/values.ts';
import type { Task } from '../model.ts';
import type { Session } from '../session.ts';
import { getTask } from '../tasks/rows.ts';
import { NO_ASSIGNEE } from '../tasks/save.ts';
import { handedBack } from './lapses.ts';
import { asDone, withUnblocked } from './outcomes.ts';
import type { Verb } from './rules.ts';
import { type Authority, logged, type TaskInput, transition } from './transition.ts';

export interface ReasonInput extends TaskInput {
  reason?: string | undefined;
}

type Step = (tx: Tx, stored: Task, authority: Authority, remark: string) => Task;

/** A verb that changes the task and logs a remark. `change` returns the task as the verb leaves it. */
function step(verb: Verb & LoggedVerb, change: (task: Task, remark: string) => Task): Step {
  return (tx, stored, authority, remark) =>
    transition(tx, verb, stored, authority, (task) => logged(verb, remark, change(task, remark)));
}

/** A step in a transaction of its own, as the faces call it. */
function withReason<Result>(
  run: (...args: Parameters<Step>) => Result,
): (session: Session, input: ReasonInput) => Result {
  return (session, input) => {
    const reason = parseText(input.reason ?? '', 'reason');
    return write(session, (tx) => run(tx, getTask(tx.db, input.id), input, reason));
  };
}

export const release = step('release', handedBack);

export const approve: Step = (tx, stored, authority, remark) =>
  transition(tx, 'approve', stored, authority, (_task, allowed) => logged('approve', remark, asDone(tx, allowed)));

export const reject = step('reject', (task) => ({ ...task, ...NO_ASSIGNEE, status: 'todo', submitted_by: null }));

export const block = step('block', (task, reason) => ({
  ...task,
  ...NO_ASSIGNEE,
  status: 'blocked',
  assignee: task.assignee,
  submitted_by: null,
  blocked_reason: reason || task.blocked_reason,
}));

export const unblock = step('unblock', (task) => ({ ...task, ...NO_ASSIGNEE, status: 'todo', attempts: 0, lapses: 0 }));

export const releaseTask = withReason(release);
export const approveTask = withReason((tx, task, ...rest) => withUnblocked(tx, task, approve(tx, task, ...rest)));
export const rejectTask = withReason(reject);
export const blockTask = withReason(block);

export function unblockTask(session: Session, input: TaskInput & { answer?: string | undefined }): Task {
  const answer = parseText(input.answer ?? '', 'answer');
  return write(session, (tx) => unblock(tx, getTask(tx.db, input.id), input, answer));
}
