/** A person takes a task over: the claim, and the record of the work that they do in its folder. */

import os from 'node:os';
import type { Doubt, Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import { notAllowed } from '../runs/confinement.ts';
import { liveRunners } from '../runs/fleet/runners.ts';
import { type Evidence, findRun, type Run, saveEvidence } from '../runs/rows.ts';
import { newClaimId } from '../tasks/identifiers.ts';
import { saveTask } from '../tasks/save.ts';
import type { Tx } from '../transaction.ts';
import { latestClaim, openClaim } from './claim-rows.ts';
import { type Force, isClaimed, isUnderReview } from './rules.ts';
import { transition } from './transition.ts';

/** The task's latest run, leaving out those that only reviewed it. */
export function lastWorkOn(db: Sql, taskId: number): Run | undefined {
  return db.get<Run>("SELECT * FROM runs WHERE task_id = ? AND role <> 'review' ORDER BY id DESC LIMIT 1", taskId);
}

export function lastAgentRunOn(db: Sql, taskId: number): Run | undefined {
  return db.get<Run>("SELECT * FROM runs WHERE task_id = ? AND role = 'work' ORDER BY id DESC LIMIT 1", taskId);
}

/** Whether a runner is still busy with the task's last run. One that was killed drops off the list of runners. */
export function isStillRunning(tx: Tx, taskId: number): boolean {
  const run = lastAgentRunOn(tx.db, taskId);
  return run?.ended_at === null && liveRunners(tx, undefined).some(({ name }) => run.worker.startsWith(`${name}-`));
}

/**
 * Gives the caller a claim with no lease. A runner's claim needs no `force`, since stopping the agent is the purpose,
 * and a pause does not apply. Work in review is taken as its author would take it, so that `done` can finish it.
 */
export function takeOver(tx: Tx, stored: Task, force: Force | undefined, origin: string): Task {
  if (tx.ownRun) throw notAllowed(tx.ownRun);
  const latest = latestClaim(tx.db, stored.id);
  const isOwn = isClaimed(stored) && stored.assignee === tx.actor;
  const isRunners = stored.claim_id !== null && findRun(tx.db, stored.id, stored.claim_id) !== undefined;
  if (isOwn && !isRunners && !isUnderReview(stored) && latest?.lease_ms === null) return stored;
  return transition(tx, 'claim', stored, { force: force || ((isOwn || isRunners) && stored) }, (task) => ({
    after: openClaim(
      tx,
      { ...task, claimed_from: task.status === 'review' || isUnderReview(task) ? 'todo' : task.claimed_from },
      { agent: tx.actor, origin, leaseMs: null },
    ),
    event: 'task.claim',
    data: { lease_ms: null },
  }));
}

export type HandWork = Pick<Evidence, 'repository' | 'folder' | 'branch' | 'base' | 'target'> & Partial<Evidence>;

/**
 * Records where a person works and what they have saved, and returns the id of that run. The run is stored as already
 * ended and belongs to no claim, because no runner will record its end.
 */
export function recordHandWork(tx: Tx, task: Task, work: HandWork): number {
  const { db, now, actor: worker } = tx;
  const last = lastWorkOn(db, task.id);
  if (last?.role !== 'hand' || last.landed_commit !== null) {
    const times = { started_at: now, ended_at: now };
    const who = { role: 'hand', worker, host: os.hostname(), claim_id: newClaimId() };
    db.insert('runs', { task_id: task.id, ...who, ...times, work_commit: '' });
  }
  const run = lastWorkOn(db, task.id) as Run;
  db.run('UPDATE runs SET ended_at = ? WHERE id = ?', now, run.id);
  saveEvidence(tx, run, work);
  if (task.branch !== work.branch) saveTask(tx, task, { ...task, branch: work.branch }, 'task.branch');
  return run.id;
}

/** Makes a fix part of the work that waits in review. */
export function amendSubmission(tx: Tx, task: Task, commit: string, doubts: Doubt[]): void {
  const amended = { pending_commit: commit || null, unchanged_at: commit ? null : tx.now, doubts };
  // A reviewing agent's approval covered the patch as it was.
  const agent_review = task.agent_review?.state === 'approved' ? null : task.agent_review;
  saveTask(tx, task, { ...task, ...amended, agent_review }, 'task.branch');
}
