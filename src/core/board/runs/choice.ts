/**
 * Chooses the task that a runner takes next. The wait after a failure is worked out from the board, so every runner
 * observes it.
 */

import { HOUR_MS, MINUTE_MS, type Task } from '../../base/model.ts';
import type { Conditions } from '../../store/database/sql.ts';
import { resolveScope } from '../projects/scope.ts';
import { withFilter } from '../queries/filter/conditions.ts';
import { parseWhere } from '../queries/filter/parse.ts';
import { parseReadyFilter, selectReady } from '../queries/readiness.ts';
import { blockerTest } from '../queue/foundations.ts';
import type { Session } from '../session.ts';
import type { Tx } from '../transaction.ts';
import { latestClaim } from '../workflow/claim-rows.ts';
import { agentsFor, type ListedAgent, pinsOf } from './assignment.ts';
import { findRun } from './rows.ts';

export interface Wanted {
  label?: string[] | undefined;
  /** A filter that the task must pass. */
  where?: string | undefined;
  /** The runner's agents in order of preference. Without them, a `with:` label means nothing. */
  agents?: ListedAgent[] | undefined;
  /** Tasks to pass over. */
  skip: number[];
  /** How long to leave a task alone after its first failure. */
  backoffMs?: number;
  /** Pass over a task that builds on work which has yet to land. */
  land?: boolean;
}

export interface Retry {
  id: number;
  in_ms: number;
}

/** `baseMs` doubled this many times. The doubling stops at an hour. */
export function doubledWait(baseMs: number, times: number): number {
  return Math.min(baseMs * 2 ** Math.min(times, 32), Math.max(baseMs, HOUR_MS));
}

/**
 * How many milliseconds remain before a failed task may be retried. Unblocking clears the attempts, and so ends the
 * wait.
 */
export function waitLeft({ db, now }: Pick<Tx, 'db' | 'now'>, task: Task, backoffMs: number): number {
  const latest = task.attempts > 0 ? latestClaim(db, task.id) : undefined;
  const failedAt = latest?.ended_verb === 'fail' ? latest.ended_at : null;
  // A clock that has gone back must not lengthen the wait.
  if (failedAt === null || failedAt > now) return 0;
  return failedAt + doubledWait(backoffMs, task.attempts - 1) - now;
}

/**
 * How many milliseconds to leave the task alone, because an agent that has handed it back may still be working in its
 * worktree. The wait lasts at most one lease.
 */
function worktreeBusyFor({ db, now }: Tx, task: Task): number {
  const latest = task.branch ? latestClaim(db, task.id) : undefined;
  const isRunning = latest?.ending === 'finished' && findRun(db, task.id, latest.id)?.ended_at === null;
  const termMs = latest?.lease_ms ?? MINUTE_MS;
  return isRunning ? Math.min((latest.ended_at ?? 0) + termMs - now, termMs) : 0;
}

export interface Choice {
  task?: Task;
  /** The agent that is to do `task`. */
  agent?: string | undefined;
  /** If there is no task: the failed one whose wait ends first. */
  retry?: Retry | undefined;
  /** A task was passed over because every agent that may take it is resting. */
  awaitsAgent: boolean;
  /** The tasks that were passed over because their `with:` labels name no agent that this runner has. */
  pinnedElsewhere: { id: number; labels: string[] }[];
}

export const narrowedBy =
  ({ db, now }: Tx, where: string) =>
  (conditions: Conditions): Conditions =>
    withFilter(conditions, db, now, parseWhere(where));

export function choose(tx: Tx, session: Session, wanted: Wanted): Choice {
  const { label, where, agents, skip, backoffMs = 0 } = wanted;
  const scope = resolveScope(tx.db, session, {});
  const filter = { ...parseReadyFilter({ label }), narrow: where === undefined ? undefined : narrowedBy(tx, where) };
  const hasBlockers = blockerTest(tx.db);
  const noAgentIsFree = agents?.every(({ state }) => state !== 'free');
  for (let limit = skip.length + 1; ; limit *= 4) {
    const ready = selectReady(tx, scope, filter, limit);
    const choice: Choice = { awaitsAgent: false, pinnedElsewhere: [] };
    for (const task of ready.filter(({ id }) => !skip.includes(id))) {
      if (wanted.land && hasBlockers(task.id)) continue;
      const eligible = agents && agentsFor(tx.db, task, agents);
      const agent = eligible?.find(({ state }) => state === 'free')?.name;
      const in_ms = Math.max(waitLeft(tx, task, backoffMs), worktreeBusyFor(tx, task));
      if (eligible?.length === 0) choice.pinnedElsewhere.push({ id: task.id, labels: pinsOf(task) });
      else if (eligible && agent === undefined) choice.awaitsAgent = true;
      else if (in_ms <= 0) return { ...choice, task, agent, retry: undefined };
      else if (!choice.retry || in_ms < choice.retry.in_ms) choice.retry = { id: task.id, in_ms };
      // No later task could start either, so the rest of the board is not read.
      if (noAgentIsFree && choice.awaitsAgent) return choice;
    }
    if (ready.length < limit) return choice;
  }
}
