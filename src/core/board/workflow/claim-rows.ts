/** The history of each task's claims. */

import type { Claim, ClaimEnding, Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import { resendMessages } from '../history/messages.ts';
import { newClaimId } from '../tasks/identifiers.ts';
import type { Tx } from '../transaction.ts';

export function latestClaim(db: Sql, taskId: number): Claim | undefined {
  return db.get<Claim>('SELECT * FROM claims WHERE task_id = ? ORDER BY turn DESC LIMIT 1', taskId);
}

export function findClaim(db: Sql, taskId: number, claimId: string): Claim | undefined {
  return db.get<Claim>('SELECT * FROM claims WHERE task_id = ? AND id = ?', taskId, claimId);
}

export interface NewClaim {
  agent: string;
  origin: string | null;
  leaseMs: number | null;
}

/** Starts a claim, and returns the task as claimed. */
export function openClaim({ db, now }: Tx, task: Task, { agent, origin, leaseMs }: NewClaim): Task {
  const id = newClaimId();
  // If the previous claim was a reviewer's, the new claim is a review too.
  const claimed_from = task.claimed_from ?? task.status;
  const turn = (db.value<number | null>('SELECT max(turn) FROM claims WHERE task_id = ?', task.id) ?? 0) + 1;
  db.insert('claims', { task_id: task.id, turn, id, agent, origin, claimed_from, claimed_at: now, lease_ms: leaseMs });
  resendMessages(db, task.id);
  return {
    ...task,
    status: 'doing',
    assignee: agent,
    claim_id: id,
    claim_origin: origin,
    claimed_from,
    claimed_at: now,
    active_at: now,
    lease_until: leaseMs === null ? null : now + leaseMs,
    submitted_by: claimed_from === 'review' ? task.submitted_by : null,
  };
}

export function endClaim({ db, now, actor }: Tx, claim: Claim, ending: ClaimEnding, verb: string): void {
  db.run(
    'UPDATE claims SET ending = ?, ended_at = ?, ended_by = ?, ended_verb = ? WHERE task_id = ? AND id = ?',
    ...[ending, now, actor, verb, claim.task_id, claim.id],
  );
}

/** Marks a claim as running, with this length: after a lapse, or when its length changes. */
export function continueClaim(db: Sql, claim: Claim, leaseMs: number | null): void {
  db.run(
    `UPDATE claims SET lease_ms = ?, ending = NULL, ended_at = NULL, ended_by = NULL, ended_verb = NULL
     WHERE task_id = ? AND id = ?`,
    ...[leaseMs, claim.task_id, claim.id],
  );
}

/** When the lease ends if it is renewed now. A renewal never shortens the lease, even if the clock has gone back. */
export function renewedUntil(task: Task, claim: Claim, now: number): number | null {
  return claim.lease_ms === null ? null : Math.max(task.lease_until ?? 0, now + claim.lease_ms);
}

/** The task, with its lease renewed if the claim is the caller's: any write by the owner shows that it is alive. */
export function renewedIfOwner(tx: Tx, task: Task, given: string | undefined): Task {
  const claimId = given ?? tx.claims?.get(task.id);
  const owns =
    task.claim_id !== null && (claimId === undefined ? task.assignee === tx.actor : claimId === task.claim_id);
  const claim = owns ? latestClaim(tx.db, task.id) : undefined;
  return claim ? { ...task, lease_until: renewedUntil(task, claim, tx.now), active_at: tx.now } : task;
}
