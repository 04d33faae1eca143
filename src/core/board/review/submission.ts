/** What the board knows of a task's latest work, before git is asked anything. */

import type { Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import { landingStateOf } from '../queue/state.ts';
import type { Run } from '../runs/rows.ts';

/** A run in a worktree, without its stored output and patch. */
export type Attempt = Pick<
  Run,
  'id' | 'repository' | 'folder' | 'branch' | 'base' | 'work_commit' | 'landed_commit' | 'started_at' | 'ended_at'
>;

export interface CheckOutcome {
  /** `pending`: a run is under way, and its check comes when it ends. */
  state: 'passed' | 'failed' | 'pending' | 'none';
  /** The check's command, where it is known. */
  line: string | null;
  /** Why it failed, and then the end of what it printed. */
  output: string;
}

export interface Submission {
  taskId: number;
  /** The commit that was handed in, which is what approving accepts. */
  commit: string | null;
  attempt: Attempt | undefined;
  /** Whether that attempt is still under way. */
  running: boolean;
  /** The last attempt before it that a person or the lander sent back. */
  sentBack: Attempt | undefined;
  check: CheckOutcome;
}

const ATTEMPTS = `SELECT id, repository, folder, branch, base, work_commit, landed_commit, started_at, ended_at
  FROM runs WHERE task_id = ? AND branch <> ''`;

function sentBackBefore(db: Sql, taskId: number, { id, started_at }: Attempt): Attempt | undefined {
  const sql = `${ATTEMPTS} AND id < ? AND ended_at <= (
      SELECT max(created_at) FROM task_tracks
      WHERE task_id = ? AND kind IN ('reject', 'return', 'revert') AND created_at <= ?
    ) ORDER BY id DESC LIMIT 1`;
  return db.get<Attempt>(sql, taskId, id, taskId, started_at);
}

type LatestRun = Pick<Run, 'claim_id' | 'ended_at' | 'checked'>;

function checkOf(task: Task, run: LatestRun | undefined, running: boolean): CheckOutcome {
  const line = task.check_line;
  if (running) return { state: line === null ? 'none' : 'pending', line, output: '' };
  // The lander runs the check again, on the work merged with its target.
  const landing = landingStateOf(task);
  const state = landing.kind === 'returned' && landing.reason === 'check' ? 'failed' : (run?.checked ?? 'none');
  return { state, line, output: state === 'failed' ? task.last_error : '' };
}

export function readSubmission(db: Sql, task: Task): Submission {
  const { id } = task;
  const run = db.get<LatestRun>(
    "SELECT claim_id, ended_at, checked FROM runs WHERE task_id = ? AND role <> 'review' ORDER BY id DESC",
    id,
  );
  const running = run?.ended_at === null && run.claim_id === task.claim_id;
  const attempt = db.get<Attempt>(`${ATTEMPTS} ORDER BY id DESC LIMIT 1`, id);
  return {
    taskId: id,
    commit: task.pending_commit,
    attempt,
    running: running && attempt?.ended_at === null,
    sentBack: attempt && sentBackBefore(db, id, attempt),
    check: checkOf(task, run, running),
  };
}
