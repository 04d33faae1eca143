/** What a caller needs in order to resume work: the tasks that it has claimed, and its undelivered messages. */

import type { LogLine, Task } from '../../base/model.ts';
import { plainLine } from '../../base/text/plain.ts';
import { markDelivered, undelivered } from '../history/messages.ts';
import { ancestorsOf } from '../relations/subtasks/family.ts';
import type { Session } from '../session.ts';
import { findTask, selectTasks } from '../tasks/rows.ts';
import { peek, type Tx, write } from '../transaction.ts';
import { isUnderReview } from '../workflow/rules.ts';

export interface ClaimedTask extends Pick<Task, 'id' | 'title' | 'lease_until' | 'due_at'> {
  claim_id: string;
  reviewing: boolean;
  /**
   * The task's nearest ancestors, topmost first, if the brief has room for them. Their content is in the task's own
   * brief.
   */
  ancestors: Pick<Task, 'id' | 'title'>[];
}

export interface CallerBrief {
  caller: string;
  /** How many tasks the caller has claimed. `tasks` lists the latest few. */
  held: number;
  tasks: ClaimedTask[];
  /** The messages that this brief delivers, each in full. */
  messages: LogLine[];
  /** The first few tasks with a message that did not fit, and so is still undelivered. */
  unread: number[];
}

/** Whether a face could show all of this brief. */
export type Fits = (brief: CallerBrief) => boolean;

const MOST_TASKS = 3;
const MOST_ANCESTORS = 2;
const TITLE_LENGTH = 60;

/**
 * The caller's claimed tasks, latest first. A known claim id decides whose a task is, and otherwise the caller's name
 * does.
 */
export function claimedTasks(session: Session): Task[] {
  const tail = "WHERE t.status = 'doing' AND t.assignee = ? AND t.claim_id IS NOT NULL ORDER BY t.claimed_at DESC";
  const named = peek(session, ({ db }) => selectTasks(db, tail, session.caller));
  return named.filter(({ id, claim_id }) => (session.claims.get(id) ?? claim_id) === claim_id);
}

/**
 * Builds the brief without marking anything delivered. It includes messages in order, for as long as they fit whole.
 */
function draft({ db, actor, now }: Tx, seen: Task[], fits: Fits): CallerBrief {
  const claimed = seen.filter(({ id, claim_id }) => findTask(db, id)?.claim_id === claim_id);
  const waiting = claimed.flatMap(({ id }) => undelivered(db, id));
  const tasks = claimed.slice(0, MOST_TASKS).map((task) => ({
    id: task.id,
    title: plainLine(task.title, TITLE_LENGTH),
    claim_id: task.claim_id ?? '',
    lease_until: task.lease_until,
    due_at: task.due_at,
    reviewing: isUnderReview(task),
    ancestors: ancestorsOf(db, task)
      .slice(-MOST_ANCESTORS)
      .map(({ id, title }) => ({ id, title: plainLine(title, TITLE_LENGTH) })),
  }));
  const withFirst = (count: number): CallerBrief => ({
    caller: actor,
    held: claimed.length,
    tasks,
    messages: waiting.slice(0, count).map((line) => ({ ...line, delivered_at: now })),
    unread: [...new Set(waiting.slice(count).map(({ task_id }) => task_id))].slice(0, MOST_TASKS),
  });
  if (!fits(withFirst(0))) for (const task of tasks) task.ancestors = [];
  let count = 0;
  while (count < waiting.length && fits(withFirst(count + 1))) count++;
  return withFirst(count);
}

/** Takes the write lock only when there is a message to deliver. */
export function briefOn(session: Session, claimed: Task[], fits: Fits): CallerBrief {
  const seen = peek(session, (tx) => draft(tx, claimed, fits));
  if (seen.messages.length === 0) return seen;
  return write(session, (tx) => {
    const brief = draft(tx, claimed, fits);
    markDelivered(tx, brief.messages);
    return brief;
  });
}

export const callerBrief = (session: Session, fits: Fits): CallerBrief => briefOn(session, claimedTasks(session), fits);
