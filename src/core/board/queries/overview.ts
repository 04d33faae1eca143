/** The state of a board at a glance. */

import type { Pause, Project, Status, Task } from '../../base/model.ts';
import { Conditions } from '../../store/database/sql.ts';
import { getProject, resolveScope, type ScopeInput } from '../projects/scope.ts';
import { requestedTasks, waitingTasks } from '../queue/queue.ts';
import { STRANDED } from '../relations/dependencies/abandoned.ts';
import { type Activity, activityOf } from '../runs/fleet/activity.ts';
import { type LanderInfo, liveLanders } from '../runs/fleet/landers.ts';
import { type EndedRunner, endedRunners } from '../runs/fleet/lifetime.ts';
import { pauseOf } from '../runs/fleet/pauses.ts';
import { liveRunners, type RunnerInfo } from '../runs/fleet/runners.ts';
import type { Session } from '../session.ts';
import { type DueTasks, dueTasks } from '../tasks/dates/due.ts';
import { selectTasksForReply } from '../tasks/rows.ts';
import { read, type Tx } from '../transaction.ts';
import { isClaimed, isQuiet } from '../workflow/rules.ts';
import { countByStatus, countRemaining } from './counts.ts';

export interface Overview extends DueTasks {
  /** Null for all projects, and when there is none. */
  project: Project | null;
  counts: Record<Status, number>;
  ready: number;
  deferred: number;
  /** Every claimed task, oldest claim first. */
  claims: (Task & Activity)[];
  /**
   * The tasks that are in review, are blocked, have a silent owner or wait on abandoned work. The longest waiting comes
   * first.
   */
  needs_person: Task[];
  /** The tasks that are done and wait to land, oldest first. */
  unlanded: Task[];
  /** The tasks that have an open pull request. */
  requests: Task[];
  /** When all projects are shown, this is the pause of the first paused project. */
  paused: Pause | null;
  paused_projects: string[];
  runners: RunnerInfo[];
  ended_runners: EndedRunner[];
  landers: LanderInfo[];
}

const waitingSince = (task: Task): number => task.active_at ?? task.moved_at;

export function overview(session: Session, input: ScopeInput): Overview {
  return read(session, (tx) => overviewOf(tx, session, input));
}

export function overviewOf(tx: Tx, session: Session, input: ScopeInput): Overview {
  const { db, now } = tx;
  const { project, projectIds, onlyId } = resolveScope(db, session, input);
  const where = new Conditions().among('t.status', ['doing', 'blocked', 'review']).equal('t.project_id', onlyId);
  const active = selectTasksForReply(
    db,
    `INDEXED BY tasks_by_status WHERE ${where.sql} AND (t.status <> 'doing' OR t.claim_id IS NOT NULL)`,
    ...where.params,
  );
  const { ready, deferred } = countRemaining(tx, projectIds);
  const stranded = selectTasksForReply(db, `WHERE t.id IN (${STRANDED})`).filter((task) =>
    projectIds.includes(task.project_id),
  );
  const pausedIds = projectIds.filter((id) => pauseOf(tx, id));
  return {
    project,
    counts: countByStatus(db, projectIds),
    ready,
    deferred,
    ...dueTasks(tx, projectIds),
    claims: active
      .filter(isClaimed)
      .map((task) => Object.assign(task, activityOf(db, task)))
      .sort((a, b) => (a.claimed_at ?? 0) - (b.claimed_at ?? 0) || a.id - b.id),
    needs_person: [...active, ...stranded]
      .filter((task) => !isClaimed(task) || isQuiet(task, now))
      .sort((a, b) => waitingSince(a) - waitingSince(b) || a.id - b.id),
    unlanded: waitingTasks(db, onlyId, selectTasksForReply),
    requests: requestedTasks(db, onlyId, selectTasksForReply),
    paused: pauseOf(tx, pausedIds[0]),
    paused_projects: pausedIds.map((id) => getProject(db, id).name),
    runners: liveRunners(tx, onlyId),
    ended_runners: endedRunners(tx, onlyId),
    landers: liveLanders(tx, onlyId),
  };
}
