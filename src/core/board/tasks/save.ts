/** Every change to a task is saved here, so that each has its event. */

import type { EventData, Task } from '../../base/model.ts';
import { recordEvent } from '../history/event-rows.ts';
import type { EventKind } from '../history/wording.ts';
import { updateLanding } from '../queue/state.ts';
import type { Tx } from '../transaction.ts';
import { refreshDeferral } from './dates/deferral.ts';
import { columnOf, DESCRIBING_FIELDS } from './fields.ts';
import { toColumns } from './rows.ts';

/** The claim fields of a task that nobody has claimed. */
export const NO_CLAIM = {
  claim_id: null,
  claimed_from: null,
  claim_origin: null,
  lease_until: null,
  active_at: null,
} as const satisfies Partial<Task>;

/** The fields of a task that is neither claimed nor reserved. */
export const NO_ASSIGNEE = { ...NO_CLAIM, assignee: null, claimed_at: null } as const satisfies Partial<Task>;

/** These follow from other tasks, so no event records them. */
const DERIVED: readonly (keyof Task)[] = ['waiting_on', 'progress', 'wakes_at'];

const differ = (before: Task, after: Task, field: keyof Task): boolean =>
  typeof before[field] === 'object'
    ? JSON.stringify(before[field]) !== JSON.stringify(after[field])
    : before[field] !== after[field];

export function changedFields(before: Task, after: Task): (keyof Task)[] {
  const fields = Object.keys(before) as (keyof Task)[];
  return fields.filter((field) => !DERIVED.includes(field) && differ(before, after, field));
}

function pick(task: Task, fields: readonly (keyof Task)[]): Partial<Task> {
  const picked: Record<string, unknown> = {};
  for (const field of fields) picked[field] = task[field];
  return picked;
}

/** Replaces `before` with `wanted`, records an event of this `kind`, and returns the task as stored. */
export function saveTask(tx: Tx, before: Task, wanted: Task, kind: EventKind, data: EventData = {}): Task {
  const after = { ...wanted, updated_at: tx.now };
  if (after.status !== before.status) after.moved_at = tx.now;
  if (after.status !== 'blocked') after.blocked_reason = '';
  updateLanding(after);
  if (DESCRIBING_FIELDS.some((name) => differ(before, after, columnOf(name)))) after.revision = before.revision + 1;

  const fields = changedFields(before, after);
  const changes = pick(after, fields);
  if (fields.length > 0) {
    const columns = toColumns(changes);
    const assignments = Object.keys(columns).map((column) => `${column} = ?`);
    // The write lock already makes this safe. The condition turns a stale `before` into an error, not a double claim.
    const sql = `UPDATE tasks SET ${assignments.join(', ')} WHERE id = ? AND status = ? AND claim_id IS ?`;
    if (tx.db.run(sql, ...Object.values(columns), before.id, before.status, before.claim_id) !== 1) {
      throw new Error(`task ${before.id} changed inside its own transaction`);
    }
  }
  if ('defer_until' in changes || 'parent_id' in changes) after.wakes_at = refreshDeferral(tx, after);
  const subject = { task_id: after.id, project_id: after.project_id };
  recordEvent(tx, kind, subject, { ...data, before: pick(before, fields), after: changes });
  return after;
}
