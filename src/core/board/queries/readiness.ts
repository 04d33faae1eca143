/** What a caller could claim now, in the order that `next` takes it. */

import { T2aError } from '../../base/errors.ts';
import { parseLabels, parseStatuses } from '../../base/input/values.ts';
import { notClaimable } from '../../base/input/wording.ts';
import { type Page, type Pause, PRIORITIES, type Status, type Task } from '../../base/model.ts';
import { Conditions, placeholders } from '../../store/database/sql.ts';
import { resolveScope, type Scope, type ScopeInput } from '../projects/scope.ts';
import { pauseOf } from '../runs/fleet/pauses.ts';
import { refusedByPause } from '../runs/fleet/wording.ts';
import type { Session } from '../session.ts';
import { hasEndedDeferral, isDeferred } from '../tasks/dates/deferral.ts';
import { selectTasks, selectTasksForReply } from '../tasks/rows.ts';
import { peek, type Tx } from '../transaction.ts';
import { afterLapse, lapsedTasks } from '../workflow/lapses.ts';
import { isReserved, OPEN_STATUSES } from '../workflow/rules.ts';
import { countRemaining, firstDeferralEnd } from './counts.ts';
import { type Paging, paged } from './paging.ts';
import * as say from './wording.ts';

export interface ReadyQuery extends ScopeInput, Paging {
  /** `todo` unless given. */
  status?: string | string[] | undefined;
  /** Tasks with any of these labels. */
  label?: string | string[] | undefined;
}

export interface ReadyFilter {
  statuses: Status[];
  labels: string[];
  /** Adds the caller's own conditions on the task `t`. */
  narrow?: ((where: Conditions) => void) | undefined;
}

export function parseReadyFilter(query: ReadyQuery): ReadyFilter {
  const statuses = parseStatuses(query.status);
  const closed = statuses.find((status) => !OPEN_STATUSES.includes(status));
  if (closed) throw new T2aError('USAGE', notClaimable(closed));
  return { statuses: statuses.length ? statuses : ['todo'], labels: parseLabels(query.label) };
}

export function withAnyLabel(where: Conditions, labels: readonly string[]): Conditions {
  if (labels.length === 0) return where;
  return where.add(`EXISTS (SELECT 1 FROM json_each(t.labels) WHERE value IN (${placeholders(labels)}))`, ...labels);
}

function inNextOrder(a: Task, b: Task): number {
  return (
    Number(isReserved(b)) - Number(isReserved(a)) ||
    Number(b.returned !== null) - Number(a.returned !== null) ||
    PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority) ||
    a.position - b.position ||
    a.id - b.id
  );
}

/** The first `limit` ready tasks (-1 for all). Each query is one range of the `tasks_ready` index, already in order. */
export function selectReady(tx: Tx, scope: Scope, filter: ReadyFilter, limit: number, select = selectTasks): Task[] {
  const { db, actor, now } = tx;
  // Work that the lander sent back goes first, so that it is redone before the target branch changes again. Such tasks
  // have a small index of their own.
  const anyReturned = db.value('SELECT 1 FROM tasks WHERE returned IS NOT NULL LIMIT 1');
  const ranges: [index: string, condition: string, ...params: number[]][] = [
    ['tasks_ready', 't.waits = 0 AND t.returned IS NULL'],
  ];
  if (anyReturned) ranges.push(['tasks_returned', 't.waits = 0 AND t.returned IS NOT NULL']);
  // Only a read can find a deferral that has ended, because every write clears those first.
  if (hasEndedDeferral(tx)) ranges.push(['tasks_deferred', 't.wakes_at <= ? AND t.waiting = 0 AND NOT t.epic', now]);
  const inRanges = (projectId: number, status: Status, reservedFor: string): Task[] => {
    const where = withAnyLabel(new Conditions(), filter.labels)
      .add('t.done_at IS NULL AND t.claim_id IS NULL AND t.submitted_by IS NOT ?', actor)
      .add('t.project_id = ? AND t.status = ? AND t.reserved_for = ?', projectId, status, reservedFor);
    filter.narrow?.(where);
    return ranges.flatMap(([index, condition, ...params]) => {
      const tail = `INDEXED BY ${index} WHERE ${where.sql} AND ${condition} ORDER BY t.rank, t.position, t.id LIMIT ?`;
      return select(db, tail, ...where.params, ...params, limit);
    });
  };
  const tasks = scope.projectIds.flatMap((projectId) =>
    filter.statuses.flatMap((status) => [actor, ''].flatMap((reservedFor) => inRanges(projectId, status, reservedFor))),
  );
  return tasks.sort(inNextOrder).slice(0, limit < 0 ? undefined : limit);
}

/**
 * The tasks whose lease has lapsed and that will be ready once the claim is ended, in the state that they will then
 * have.
 */
function readyOnceReclaimed(tx: Tx, scope: Scope, { statuses, labels }: ReadyFilter): Task[] {
  return lapsedTasks(tx)
    .map((task) => ({ ...afterLapse(task), updated_at: tx.now, moved_at: tx.now }))
    .filter((task) => scope.projectIds.includes(task.project_id) && statuses.includes(task.status))
    .filter((task) => task.waiting_on.length === 0 && !isDeferred(task, tx.now) && task.submitted_by !== tx.actor)
    .filter((task) => labels.length === 0 || labels.some((label) => task.labels.includes(label)));
}

/** Never writes, so it is safe to poll and works on a read-only file. */
export function listReady(session: Session, query: ReadyQuery): Page<Task> {
  const filter = parseReadyFilter(query);
  return peek(session, (tx) => {
    const scope = resolveScope(tx.db, session, query);
    const lapsed = readyOnceReclaimed(tx, scope, filter);
    const tallied = filter.labels.length === 0 && String(filter.statuses) === 'todo';
    return paged(
      query,
      (limit, offset) => {
        const end = limit < 0 ? undefined : offset + limit;
        const ready = [...selectReady(tx, scope, filter, end ?? -1, selectTasksForReply), ...lapsed]
          .sort(inNextOrder)
          .slice(offset, end);
        return ready.map((task) => Object.assign(task, { wakes_at: null }));
      },
      () => (tallied ? countRemaining(tx, scope.projectIds).ready + lapsed.length : undefined),
    );
  });
}

export function pausedError(tx: Tx, projectId: number, paused: Pause): T2aError {
  const details = { ...countRemaining(tx, [projectId]), finished: false, paused };
  return new T2aError('NO_TASK', refusedByPause(paused, tx.now), details);
}

/** The error for a caller that got no task. It distinguishes "nothing for now" from "all finished". */
export function noTaskError(tx: Tx, scope: Scope): T2aError {
  const paused = pauseOf(tx, scope.project?.id);
  if (scope.project && paused) return pausedError(tx, scope.project.id, paused);
  const remaining = countRemaining(tx, scope.projectIds);
  if (remaining.finished) return new T2aError('NO_TASK', say.ALL_FINISHED, remaining);
  const wakes_at = firstDeferralEnd(tx, scope.projectIds, remaining);
  return new T2aError('NO_TASK', say.nothingForNow(remaining, wakes_at), {
    ...remaining,
    ...(wakes_at && { wakes_at }),
  });
}
