/** What agents, runners and landers have lately done with a task, beyond what its own row says. */

import { MINUTE_MS, QUIET_AFTER_MS, type Task } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { lastMessage } from '../../history/messages.ts';
import { abandonedPrerequisites } from '../../relations/dependencies/abandoned.ts';
import { waitLeft } from '../../runs/choice.ts';
import { activityOf } from '../../runs/fleet/activity.ts';
import { shortestBackoff } from '../../runs/fleet/runners.ts';
import { isClaimed, isReady, OPEN_STATUSES } from '../../workflow/rules.ts';

export interface News {
  /** What its holder last did, in one line, or "". */
  activity: string;
  activityAt: number | null;
  /**
   * The holder has been silent `since` this time, and the silence deserves a warning `from` this later time. A runner's
   * automatic renewals do not end a silence.
   */
  quiet: { since: number; from: number } | undefined;
  /**
   * The state of the latest message. A delivered message is shown only while the holder that received it is still
   * working.
   */
  message: 'waiting' | 'delivered' | undefined;
  /** When a runner will try it again after a failure. */
  retryAt: number | null;
  /** Whether its work landed and was then reverted. */
  reverted: boolean;
  /** The prerequisites that will never finish, because they were archived. */
  abandoned: number[];
}

/**
 * A runner sees everything that its command prints, so silence is suspicious sooner. Other agents are seen only when
 * they call t2a.
 */
const RUN_QUIET_AFTER_MS = 5 * MINUTE_MS;

function quietOf(db: Sql, task: Task, activityAt: number): News['quiet'] {
  if (task.lease_until === null) return undefined;
  const since = Math.max(activityAt, task.active_at ?? task.moved_at);
  const isRun = db.value('SELECT 1 FROM runs WHERE task_id = ? AND claim_id = ?', task.id, task.claim_id) !== undefined;
  return { since, from: since + (isRun ? RUN_QUIET_AFTER_MS : QUIET_AFTER_MS) };
}

function messageOf(db: Sql, task: Task): News['message'] {
  const message = OPEN_STATUSES.includes(task.status) ? lastMessage(db, task.id) : undefined;
  if (!message) return undefined;
  if (!message.delivered_at) return 'waiting';
  return isClaimed(task) && message.delivered_at >= (task.claimed_at ?? 0) ? 'delivered' : undefined;
}

function retryOf(db: Sql, task: Task, now: number): number | null {
  const backoffMs = task.attempts > 0 && isReady(task) ? shortestBackoff(db, task.project_id, now) : null;
  const leftMs = backoffMs === null ? 0 : waitLeft({ db, now }, task, backoffMs);
  return leftMs > 0 ? now + leftMs : null;
}

function wasReverted(db: Sql, { id, branch, landing, landed_commit }: Task): boolean {
  if (branch === null || landing !== null || landed_commit !== null) return false;
  return db.value("SELECT 1 FROM task_tracks WHERE task_id = ? AND kind = 'revert'", id) !== undefined;
}

export function readNews(db: Sql, task: Task, now: number): News {
  const seen = isClaimed(task) ? activityOf(db, task) : undefined;
  const waits = (task.status === 'idea' || task.status === 'todo') && task.waiting_on.length > 0;
  return {
    activity: seen?.activity ?? '',
    activityAt: seen?.activity_at ?? null,
    quiet: quietOf(db, task, seen?.activity_at ?? 0),
    message: messageOf(db, task),
    retryAt: retryOf(db, task, now),
    reverted: wasReverted(db, task),
    abandoned: waits ? abandonedPrerequisites(db, task.id) : [],
  };
}
