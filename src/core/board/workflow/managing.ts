/** Tells a face that remembers its caller's claims how a move or an assignment changed them. */

import type { Task, TaskRef } from '../../base/model.ts';
import type { Session } from '../session.ts';
import { getTask } from '../tasks/rows.ts';
import { read } from '../transaction.ts';
import { isClaimed } from './rules.ts';

/**
 * Runs `change`, and says whether the caller has a claim afterwards. A lost claim normally makes every call a conflict.
 * A caller that has been told of the loss is judged by its name instead, as long as nobody else has claimed the task.
 */
export function manageTask(
  session: Session,
  input: { id: TaskRef; toldOfLoss: ReadonlySet<number> },
  change: (session: Session) => Task,
): { task: Task; claim: 'unchanged' | 'own' | 'ended' } {
  const before = read(session, ({ db }) => getTask(db, input.id));
  const byName = input.toldOfLoss.has(before.id) && !isClaimed(before);
  const task = change(byName ? { ...session, claims: new Map() } : session);
  if (task.claim_id === before.claim_id && task.status === before.status) return { task, claim: 'unchanged' };
  return { task, claim: isClaimed(task) && task.assignee === session.caller ? 'own' : 'ended' };
}
