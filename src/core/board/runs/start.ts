/** What the board knows about where a task's run starts in git. */

import type { Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import { nearestWork } from '../queue/foundations.ts';
import type { LandedWork, Work } from '../queue/queue.ts';
import { knownCommitsOf, landedWorkAmong, withPrerequisites } from '../queue/queue.ts';
import type { Run } from './rows.ts';

export interface Start {
  branch: string;
  /** The accepted work that it builds on and that has not landed, prerequisites first. */
  pending: Work[];
  /** The nearest tasks that it builds on and that have landed. */
  landed: LandedWork[];
  /** The commit that reverted the task's work, unless the task has landed again since. */
  revert: string | null;
  /** The branch of its open pull request, to which people may have added commits. */
  requestBranch: string | null;
  /** The last commit of each of its earlier runs. */
  known: string[];
  /** Its latest run that had a folder on this machine. One that has not `ended` was killed, or is frozen. */
  lastRun: { folder: string; ended: boolean } | null;
}

/** The code tells apart tasks of two boards that share a repository. */
const branchFor = ({ id, code }: Task): string => `t2a/${id}-${code.replace(/[^a-z\d]/gi, '').slice(0, 32)}`;

export function startOf(db: Sql, task: Task, host: string): Start {
  const nearest = nearestWork(db, task.id);
  const lastRevert = 'SELECT revert_commit FROM runs WHERE task_id = ? AND landed_commit IS NOT NULL ORDER BY id DESC';
  const pendingIds = nearest.filter(({ pending_commit }) => pending_commit !== null).map(({ id }) => id);
  const lastRun = db.get<Pick<Run, 'folder' | 'ended_at'>>(
    "SELECT folder, ended_at FROM runs WHERE task_id = ? AND role <> 'review' AND host = ? AND (folder <> '' OR ended_at IS NULL) ORDER BY id DESC",
    ...[task.id, host],
  );
  const request = task.pull_request;
  return {
    requestBranch: request?.state === 'open' && request.revert_reason === null ? request.branch : null,
    branch: task.branch ?? branchFor(task),
    pending: withPrerequisites(db, pendingIds).filter(({ status }) => status === 'done' || status === 'archive'),
    landed: landedWorkAmong(db, nearest),
    revert: db.value<string | null>(lastRevert, task.id) ?? null,
    known: knownCommitsOf(db, task.id),
    lastRun: lastRun ? { folder: lastRun.folder, ended: lastRun.ended_at !== null } : null,
  };
}
