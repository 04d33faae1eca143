import { optional, parseName } from '../../base/input/values.ts';
import { DEFAULT_LEASE_MS, type Task } from '../../base/model.ts';
import { Conditions } from '../../store/database/sql.ts';
import { aliased } from '../../store/workspace/caller.ts';
import { getProject } from '../projects/scope.ts';
import type { Session } from '../session.ts';
import { getTask, selectTasks } from '../tasks/rows.ts';
import { NO_ASSIGNEE } from '../tasks/save.ts';
import { type Tx, write } from '../transaction.ts';
import { openClaim } from './claim-rows.ts';
import { handedBack } from './lapses.ts';
import { isClaimed, isUnderReview } from './rules.ts';
import { type Authority, type Permit, type TaskInput, transition } from './transition.ts';

/** An empty name clears the assignee. */
export const parseAssignee = (name: string): string | null => (name.trim() ? parseName(name, 'assignee') : null);

function reassigned(tx: Tx, { task, latest }: Permit, assignee: string | null): Task {
  if (task.status !== 'doing') return { ...task, assignee };
  if (assignee === null) return isUnderReview(task) ? handedBack(task) : { ...task, ...NO_ASSIGNEE };
  // Work in progress that has an assignee always has a claim, so the new assignee gets one.
  const leaseMs = isClaimed(task) && latest ? latest.lease_ms : DEFAULT_LEASE_MS;
  return openClaim(tx, task, { agent: assignee, origin: null, leaseMs });
}

export function assign(tx: Tx, stored: Task, authority: Authority, assignee: string | null): Task {
  if (stored.assignee === assignee) return stored;
  return transition(tx, 'assign', stored, authority, (_task, allowed) => ({
    after: reassigned(tx, allowed, assignee),
    event: 'task.assign',
  }));
}

/** Assigns the task, to the caller unless `to` says otherwise. On an idea or a todo that reserves it. */
export function assignTask(session: Session, input: TaskInput & { to?: string | undefined }): Task {
  const assignee = input.to === undefined ? session.caller : parseAssignee(aliased(session, input.to));
  return write(session, (tx) => assign(tx, getTask(tx.db, input.id), input, assignee));
}

export interface ReassignInput {
  from: string;
  to: string;
  /** If it is absent, the tasks of every project are reassigned. */
  project?: string | undefined;
  force?: boolean | undefined;
}

/** Gives all of one name's tasks to another, or none of them. */
export function reassignTasks(session: Session, input: ReassignInput): { from: string; to: string; updated: number } {
  // Aliases are not applied to `from`, so that a wrong name that is already stored can be corrected.
  const from = parseName(input.from, 'assignee');
  const to = parseName(aliased(session, input.to), 'assignee');
  return write(session, (tx) => {
    const project = optional(input.project, (name) => getProject(tx.db, name).id);
    const where = new Conditions().equal('t.assignee', from).equal('t.project_id', project);
    const tasks = from === to ? [] : selectTasks(tx.db, `WHERE ${where.sql} ORDER BY t.id`, ...where.params);
    for (const task of tasks) assign(tx, task, { force: input.force }, to);
    return { from, to, updated: tasks.length };
  });
}
