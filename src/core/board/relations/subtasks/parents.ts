/** Which parent a task may have, and what a new child takes from it. */

import { T2aError } from '../../../base/errors.ts';
import { parseTaskRef } from '../../../base/input/values.ts';
import { LIMITS, type Priority, type Task, type TaskRef } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { columnOfKey, getTask } from '../../tasks/rows.ts';
import { findLoopUnder } from '../dependencies/cycles.ts';
import { loopError } from '../dependencies/loops.ts';
import { descendantsOf, selfAndAncestors } from './family.ts';
import * as say from './wording.ts';

/** Only some fields of a Task, because reading `waiting_on` would list every open child each time that one is added. */
export type Parent = Pick<Task, 'id' | 'project_id' | 'priority' | 'labels'>;

export function getParent(db: Sql, ref: TaskRef): Parent {
  const key = parseTaskRef(ref);
  const row = db.get<{ id: number; project_id: number; priority: Priority; labels: string }>(
    `SELECT id, project_id, priority, labels FROM tasks WHERE ${columnOfKey(key)} = ?`,
    key,
  );
  // `getTask` says whether it was removed or never existed.
  return row ? { ...row, labels: JSON.parse(row.labels) } : getTask(db, ref);
}

export const meansNoParent = (text: string): boolean => /^(none)?$/i.test(text.trim());

export const resolveParent = (db: Sql, text: string): number | null =>
  meansNoParent(text) ? null : getParent(db, text).id;

export const tooDeepError = (): T2aError =>
  new T2aError('TOO_LARGE', say.tooDeep(LIMITS.nesting), { limit: LIMITS.nesting });

/** Why a task cannot have this parent, or undefined if it can. A task that is about to be added has no id. */
export function whyNotUnder(
  db: Sql,
  parentId: number,
  { id, project_id }: { id?: number; project_id: number },
): T2aError | undefined {
  if (getParent(db, parentId).project_id !== project_id) return new T2aError('USAGE', say.otherProject(parentId, id));
  const loop = id === undefined ? undefined : findLoopUnder(db, id, parentId);
  if (loop) return loopError(loop);
  const below = id === undefined ? 0 : descendantsOf(db, id).reduce((most, { level }) => Math.max(most, level), 0);
  return selfAndAncestors(db, parentId).length + 1 + below > LIMITS.nesting ? tooDeepError() : undefined;
}

/** The fields of a new child: its parent, and that parent's labels and priority where it was `given` none. */
export function asChildOf(
  db: Sql,
  parent: Parent,
  project_id: number,
  given: { labels?: unknown; priority?: unknown },
): Partial<Task> {
  const refusal = whyNotUnder(db, parent.id, { project_id });
  if (refusal) throw refusal;
  return {
    parent_id: parent.id,
    ...(given.labels === undefined && { labels: parent.labels }),
    ...(given.priority === undefined && { priority: parent.priority }),
  };
}
