/** The verbs that pass a task on with a remark. Each runs inside a transaction, so that a move can use them too. */

import type { LoggedVerb, Task } from '../../base/model.ts';
import { reasonWithDoubts } from '../review/doubt-wording.ts';
import { NO_ASSIGNEE } from '../tasks/save.ts';
import type { Tx } from '../transaction.ts';
import { handedBack } from './lapses.ts';
import { asDone, recordIfReviewer } from './outcomes.ts';
import type { Verb } from './rules.ts';
import { type Authority, logged, transition } from './transition.ts';

export type RemarkVerb = (tx: Tx, stored: Task, authority: Authority, remark: string) => Task;

/** A verb that changes the task and logs a remark. `change` returns the task as the verb leaves it. */
function remarkVerb(verb: Verb & LoggedVerb, change: (task: Task, remark: string) => Task): RemarkVerb {
  return (tx, stored, authority, remark) =>
    transition(tx, verb, stored, authority, (task) => logged(verb, remark, change(task, remark)));
}

/** A verb with which a reviewing agent answers. */
function answer(verb: 'approve' | 'reject' | 'block', otherwise: RemarkVerb): RemarkVerb {
  return (tx, ...args) => recordIfReviewer(tx, verb, ...args) ?? otherwise(tx, ...args);
}

export const release = remarkVerb('release', handedBack);

export const approve = answer('approve', (tx, stored, authority, remark) =>
  transition(tx, 'approve', stored, authority, (_task, allowed) => logged('approve', remark, asDone(tx, allowed))),
);

const sendBack = remarkVerb('reject', (task) => ({ ...task, ...NO_ASSIGNEE, status: 'todo', submitted_by: null }));

export const reject = answer('reject', (tx, stored, authority, reason) =>
  sendBack(tx, stored, authority, reasonWithDoubts(reason, stored)),
);

export const block = answer(
  'block',
  remarkVerb('block', (task, reason) => ({
    ...task,
    ...NO_ASSIGNEE,
    status: 'blocked',
    assignee: task.assignee,
    submitted_by: null,
    blocked_reason: reason || task.blocked_reason,
  })),
);

export const unblock = remarkVerb('unblock', (task) => ({
  ...task,
  ...NO_ASSIGNEE,
  status: 'todo',
  attempts: 0,
  lapses: 0,
  returns: 0,
}));
