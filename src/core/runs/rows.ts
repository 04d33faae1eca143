/** One row for each time a runner started a command on a task: what it reported, and the evidence it left. */

import type { Sql } from '../db/sql.ts';
import { read, type Tx } from '../db/transaction.ts';
import type { Claim, Task, TaskRef } from '../model.ts';
import type { Session } from '../session.ts';
import { getTask } from '../tasks/rows.ts';
import { continueClaim, renewedUntil } from '../workflow/claim-rows.ts';
import { applyEffect, type Permit } from '../workflow/transition.ts';

/** Absent text is "". The paths are on the runner's host, which need not be the database's. */
export interface Evidence {
  output_path: string;
  repository: string;
  branch: string;
  base: string;
  /** The branch that the work started from, or landed on. */
  target: string;
  /** The branch's tip at the end, or "" if it had no changes of its own. Null if format 1 did not record it. */
  work_commit: string | null;
  /** The end of the output. */
  output: string;
  diff: string;
}

export interface Run extends Evidence {
  id: number;
  task_id: number;
  claim_id: string;
  worker: string;
  host: string;
  started_at: number;
  /** Null until the runner settles it, and so for ever if the runner was killed. */
  ended_at: number | null;
  reported: 'done' | 'submit' | null;
  result: string;
  /** The commit that put its work on the target, and the one that took it off again. */
  landed_commit: string | null;
  revert_commit: string | null;
  /** When it landed with `--keep`, which spares its branch and worktree. */
  kept_at: number | null;
}

/** In characters. */
export const EVIDENCE_LIMITS = { output: 64 * 1024, diff: 1024 * 1024 } as const;

export function findRun(db: Sql, taskId: number, claimId: string): Run | undefined {
  return db.get<Run>('SELECT * FROM runs WHERE task_id = ? AND claim_id = ?', taskId, claimId);
}

/** The claim that a runner has yet to settle for this worker, which its command may know only by name. */
export function unsettledClaim(db: Sql, taskId: number, worker: string): string | undefined {
  const sql = 'SELECT claim_id FROM runs WHERE task_id = ? AND worker = ? AND ended_at IS NULL ORDER BY id DESC';
  return db.value<string>(sql, taskId, worker);
}

export function saveEvidence(db: Sql, runId: number, evidence: Partial<Evidence>): void {
  const { output_path, repository, branch, base, target, work_commit, output, diff } = evidence;
  const bounded = { output: output?.slice(-EVIDENCE_LIMITS.output), diff: diff?.slice(0, EVIDENCE_LIMITS.diff) };
  for (const [column, value] of Object.entries({
    output_path,
    repository,
    branch,
    base,
    target,
    work_commit,
    ...bounded,
  })) {
    if (typeof value === 'string') db.run(`UPDATE runs SET ${column} = ? WHERE id = ?`, value.toWellFormed(), runId);
  }
}

/** Keeps a command's `done` or `submit` for its runner to weigh. The task stays held. */
export function recordReport(tx: Tx, allowed: Permit, claim: Claim, result: string): Task {
  const { task, verb } = allowed;
  tx.db.run(
    "UPDATE runs SET reported = ?, result = coalesce(nullif(?, ''), result) WHERE task_id = ? AND claim_id = ?",
    ...[verb, result, task.id, claim.id],
  );
  continueClaim(tx.db, claim, claim.lease_ms);
  const alive = { lease_until: renewedUntil(task, claim, tx.now), active_at: tx.now };
  const after = { ...task, ...alive, result: result || task.result };
  return applyEffect(tx, allowed, { after, event: 'task.update', data: { reported: verb } });
}

/** A task and its latest run; with `withBranch`, its latest run in a worktree. */
export function latestRun(
  session: Session,
  input: { id: TaskRef; withBranch?: boolean },
): { task: Task; run: Run | undefined } {
  return read(session, ({ db }) => {
    const task = getTask(db, input.id);
    const sql = "SELECT * FROM runs WHERE task_id = ? AND (branch <> '' OR NOT ?) ORDER BY id DESC LIMIT 1";
    return { task, run: db.get<Run>(sql, task.id, Number(input.withBranch ?? false)) };
  });
}
