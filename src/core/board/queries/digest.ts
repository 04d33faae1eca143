/** What happened while nobody watched, and what now waits for a person. */

import { type Duration, parseDuration } from '../../base/input/duration.ts';
import type { Task } from '../../base/model.ts';
import { Conditions } from '../../store/database/sql.ts';
import type { EventKind } from '../history/wording.ts';
import { resolveScope, type ScopeInput } from '../projects/scope.ts';
import { isDoubted } from '../review/doubt-wording.ts';
import type { Flake } from '../runs/flakes.ts';
import { type EndedRunner, endedRunners } from '../runs/fleet/lifetime.ts';
import { timeLostToLimits } from '../runs/fleet/limits.ts';
import type { Session } from '../session.ts';
import { selectTasksForReply } from '../tasks/rows.ts';
import { read } from '../transaction.ts';
import { type Overview, overviewOf } from './overview.ts';
import { type Spending, spendingSince } from './programs.ts';
import { flakesSince } from './time-spent.ts';

export interface Digest
  extends Spending,
    Pick<Overview, 'project' | 'paused' | 'needs_person' | 'unlanded' | 'requests' | 'landers'> {
  since: number;
  /** The tasks whose doubts await a decision, however old, including those that a reviewer has claimed. */
  doubted: Task[];
  /** The tasks that landed in the period, apart from those that have since been reverted. */
  landed: Task[];
  reverted: Task[];
  /** Epics are left out, because nobody works on them. */
  done: Task[];
  /** The tasks with a failed attempt, or with a question, whatever has become of them since. */
  failed: Task[];
  asked: Task[];
  /** How long at least one runner was waiting out a rate limit. */
  limited_ms: number;
  flakes: Flake[];
  ended_runners: EndedRunner[];
}

export function digest(session: Session, input: ScopeInput & { since?: Duration | undefined }): Digest {
  const periodMs = parseDuration(input.since ?? '12h', 'period');
  return read(session, (tx) => {
    const { db, now } = tx;
    const { project, paused, needs_person, unlanded, requests, landers } = overviewOf(tx, session, input);
    const { onlyId } = resolveScope(db, session, input);
    const since = Math.max(0, now - periodMs);
    const tasksWhere = (condition: string, ...params: (string | number)[]): Task[] => {
      const where = new Conditions().add(condition, ...params).equal('t.project_id', onlyId);
      return selectTasksForReply(db, `WHERE ${where.sql} ORDER BY t.moved_at DESC, t.id DESC`, ...where.params);
    };
    const tasksWith = (kind: EventKind): Task[] =>
      tasksWhere('t.id IN (SELECT task_id FROM events WHERE kind = ? AND ts >= ?)', kind, since);
    return {
      ...{ project, since, paused, needs_person, unlanded, requests, landers },
      doubted: tasksWhere("t.status IN ('review', 'doing') AND t.doubts <> '[]'").filter(isDoubted).reverse(),
      landed: tasksWith('task.land').filter(({ landed_commit }) => landed_commit !== null),
      reverted: tasksWith('task.revert'),
      done: tasksWhere('t.done_at >= ? AND NOT t.epic', since),
      failed: tasksWith('task.fail'),
      asked: tasksWith('task.block'),
      limited_ms: timeLostToLimits(tx, onlyId, since),
      ended_runners: endedRunners(tx, onlyId, since),
      flakes: flakesSince(db, onlyId, since),
      ...spendingSince(db, onlyId, since),
    };
  });
}
