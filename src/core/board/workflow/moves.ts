/** A move runs the verb that leads to the wanted status, so a key, a drag and `--status` all follow the same rules. */

import { T2aError } from '../../base/errors.ts';
import { optional, parseStatus, parseText } from '../../base/input/values.ts';
import * as say from '../../base/input/wording.ts';
import type { Status, Task } from '../../base/model.ts';
import { addLogLine } from '../history/log-rows.ts';
import { maskOf } from '../projects/masking.ts';
import { checkEpicReopening } from '../relations/subtasks/epic-rules.ts';
import type { Session } from '../session.ts';
import { type Placement, parsePlacement, place } from '../tasks/positions.ts';
import { getTask } from '../tasks/rows.ts';
import { NO_ASSIGNEE } from '../tasks/save.ts';
import { type Tx, write } from '../transaction.ts';
import { claim, type LeaseInput, leaseOf } from './claims.ts';
import { afterRefusedFinish, finish } from './outcomes.ts';
import { approve, block, reject, release, unblock } from './remark-verbs.ts';
import { isReserved, OPEN_STATUSES, type Verb, verbForMove } from './rules.ts';
import { type Authority, type TaskInput, transition } from './transition.ts';

export interface Move extends Authority {
  origin: string;
  leaseMs: number | null;
  reason: string;
  result: string;
}

function plainlyMoved(task: Task, status: Status): Task {
  const open = OPEN_STATUSES.includes(status);
  if (task.done_at !== null && !open) return { ...task, status };
  if (isReserved(task) && open) return { ...task, status };
  return { ...task, ...NO_ASSIGNEE, status, done_at: null, finished_by: null, submitted_by: null };
}

function plainMove(tx: Tx, stored: Task, authority: Authority, status: Status, remark: string): Task {
  return transition(tx, 'move', stored, authority, (task) => ({
    after: plainlyMoved(task, status),
    event: 'task.update',
    log: remark ? 'move' : undefined,
    remark,
  }));
}

export function move(tx: Tx, stored: Task, target: Status, how: Move): Task {
  if (stored.status === target) return stored;
  if (OPEN_STATUSES.includes(target)) checkEpicReopening(stored);
  const verb = verbForMove(stored, target);
  if (verb === 'move' || OPEN_STATUSES.includes(stored.status)) return applyVerb(tx, verb, stored, target, how);
  const reopened = plainMove(tx, stored, how, 'todo', '');
  // Claims from before the reopening are ignored. Otherwise the verb that ended such a claim would be mistaken for a
  // repeat.
  return applyVerb({ ...tx, claims: undefined }, verb, reopened, target, { ...how, claim: undefined });
}

function applyVerb(tx: Tx, verb: Verb, task: Task, target: Status, how: Move): Task {
  const { reason, result } = how;
  switch (verb) {
    case 'claim':
      if (reason) addLogLine(tx, task.id, 'move', reason);
      return claim(tx, task, how, how.origin, how.leaseMs);
    case 'done':
    case 'submit':
      return finish(tx, verb, task, how, result, reason || result);
    case 'release':
    case 'approve':
    case 'reject':
    case 'block':
    case 'unblock':
      return { release, approve, reject, block, unblock }[verb](tx, task, how, reason);
    default:
      return plainMove(tx, task, how, target, reason);
  }
}

export interface MoveInput extends TaskInput, LeaseInput, Placement {
  status?: string | undefined;
  reason?: string | undefined;
}

/** Moves a task to another status, to another place in its project's order, or both. */
export function moveTask(session: Session, input: MoveInput): Task {
  const status = optional(input.status, parseStatus);
  const placement = parsePlacement(input);
  if (!status && !placement) throw new T2aError('USAGE', say.NOWHERE_TO_MOVE);
  const reason = parseText(maskOf(session).text(input.reason ?? ''), 'reason');
  const how = { ...input, origin: session.origin, leaseMs: leaseOf(input), reason, result: '' };
  return write(
    session,
    (tx) => {
      const task = getTask(tx.db, input.id);
      const moved = status ? move(tx, task, status, how) : task;
      return placement ? place(tx, moved, placement, input.claim) : moved;
    },
    (tx, refusal) => afterRefusedFinish(tx, refusal, input.id, refusal.code === 'UNREAD' ? reason : ''),
  );
}
