/** What every verb on a task shares: ask the workflow, settle the claim, save the change with its event and log line. */

import type { Tx } from '../db/transaction.ts';
import { pendingPrerequisites } from '../dependencies/edges.ts';
import { addLogLine } from '../history/log-rows.ts';
import type { Claim, EventData, EventKind, LogKind, Task, TaskRef } from '../model.ts';
import { requiresReview } from '../projects/scope.ts';
import { saveTask } from '../tasks/save.ts';
import { plainLine } from '../text/plain.ts';
import { endClaim, findClaim, latestClaim } from './claim-rows.ts';
import { type Force, judge, type Ruling, type Verb } from './rules.ts';

export interface Authority {
  /** Which claim the caller has, whatever its name. */
  claim?: string | undefined;
  force?: Force | undefined;
}

export interface TaskInput extends Authority {
  id: TaskRef;
}

/** A verb that the workflow has allowed. */
export interface Permit extends Ruling {
  verb: Verb;
  /** The task as it is stored, which differs from `task` when its owner is late. */
  stored: Task;
  /** The task's latest claim, running or not. */
  latest: Claim | undefined;
}

export function permit(tx: Tx, verb: Verb, stored: Task, { claim, force }: Authority): Permit {
  const claimId = claim ?? tx.claims?.get(stored.id);
  const { db, now, actor: caller } = tx;
  const latest = latestClaim(db, stored.id);
  const ruling = judge({
    verb,
    task: stored,
    caller,
    now,
    force,
    claimId,
    claim: claimId === undefined || claimId === latest?.id ? latest : findClaim(db, stored.id, claimId),
    reviewRequired: verb === 'done' && requiresReview(db, stored.project_id),
    pending: () => pendingPrerequisites(db, stored.id),
  });
  return { ...ruling, verb, stored, latest };
}

/** Records how the latest claim ended, now that this verb takes the task out of its hands for good. */
export function settleClaim(tx: Tx, { latest, owner, verb }: Permit): void {
  if (latest?.ending === null) endClaim(tx, latest, owner ? 'finished' : 'revoked', verb);
  else if (latest?.ending === 'lapsed') endClaim(tx, latest, owner ? 'finished' : 'replaced', verb);
}

export interface Effect {
  after: Task;
  event: EventKind;
  /** The log line to leave, which carries the note in full. */
  track?: LogKind | undefined;
  note?: string | undefined;
  data?: EventData;
}

export function applyEffect(tx: Tx, allowed: Permit, { after, event, track, note = '', data }: Effect): Task {
  const { verb, stored, latest, forced } = allowed;
  // Keeping a lapsed task for its own late owner displaces nobody.
  const keptForOwner = verb === 'assign' && latest?.ending === 'lapsed' && after.assignee === latest.agent;
  if (after.claim_id !== latest?.id && !keptForOwner) settleClaim(tx, allowed);
  if (track) addLogLine(tx, stored.id, track, note);
  return saveTask(tx, stored, after, event, {
    ...data,
    ...(note && { note: plainLine(note, 200) }),
    ...(forced.length > 0 && { forced }),
  });
}

/** The common shape of a verb. `effect` gets the task as the verb should see it, and is skipped for a repeat. */
export function transition(
  tx: Tx,
  verb: Verb,
  stored: Task,
  authority: Authority,
  effect: (task: Task, allowed: Permit) => Effect,
): Task {
  const allowed = permit(tx, verb, stored, authority);
  return allowed.repeat ? stored : applyEffect(tx, allowed, effect(allowed.task, allowed));
}
