/**
 * Explains why a task cannot be started, following its prerequisites down to those that can, and why finished work has
 * not landed.
 */

import type { Task, TaskRef } from '../../../base/model.ts';
import { joinHints } from '../../../base/text/hint.ts';
import type { Language, Phrase } from '../../../base/text/phrase.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { eachLogLine } from '../../history/log-rows.ts';
import { reviewInShort, whereLanded, whyOpen, whyUnlanded } from '../../queries/standing.ts';
import { blockersOf } from '../../queue/foundations.ts';
import { isQueued } from '../../queue/state.ts';
import { doubtLine, openDoubts } from '../../review/doubt-wording.ts';
import { landerFor } from '../../runs/fleet/landers.ts';
import { pauseOf } from '../../runs/fleet/pauses.ts';
import { describeLander, describePause } from '../../runs/fleet/wording.ts';
import type { Session } from '../../session.ts';
import { deferredBy, isDeferred } from '../../tasks/dates/deferral.ts';
import { deferred } from '../../tasks/dates/wording.ts';
import { getTask, selectTasks } from '../../tasks/rows.ts';
import { read, type Tx } from '../../transaction.ts';
import { isClaimed, isReserved } from '../../workflow/rules.ts';
import { selfAndAncestors } from '../subtasks/family.ts';
import { epicState } from '../subtasks/wording.ts';
import { linkedTasks } from './edges.ts';
import * as say from './wording.ts';

export interface Reason {
  code:
    | 'status'
    | 'held'
    | 'reserved'
    | 'waiting'
    | 'abandoned'
    | 'unlanded'
    | 'paused'
    | 'deferred'
    | 'epic'
    | 'review'
    | 'doubt';
  message: string;
  /** The task that the reason is about. */
  task_id: number;
  title: string;
  /** 0 for the task asked about, 1 for what it waits on, and so on. */
  depth: number;
  /** Whether somebody could act on that task now, because it waits on nothing. */
  can_move: boolean;
}

export interface Why {
  ready: boolean;
  reasons: Reason[];
}

type Cause = [Reason['code'], Phrase];

/** What stands in the task's way, apart from its prerequisites. */
function ownCause(task: Task, caller: string, now: number): Cause | undefined {
  if (isClaimed(task)) return ['held', say.claimed(task, now)];
  if (task.epic && task.done_at === null && task.status !== 'archive') return ['epic', epicState(task)];
  if (task.status !== 'todo') return ['status', say.inStatus(task)];
  return isReserved(task) && task.assignee !== caller ? ['reserved', say.reserved(task)] : undefined;
}

function waitingCause(db: Sql, task: Task): Cause {
  const unexplained = new Set(task.waiting_on);
  const prerequisitesOf = (id: number): number[] =>
    linkedTasks(db, id, 'prerequisites')
      .map((dep) => dep.id)
      .filter((dep) => unexplained.delete(dep));
  const prerequisites = prerequisitesOf(task.id);
  const inherited = selfAndAncestors(db, task.parent_id)
    .map((id): [number, number[]] => [id, prerequisitesOf(id)])
    .filter(([, ids]) => ids.length > 0);
  return ['waiting', say.waitsBecause(task.id, { prerequisites, inherited, children: [...unexplained] })];
}

function prerequisiteCause(db: Sql, task: Task, caller: string, now: number): Cause {
  if (task.status === 'archive') return ['abandoned', say.abandoned(task)];
  return (
    ownCause(task, caller, now) ?? (task.waiting_on.length ? waitingCause(db, task) : ['waiting', say.claimable(task)])
  );
}

function unlandedCause(tx: Tx, task: Task): Phrase | undefined {
  const lander = landerFor(tx, task);
  return whyUnlanded(task, lander && describeLander(lander, tx.now));
}

export function explainTask(session: Session, input: { id: TaskRef; lang?: Language }): Why {
  const { lang = 'en' } = input;
  return read(session, (tx) => {
    const { db, now, actor } = tx;
    const reasons: Reason[] = [];
    const add = (task: Task, depth: number, [code, words]: Cause): void => {
      const can_move =
        depth > 0 && code !== 'paused' && code !== 'deferred' && (task.waiting_on.length === 0 || code === 'abandoned');
      reasons.push({ code, message: words[lang], task_id: task.id, title: task.title, depth, can_move });
    };
    const pauseOver = (task: Task): Cause | undefined => {
      const pause = task.status === 'todo' ? pauseOf(tx, task.project_id) : null;
      return pause ? ['paused', say.paused(task, describePause(pause, now))] : undefined;
    };
    const deferralOf = (task: Task): Cause | undefined =>
      isDeferred(task, now) && task.status === 'todo' ? ['deferred', deferred(task, deferredBy(db, task))] : undefined;
    const root = getTask(db, input.id);
    const own = ownCause(root, actor, now) ?? pauseOver(root);
    const landed = root.landing === 'landed' && whereLanded(root, [...eachLogLine(db, root.id)]);
    if (own) add(root, 0, landed ? [own[0], joinHints(own[1], landed)] : own);
    const review = reviewInShort(root);
    if (review) add(root, 0, ['review', say.withFindings(review, root.agent_review?.findings ?? '')]);
    for (const line of openDoubts(root).map(doubtLine)) add(root, 0, ['doubt', say.doubt(line)]);
    const deferral = deferralOf(root);
    if (deferral) add(root, 0, deferral);
    const unlanded = unlandedCause(tx, root) ?? whyOpen(root);
    if (unlanded) add(root, 0, ['unlanded', unlanded]);
    if (root.done_at !== null && !isQueued(root)) return { ready: false, reasons };
    if (root.waiting_on.length > 0) add(root, 0, waitingCause(db, root));

    // Prerequisites that have not landed do not prevent a claim. But `run --land` waits for them, and so does the
    // task's own landing.
    for (const id of blockersOf(db, root.id)) {
      const prerequisite = getTask(db, id);
      const cause = unlandedCause(tx, prerequisite);
      if (cause) add(prerequisite, 1, ['unlanded', cause]);
    }

    // The depth-first walk keeps its own stack, because a chain of tasks may be far deeper than the call stack allows.
    const seen = new Set<number>();
    const stack = root.waiting_on.toReversed().map((id) => ({ id, depth: 1 }));
    for (let next = stack.pop(); next; next = stack.pop()) {
      const [task] = seen.has(next.id) ? [] : selectTasks(db, 'WHERE t.id = ?', next.id);
      if (!task) continue;
      seen.add(task.id);
      const cause = deferralOf(task) ?? prerequisiteCause(db, task, actor, now);
      const claimable = cause[0] === 'waiting' && task.waiting_on.length === 0;
      add(task, next.depth, (claimable && pauseOver(task)) || cause);
      if (task.status !== 'archive')
        for (const id of task.waiting_on.toReversed()) stack.push({ id, depth: next.depth + 1 });
    }
    return { ready: !own && !deferral && root.waiting_on.length === 0, reasons };
  });
}
