import type { Sql } from '../db/sql.ts';
import { read, type Tx } from '../db/transaction.ts';
import { linkedTasks, prerequisitesWithResults } from '../dependencies/edges.ts';
import { selectLog } from '../history/log-rows.ts';
import { takeMessages } from '../history/messages.ts';
import type { Brief, Task, TaskRef } from '../model.ts';
import { getProject } from '../projects/scope.ts';
import { usageOf } from '../runs/usage.ts';
import type { Session } from '../session.ts';
import { ancestorsOf, childrenOf } from '../subtasks/family.ts';
import { getTask } from '../tasks/rows.ts';

export function briefOf(db: Sql, task: Task): Brief {
  return {
    ...task,
    project_name: getProject(db, task.project_id).name,
    tracks: selectLog(db, task.id),
    deps: prerequisitesWithResults(db, task.id),
    dependents: linkedTasks(db, task.id, 'dependents'),
    ancestors: ancestorsOf(db, task),
    children: childrenOf(db, task.id),
    usage: usageOf(db, task.id),
  };
}

/** The brief for whoever has just claimed the task, which delivers every message in its log. */
export function briefForHolder(tx: Tx, task: Task): Brief {
  takeMessages(tx, task.id);
  return briefOf(tx.db, task);
}

export function showTask(session: Session, input: { id: TaskRef }): Brief {
  return read(session, ({ db }) => briefOf(db, getTask(db, input.id)));
}
