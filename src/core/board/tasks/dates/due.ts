/** What is due. A due date only flags a task: it never hides or reorders one. */

import { DAY_MS, type Task } from '../../../base/model.ts';
import { Conditions } from '../../../store/database/sql.ts';
import type { Tx } from '../../transaction.ts';
import { selectTasks } from '../rows.ts';

const SOON_MS = 7 * DAY_MS;
const MOST_LISTED = 5;

export interface DueTasks {
  /** How many open tasks are past their due date. */
  overdue: number;
  /** The first few open tasks that are overdue or due within a week, earliest first. */
  due: Task[];
}

export function dueTasks({ db, now }: Tx, projectIds: readonly number[]): DueTasks {
  if (projectIds.length === 0) return { overdue: 0, due: [] };
  const { sql, params } = new Conditions().among('t.project_id', projectIds);
  const dueBefore = `INDEXED BY tasks_due WHERE ${sql} AND t.done_at IS NULL AND t.status <> 'archive' AND t.due_at < ?`;
  return {
    overdue: db.value<number>(`SELECT count(*) FROM tasks t ${dueBefore}`, ...params, now) ?? 0,
    due: selectTasks(db, `${dueBefore} ORDER BY t.due_at LIMIT ?`, ...params, now + SOON_MS, MOST_LISTED),
  };
}
