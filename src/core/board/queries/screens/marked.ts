/** What a board asks about its marked tasks, of which there may be very many. */

import type { Priority, Status, Task } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { isOpen } from '../../relations/subtasks/family.ts';
import { selectTasks } from '../../tasks/rows.ts';

const AMONG = 'WHERE t.id IN (SELECT value FROM json_each(?))';

export function removedAfter(db: Sql, eventId: number): number[] {
  const removals = "SELECT task_id FROM events NOT INDEXED WHERE id > ? AND kind = 'task.remove'";
  return db.column(`SELECT id FROM trash WHERE id IN (${removals})`, eventId);
}

export function assignedOrSubmitted(db: Sql, ids: readonly number[]): Task[] {
  const named = 'coalesce(t.assignee, t.submitted_by) IS NOT NULL';
  return selectTasks(db, `${AMONG} AND ${isOpen('t')} AND ${named}`, JSON.stringify(ids));
}

export function prioritiesOf(db: Sql, ids: readonly number[]): Map<number, Priority> {
  const rows = db.all<Pick<Task, 'id' | 'priority'>>(`SELECT id, priority FROM tasks t ${AMONG}`, JSON.stringify(ids));
  return new Map(rows.map(({ id, priority }) => [id, priority]));
}

export function statusesOf(db: Sql, ids: readonly number[]): Status[] {
  return db.column(`SELECT DISTINCT status FROM tasks t NOT INDEXED ${AMONG}`, JSON.stringify(ids));
}
