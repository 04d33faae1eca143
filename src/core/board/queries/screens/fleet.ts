/** The state of the fleet: its runners and landers, any pause, today's cost and the landing queue. */

import type { Pause, Task } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import type { Scope } from '../../projects/scope.ts';
import { byUrgency } from '../../queue/hold.ts';
import { type LanderInfo, liveLanders } from '../../runs/fleet/landers.ts';
import { pauseOf } from '../../runs/fleet/pauses.ts';
import { liveRunners, type RunnerInfo } from '../../runs/fleet/runners.ts';
import { costSince } from '../programs.ts';
import { COUNT_LIMIT } from './places.ts';

export type Queued = Pick<Task, 'id' | 'held_reason' | 'held_detail' | 'check_line' | 'destination' | 'pr_url'>;

export interface Fleet {
  runners: RunnerInfo[];
  landers: LanderInfo[];
  /** When all projects are shown, this is the pause of the first paused project. */
  paused: Pause | null;
  /** The cost in dollars of the runs that have ended since local midnight. Null if none of them reported a cost. */
  costToday: number | null;
  /** The tasks that wait to land, with held tasks first. There are at most `COUNT_LIMIT` from each project. */
  queue: Queued[];
  /** The other tasks that have an open pull request. */
  requests: Queued[];
}

export function readQueue(db: Sql, { projectIds }: Scope): Queued[] {
  const sql = `SELECT id, held_reason, held_detail, check_line, destination, pr_url FROM tasks INDEXED BY tasks_pending
    WHERE project_id = ? AND pending_commit IS NOT NULL AND landing = 'waiting' ORDER BY done_at LIMIT ${COUNT_LIMIT}`;
  return byUrgency(projectIds.flatMap((id) => db.all<Queued>(sql, id)));
}

export function readRequests(db: Sql, { projectIds }: Scope): Queued[] {
  const sql = `SELECT id, held_reason, held_detail, check_line, destination, pr_url FROM tasks INDEXED BY tasks_requested
    WHERE project_id = ? AND pull_request ->> 'state' = 'open' AND landing IS NOT 'waiting' ORDER BY id LIMIT ${COUNT_LIMIT}`;
  return projectIds.flatMap((id) => db.all<Queued>(sql, id));
}

/** Reads the part of the fleet's state that can change as time passes, even if nobody writes. */
export function readFleet(db: Sql, { onlyId, projectIds }: Scope, now: number): Omit<Fleet, 'queue' | 'requests'> {
  return {
    runners: projectIds.flatMap((id) => liveRunners({ db, now }, id)),
    landers: liveLanders({ db, now }, onlyId),
    paused: projectIds.map((id) => pauseOf({ db, now }, id)).find(Boolean) ?? null,
    costToday: costSince(db, onlyId, new Date(now).setHours(0, 0, 0, 0)),
  };
}
