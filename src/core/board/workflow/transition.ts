/** What every verb on a task shares: check the rules, end the claim, save the change with its event and log line. */

import type { Claim, EventData, LoggedVerb, LogKind, Task, TaskRef } from '../../base/model.ts';
import { plainLine } from '../../base/text/plain.ts';
import { addLogLine } from '../history/log-rows.ts';
import type { EventKind } from '../history/wording.ts';
import { needsApproval } from '../projects/scope.ts';
import { awaitedTasks } from '../relations/dependencies/edges.ts';
import { settleEpics } from '../relations/subtasks/epics.ts';
import { requireSavedFolder } from '../runs/by-hand.ts';
import { notAllowed } from '../runs/confinement.ts';
import { deferredBy } from '../tasks/dates/deferral.ts';
import { getTask } from '../tasks/rows.ts';
import { saveTask } from '../tasks/save.ts';
import type { Tx } from '../transaction.ts';
import { endClaim, findClaim, latestClaim } from './claim-rows.ts';
import { type Force, judge, type Ruling, type Verb } from './rules.ts';

export interface Authority {
  /** The id of the caller's claim. When it is given, it decides instead of the caller's name. */
  claim?: string | undefined;
  force?: Force | undefined;
  /** A person is acting on the full-screen board, where a pause does not apply. */
  onBoard?: boolean | undefined;
}

export interface TaskInput extends Authority {
  id: TaskRef;
}

/** A verb that the workflow has allowed. */
export interface Permit extends Ruling {
  verb: Verb;
  /**
   * The task as it is stored. It differs from `task` when the caller's lease has lapsed and the caller resumes its
   * claim.
   */
  stored: Task;
  /** The task's latest claim, running or not. */
  latest: Claim | undefined;
}

export function permit(tx: Tx, verb: Verb, stored: Task, { claim, force }: Authority): Permit {
  // This comes before the other rules, whose refusals would send the agent to further work or to `--force`.
  if (tx.ownRun && (force || stored.id !== tx.ownRun.task_id)) throw notAllowed(tx.ownRun);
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
    reviewRequired: verb === 'done' && needsApproval(db, stored),
    deferredBy: () => deferredBy(db, stored),
    pending: () => awaitedTasks(db, stored),
  });
  requireSavedFolder(tx, verb, ruling);
  return { ...ruling, verb, stored, latest };
}

/** Records how the latest claim ended. After this its owner cannot resume it. */
export function settleClaim(tx: Tx, { latest, owner, verb }: Permit): void {
  if (latest?.ending === null) endClaim(tx, latest, owner ? 'finished' : 'revoked', verb);
  else if (latest?.ending === 'lapsed') endClaim(tx, latest, owner ? 'finished' : 'replaced', verb);
}

export interface Effect {
  after: Task;
  event: EventKind;
  /** The kind of log line to leave. The line holds the remark in full, and the event only its start. */
  log?: LogKind | undefined;
  remark?: string | undefined;
  data?: EventData;
}

/** The effect of a verb that leaves an event and a log line under its own name. */
export function logged(verb: LoggedVerb, remark: string, after: Task): Effect {
  return { after, event: `task.${verb}`, log: verb, remark };
}

export function applyEffect(tx: Tx, allowed: Permit, { after, event, log, remark = '', data }: Effect): Task {
  const { verb, stored, latest, forced } = allowed;
  // Assigning a lapsed task to the agent that lost it leaves the claim as it is, so that the agent can still resume.
  const keptForOwner = verb === 'assign' && latest?.ending === 'lapsed' && after.assignee === latest.agent;
  if (after.claim_id !== latest?.id && !keptForOwner) settleClaim(tx, allowed);
  if (log) addLogLine(tx, stored.id, log, remark);
  const saved = saveTask(tx, stored, after, event, {
    ...data,
    ...(remark && { note: plainLine(remark, 200) }),
    ...(forced.length > 0 && { forced }),
  });
  if (stored.parent_id === null && !stored.epic) return saved;
  // Epics are settled now, because the caller may next act on a task that waits on an epic, or show this one.
  settleEpics(tx);
  return stored.epic ? getTask(tx.db, stored.id) : saved;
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
