/** Where a person steers: approving work, sending it back, and answering an agent's question. */

import { type Tx, write } from '../db/transaction.ts';
import { parseText } from '../input/values.ts';
import type { Task } from '../model.ts';
import type { Session } from '../session.ts';
import { getTask } from '../tasks/rows.ts';
import { NO_ASSIGNEE } from '../tasks/save.ts';
import { asDone, type Finished, withUnblocked } from './outcomes.ts';
import { type Authority, type TaskInput, transition } from './transition.ts';

export interface ReasonInput extends TaskInput {
  reason?: string | undefined;
}

export type NotedVerb = (tx: Tx, stored: Task, authority: Authority, note: string) => Task;

export const approve: NotedVerb = (tx, stored, authority, note) =>
  transition(tx, 'approve', stored, authority, (_task, allowed) => ({
    after: asDone(tx, allowed),
    event: 'task.approve',
    track: 'approve',
    note,
  }));

export const reject: NotedVerb = (tx, stored, authority, note) =>
  transition(tx, 'reject', stored, authority, (task) => ({
    after: { ...task, ...NO_ASSIGNEE, status: 'todo', submitted_by: null },
    event: 'task.reject',
    track: 'reject',
    note,
  }));

export const block: NotedVerb = (tx, stored, authority, note) =>
  transition(tx, 'block', stored, authority, (task) => ({
    after: {
      ...task,
      ...NO_ASSIGNEE,
      status: 'blocked',
      assignee: task.assignee,
      submitted_by: null,
      blocked_reason: note || task.blocked_reason,
    },
    event: 'task.block',
    track: 'block',
    note,
  }));

export const unblock: NotedVerb = (tx, stored, authority, note) =>
  transition(tx, 'unblock', stored, authority, (task) => ({
    after: { ...task, ...NO_ASSIGNEE, status: 'todo', attempts: 0, lapses: 0 },
    event: 'task.unblock',
    track: 'unblock',
    note,
  }));

export function approveTask(session: Session, input: ReasonInput): Finished {
  const reason = parseText(input.reason ?? '', 'reason');
  return write(session, (tx) => {
    const task = getTask(tx.db, input.id);
    return withUnblocked(tx, task, approve(tx, task, input, reason));
  });
}

export function rejectTask(session: Session, input: ReasonInput): Task {
  const reason = parseText(input.reason ?? '', 'reason');
  return write(session, (tx) => reject(tx, getTask(tx.db, input.id), input, reason));
}

export function blockTask(session: Session, input: ReasonInput): Task {
  const reason = parseText(input.reason ?? '', 'reason');
  return write(session, (tx) => block(tx, getTask(tx.db, input.id), input, reason));
}

export function unblockTask(session: Session, input: TaskInput & { answer?: string | undefined }): Task {
  const answer = parseText(input.answer ?? '', 'answer');
  return write(session, (tx) => unblock(tx, getTask(tx.db, input.id), input, answer));
}
