/** Claiming a task, and renewing the claim. */

import { type Duration, parseLease } from '../../base/input/duration.ts';
import { optional } from '../../base/input/values.ts';
import { type Brief, DEFAULT_LEASE_MS, type Task } from '../../base/model.ts';
import { resolveScope } from '../projects/scope.ts';
import { briefForHolder } from '../queries/brief/brief.ts';
import { noTaskError, parseReadyFilter, pausedError, type ReadyQuery, selectReady } from '../queries/readiness.ts';
import { pauseOf } from '../runs/fleet/pauses.ts';
import type { Session } from '../session.ts';
import { getTask } from '../tasks/rows.ts';
import { type Tx, write } from '../transaction.ts';
import { continueClaim, openClaim, renewedUntil } from './claim-rows.ts';
import { isClaimed } from './rules.ts';
import { type Authority, type Effect, type Permit, type TaskInput, transition } from './transition.ts';

export interface LeaseInput {
  /** A duration, or `none`. */
  lease?: Duration | undefined;
}

export const leaseOf = (input: LeaseInput): number | null => parseLease(input.lease ?? DEFAULT_LEASE_MS);

/** Every new claim comes through here, so this is where a pause is enforced. */
function claimEffect(tx: Tx, allowed: Permit, authority: Authority, origin: string, leaseMs: number | null): Effect {
  const { task, forced } = allowed;
  const paused = authority.onBoard ? null : pauseOf(tx, task.project_id);
  if (paused && !authority.force) throw pausedError(tx, task.project_id, paused);
  if (paused) forced.push('pause');
  const after = openClaim(tx, task, { agent: tx.actor, origin, leaseMs });
  return { after, event: 'task.claim', data: { lease_ms: leaseMs } };
}

export function claim(tx: Tx, stored: Task, authority: Authority, origin: string, leaseMs: number | null): Task {
  return transition(tx, 'claim', stored, authority, (_task, allowed) =>
    claimEffect(tx, allowed, authority, origin, leaseMs),
  );
}

export function claimTask(session: Session, input: TaskInput & LeaseInput): Brief {
  const leaseMs = leaseOf(input);
  return write(session, (tx) =>
    briefForHolder(tx, claim(tx, getTask(tx.db, input.id), input, session.origin, leaseMs)),
  );
}

export type NextInput = Omit<ReadyQuery, 'allProjects' | 'limit' | 'offset'> & LeaseInput;

/** Claims the first ready task. */
export function nextTask(session: Session, input: NextInput): Brief {
  const leaseMs = leaseOf(input);
  const filter = parseReadyFilter(input);
  return write(session, (tx) => {
    const scope = resolveScope(tx.db, session, input);
    const [task] = selectReady(tx, scope, filter, 1);
    if (!task) throw noTaskError(tx, scope);
    return briefForHolder(tx, claim(tx, task, {}, session.origin, leaseMs));
  });
}

export interface HeartbeatInput extends TaskInput, LeaseInput {
  /** Renewed by a program on the agent's behalf, which is no sign that the agent itself is alive. */
  automatic?: boolean;
}

export function heartbeatTask(session: Session, input: HeartbeatInput): Task {
  const newLeaseMs = optional(input.lease, parseLease);
  return write(session, (tx) =>
    transition(tx, 'heartbeat', getTask(tx.db, input.id), input, (task, allowed) => {
      const { latest, owner } = allowed;
      if (!isClaimed(task) || !latest) return claimEffect(tx, allowed, input, session.origin, leaseOf(input));
      const lease_ms = newLeaseMs === undefined ? latest.lease_ms : newLeaseMs;
      continueClaim(tx.db, latest, lease_ms);
      // A renewal never shortens the lease, unless the caller gave a new length.
      const from = newLeaseMs === undefined ? task : { ...task, lease_until: null };
      const after = {
        ...task,
        lease_until: renewedUntil(from, { ...latest, lease_ms }, tx.now),
        active_at: owner && !input.automatic ? tx.now : (task.active_at ?? latest.claimed_at),
      };
      return { after, event: 'task.heartbeat', data: { lease_ms, ...(input.automatic && { automatic: true }) } };
    }),
  );
}
