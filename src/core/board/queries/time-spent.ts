/** How the time of a period was spent, and which checks were flaky. */

import { Conditions, type Sql } from '../../store/database/sql.ts';
import type { Flake } from '../runs/flakes.ts';
import type { Tx } from '../transaction.ts';
import { endedSince } from './programs.ts';

/** Each time is a sum over tasks, so work that went on side by side can add up to more than the period. */
export interface TimeSpent {
  agents_ms: number;
  setups_ms: number;
  /** The workers' checks. */
  checks_ms: number;
  /** The lander's setups, hooks and checks, for the work that landed. */
  landing_ms: number;
  /** From being accepted until landing or being sent back, or until now for work that still waits. */
  waiting_to_land_ms: number;
  /** The runs that were handed a conflict. Their time is also part of the agents', setups' and checks' times. */
  conflicts: number;
  conflicts_ms: number;
  /** The checks that failed and then passed. Their time is also part of the checks' or the landing's time. */
  flakes: number;
  flakes_ms: number;
}

type RunTimes = Omit<TimeSpent, 'waiting_to_land_ms' | 'flakes' | 'flakes_ms'>;

const eventsSince = (projectId: number | undefined, since: number): Conditions =>
  new Conditions().add('e.ts >= ?', since).equal('e.project_id', projectId);

/** Oldest first. The cause is "" once the task has been purged. */
export function flakesSince(db: Sql, projectId: number | undefined, since: number): Flake[] {
  const where = eventsSince(projectId, since);
  return db.all<Flake>(
    `SELECT task_id, coalesce(data ->> '$.note', '') AS cause, coalesce(data ->> '$.lost_ms', 0) AS lost_ms
     FROM events e WHERE kind = 'run.flake' AND ${where.sql} ORDER BY id`,
    ...where.params,
  );
}

function waitingToLand({ db, now }: Tx, projectId: number | undefined, since: number): number {
  const ended = eventsSince(projectId, since);
  const acceptedAt = `SELECT ts FROM events WHERE task_id = e.task_id AND id < e.id
    AND data ->> '$.after.status' = 'done' ORDER BY id DESC LIMIT 1`;
  const waiting = new Conditions()
    .add("pending_commit IS NOT NULL AND landing = 'waiting'")
    .equal('project_id', projectId);
  const sql = `SELECT total(max(0, until - max(accepted_at, ?))) FROM (
    SELECT (${acceptedAt}) AS accepted_at, ts AS until FROM events e
    WHERE kind IN ('task.land', 'task.return') AND ${ended.sql}
    UNION ALL SELECT done_at, ? FROM tasks WHERE ${waiting.sql})`;
  return db.value<number>(sql, since, ...ended.params, now, ...waiting.params) ?? 0;
}

export function timeSpentSince(tx: Tx, projectId: number | undefined, since: number): TimeSpent {
  const where = endedSince(projectId, since);
  const runs = tx.db.get(
    `SELECT total(agent_ms) AS agents_ms, total(setup_ms) AS setups_ms, total(check_ms) AS checks_ms,
       total(landing_ms) AS landing_ms, total(conflicted) AS conflicts,
       total(conflicted * (coalesce(setup_ms, 0) + coalesce(agent_ms, 0) + coalesce(check_ms, 0))) AS conflicts_ms
     FROM runs r WHERE ${where.sql}`,
    ...where.params,
  ) as RunTimes;
  const flakes = flakesSince(tx.db, projectId, since);
  return {
    ...runs,
    waiting_to_land_ms: waitingToLand(tx, projectId, since),
    flakes: flakes.length,
    flakes_ms: flakes.reduce((sum, { lost_ms }) => sum + lost_ms, 0),
  };
}
