/** What runners' commands have done and cost in a period. */

import type { Usage } from '../../base/model.ts';
import { Conditions, type Sql } from '../../store/database/sql.ts';
import { USAGE_SUMS } from '../runs/usage.ts';

export interface ProgramRecord {
  program: string;
  runs: number;
  /** Runs that finished their task or sent it to review. */
  done: number;
  failed: number;
  limited: number;
  /** How many tasks have landed with this program's work, and were not reverted. */
  landed: number;
  /** How many tasks this program attempted for the first time, and how many of those needed no further work. */
  first_tries: number;
  first_passes: number;
  /** The mean duration, leaving out the runs that a limit cut short. */
  mean_ms: number | null;
  usage: Usage;
}

/** A sum stays null if no run reported that figure. */
/** The runs of removed tasks are included, because they cost money too. */
export function endedSince(projectId: number | undefined, since: number): Conditions {
  const project = `coalesce((SELECT project_id FROM tasks WHERE id = r.task_id),
    (SELECT project_id FROM trash WHERE id = r.task_id))`;
  return new Conditions().add('r.ended_at >= ?', since).equal(project, projectId);
}

/** SQL for a run that was a full attempt at its task. One that ended at a rate limit or with a question was not. */
const wasFullAttempt = (claim: string): string =>
  `${claim}.ending = 'finished' AND ${claim}.ended_verb IN ('done', 'submit', 'fail')`;
const otherTry = (condition: string): string => `EXISTS (SELECT 1 FROM runs o
  JOIN claims oc ON oc.task_id = o.task_id AND oc.id = o.claim_id
  WHERE o.task_id = r.task_id AND o.role = 'work' AND ${wasFullAttempt('oc')} AND ${condition})`;
const FIRST_TRY = `${wasFullAttempt('c')} AND NOT ${otherTry('o.id < r.id AND o.program = r.program')}`;
/**
 * SQL for a run that needed no further attempt. A later run that was handed a merge conflict does not count against it.
 */
const PASSED = `c.ended_verb <> 'fail' AND NOT ${otherTry('o.id > r.id AND NOT o.conflicted')}`;

export function programRecords(db: Sql, projectId: number | undefined, since: number): ProgramRecord[] {
  const where = endedSince(projectId, since);
  const rows = db.all<Omit<ProgramRecord, 'usage'> & Usage>(
    `SELECT program, count(*) AS runs,
       count(*) FILTER (WHERE c.ending = 'finished' AND c.ended_verb IN ('done', 'submit')) AS done,
       count(*) FILTER (WHERE c.ending = 'finished' AND c.ended_verb = 'fail') AS failed,
       count(*) FILTER (WHERE limited) AS limited,
       count(DISTINCT r.task_id) FILTER (WHERE landed_commit IS NOT NULL AND revert_commit IS NULL) AS landed,
       count(*) FILTER (WHERE ${FIRST_TRY}) AS first_tries,
       count(*) FILTER (WHERE ${FIRST_TRY} AND ${PASSED}) AS first_passes,
       round(avg(max(0, r.ended_at - r.started_at)) FILTER (WHERE NOT limited)) AS mean_ms, ${USAGE_SUMS}
     FROM runs r LEFT JOIN claims c ON c.task_id = r.task_id AND c.id = r.claim_id
     WHERE ${where.sql} AND r.role = 'work' GROUP BY 1 ORDER BY runs DESC, 1`,
    ...where.params,
  );
  return rows.map(({ input_tokens, output_tokens, cost_usd, ...record }) => ({
    ...record,
    usage: { input_tokens, output_tokens, cost_usd },
  }));
}

export interface Spending {
  runs: number;
  /** The runs that reported no cost, leaving out those that a limit cut short. */
  uncounted_runs: number;
  usage: Usage;
}

export function spendingSince(db: Sql, projectId: number | undefined, since: number): Spending {
  const where = endedSince(projectId, since).add("r.role <> 'hand'");
  const { runs, uncounted_runs, ...usage } = db.get(
    `SELECT count(*) AS runs, count(*) FILTER (WHERE cost_usd IS NULL AND NOT limited) AS uncounted_runs, ${USAGE_SUMS}
     FROM runs r WHERE ${where.sql}`,
    ...where.params,
  ) as Omit<Spending, 'usage'> & Usage;
  return { runs, uncounted_runs, usage };
}

/** Null if no run reported a cost. Unlike `spendingSince` it needs only the index, and not the runs' long rows. */
export function costSince(db: Sql, projectId: number | undefined, since: number): number | null {
  const where = endedSince(projectId, since);
  return db.value<number | null>(`SELECT sum(cost_usd) FROM runs r WHERE ${where.sql}`, ...where.params) ?? null;
}
