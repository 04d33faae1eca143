/** One row for each time a runner started a command on a task: what it reported, and the evidence it left. */

import type { Claim, Task, TaskRef, Usage } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import type { Session } from '../session.ts';
import { getTask, isPurged } from '../tasks/rows.ts';
import { read, type Tx } from '../transaction.ts';
import { continueClaim, renewedUntil } from '../workflow/claim-rows.ts';
import { applyEffect, type Permit } from '../workflow/transition.ts';

/** Absent text is "". The paths are on the runner's host, which need not be the database's. */
export interface Evidence extends Usage {
  output_path: string;
  repository: string;
  /** The run's private clone. */
  folder: string;
  branch: string;
  base: string;
  /** The branch that the work started from, or landed on. */
  target: string;
  /** The branch's tip at the end, or "" if it had no changes of its own. Null if format 1 did not record it. */
  work_commit: string | null;
  /** The subject of the agent's own last commit. */
  commit_subject: string;
  /** How long each step took, if it ran. */
  setup_ms: number | null;
  agent_ms: number | null;
  check_ms: number | null;
  /** 1 if the agent was handed a merge conflict. */
  conflicted: number;
  /** The end of the output. */
  output: string;
  diff: string;
  /** The latest thing that the command was seen to do, in one line. */
  activity: string;
  /** The id that the agent program gave to its conversation. */
  conversation: string | null;
  /** 1 if a rate or usage limit ended the run. */
  limited: number;
}

export interface Run extends Evidence {
  id: number;
  task_id: number;
  claim_id: string;
  worker: string;
  host: string;
  /** The agent's name with its model, or the command's name. */
  program: string;
  /**
   * A `review` run reads the work of an earlier run. It has no branch, and never changes the task's work.
   * A `hand` run is what a person did in the task's folder.
   */
  role: 'work' | 'review' | 'hand';
  started_at: number;
  activity_at: number | null;
  /** Null until the runner records how the run ended. It stays null if the runner was killed. */
  ended_at: number | null;
  /**
   * The verb with which the agent reported. `approve`, `reject` and `block` are a reviewer's answers, and the reason is
   * then in `result`.
   */
  reported: 'done' | 'submit' | 'approve' | 'reject' | 'block' | null;
  result: string;
  /** What `--subject` asked for, as the subject of the commit that lands. */
  subject: string;
  /** Its share of the time that the lander spent on setups, hooks and checks. */
  landing_ms: number | null;
  /** The files over which the lander sent its work back, one on each line. Null again once the task has landed. */
  conflict_files: string | null;
  /** The commit that put its work on the target, and the one that took it off again. */
  landed_commit: string | null;
  revert_commit: string | null;
  /** When it landed with `--keep`, which spares its branch and worktree. */
  kept_at: number | null;
  /** When a message asked for the command to be stopped and run again. */
  restart_at: number | null;
  /** How its check ended, if one ran. */
  checked: 'passed' | 'failed' | null;
}

/** In characters. */
export const EVIDENCE_LIMITS = { output: 64 * 1024, diff: 1024 * 1024 } as const;

export function findRun(db: Sql, taskId: number, claimId: string): Run | undefined {
  return db.get<Run>('SELECT * FROM runs WHERE task_id = ? AND claim_id = ?', taskId, claimId);
}

/**
 * The claim of this worker's unfinished run on the task. It is for an agent that gives only its name, and no claim id.
 */
export function unsettledClaim(db: Sql, taskId: number, worker: string): string | undefined {
  const sql = 'SELECT claim_id FROM runs WHERE task_id = ? AND worker = ? AND ended_at IS NULL ORDER BY id DESC';
  return db.value<string>(sql, taskId, worker);
}

const FIGURE_COLUMNS = [
  'limited',
  'input_tokens',
  'output_tokens',
  'cost_usd',
  'setup_ms',
  'agent_ms',
  'check_ms',
  'conflicted',
] as const;
const EVIDENCE_COLUMNS = [
  ...(['output_path', 'repository', 'branch', 'base', 'target', 'work_commit', 'output', 'diff'] as const),
  ...(['folder', 'commit_subject', 'activity', 'conversation', ...FIGURE_COLUMNS] as const),
];

export function saveEvidence({ db, now }: Tx, run: Run, evidence: Partial<Evidence>): void {
  const { output, diff, activity } = evidence;
  const bounded = {
    ...evidence,
    output: output?.slice(-EVIDENCE_LIMITS.output),
    diff: diff?.slice(0, EVIDENCE_LIMITS.diff),
  };
  // A runner may report after a purge, and must not bring the text back.
  for (const column of isPurged(db, run.task_id) ? FIGURE_COLUMNS : EVIDENCE_COLUMNS) {
    const value = bounded[column];
    if (value === undefined || value === null) continue;
    db.run(
      `UPDATE runs SET ${column} = ? WHERE id = ?`,
      typeof value === 'string' ? value.toWellFormed() : value,
      run.id,
    );
  }
  if (activity) db.run('UPDATE runs SET activity_at = ? WHERE id = ?', now, run.id);
}

/** Keeps the subject with the run of this claim or, if that has none, with the task's latest run on a branch. */
export function saveSubject(db: Sql, taskId: number, run: Run | undefined, subject: string): void {
  const latest = "SELECT max(id) FROM runs WHERE task_id = ? AND branch <> ''";
  db.run(`UPDATE runs SET subject = ? WHERE id = coalesce(?, (${latest}))`, subject, run?.id ?? null, taskId);
}

/** Keeps a person's result with the run of their work, since the commit that lands is described from it. */
export function reportOnRun(db: Sql, runId: number, result: string): Run | undefined {
  if (result) db.run('UPDATE runs SET result = ? WHERE id = ?', result, runId);
  return db.get<Run>('SELECT * FROM runs WHERE id = ?', runId);
}

/**
 * Stores an agent's `done` or `submit`, or a reviewer's answer, for the runner to act on when the run ends. The task
 * stays claimed.
 */
export function recordReport(tx: Tx, allowed: Permit, claim: Claim, result: string): Task {
  const { task, verb } = allowed;
  const isAnswer = verb !== 'done' && verb !== 'submit';
  tx.db.run(
    'UPDATE runs SET reported = ?, result = coalesce(?, result) WHERE task_id = ? AND claim_id = ?',
    ...[verb, isAnswer ? result : result || null, task.id, claim.id],
  );
  continueClaim(tx.db, claim, claim.lease_ms);
  const alive = { lease_until: renewedUntil(task, claim, tx.now), active_at: tx.now };
  const after = { ...task, ...alive, result: (!isAnswer && result) || task.result };
  return applyEffect(tx, allowed, { after, event: 'task.update', data: { reported: verb } });
}

/** A task and its author's latest run; with `withBranch`, its latest run in a worktree. */
export function latestRun(
  session: Session,
  input: { id: TaskRef; withBranch?: boolean },
): { task: Task; run: Run | undefined } {
  return read(session, ({ db }) => {
    const task = getTask(db, input.id);
    const sql = "SELECT * FROM runs WHERE task_id = ? AND iif(?, branch <> '', role = 'work') ORDER BY id DESC LIMIT 1";
    return { task, run: db.get<Run>(sql, task.id, Number(input.withBranch ?? false)) };
  });
}
