/** How work has gone lately: throughput, cycle time, where the time went, and each agent's record. */

import { type Duration, parseDuration } from '../../base/input/duration.ts';
import type { Project } from '../../base/model.ts';
import { calendarDay } from '../../base/text/time.ts';
import { Conditions } from '../../store/database/sql.ts';
import { resolveScope, type ScopeInput } from '../projects/scope.ts';
import type { Session } from '../session.ts';
import { read } from '../transaction.ts';
import { type ProgramRecord, programRecords } from './programs.ts';
import { type TimeSpent, timeSpentSince } from './time-spent.ts';

type Setback = 'failed' | 'lapsed' | 'sent_back';

export type AgentRecord = { agent: string } & Record<'done' | Setback, number>;

export interface Stats {
  project: Project | null;
  since: number;
  /** Epics are left out of every figure, because nobody works on them. */
  done: number;
  /** Every local day since then, or since the project began. */
  throughput: { day: string; done: number }[];
  /** From a task's first claim to its finish. The times are null when no finished task was ever claimed. */
  cycle_time: { count: number; median_ms: number | null; p90_ms: number | null; mean_ms: number | null };
  agents: AgentRecord[];
  programs: ProgramRecord[];
  time: TimeSpent;
}

interface FinishedRow {
  done_at: number;
  started_at: number | null;
  author: string | null;
}

function throughputOf(finished: readonly FinishedRow[], from: number, now: number): Stats['throughput'] {
  const days = new Map<string, number>();
  // Stepped by the calendar, because a day is not always 24 hours long.
  for (const date = new Date(from); calendarDay(date.getTime()) <= calendarDay(now); date.setDate(date.getDate() + 1)) {
    days.set(calendarDay(date.getTime()), 0);
  }
  for (const { done_at } of finished) days.set(calendarDay(done_at), (days.get(calendarDay(done_at)) ?? 0) + 1);
  return Array.from(days, ([day, done]) => ({ day, done }));
}

function cycleTimeOf(finished: readonly FinishedRow[]): Stats['cycle_time'] {
  const times = finished.flatMap(({ done_at, started_at }) =>
    started_at === null ? [] : Math.max(0, done_at - started_at),
  );
  times.sort((a, b) => a - b);
  const percentile = (share: number): number | null => times[Math.ceil(times.length * share) - 1] ?? null;
  const mean_ms = times.length ? Math.round(times.reduce((sum, time) => sum + time) / times.length) : null;
  return { count: times.length, median_ms: percentile(0.5), p90_ms: percentile(0.9), mean_ms };
}

/** A failure, lapse or rejection counts against whoever did the work, who is not always the event's actor. */
const SETBACKS = `SELECT
    CASE kind WHEN 'task.fail' THEN 'failed' WHEN 'task.reclaim' THEN 'lapsed' ELSE 'sent_back' END AS outcome,
    CASE kind WHEN 'task.fail' THEN coalesce(data ->> '$.before.assignee', actor)
      WHEN 'task.reclaim' THEN data ->> '$.before.assignee' ELSE data ->> '$.before.submitted_by' END AS agent,
    count(*) AS n
  FROM events WHERE kind IN ('task.fail', 'task.reclaim', 'task.reject')`;

export function boardStats(session: Session, input: ScopeInput & { since?: Duration | undefined }): Stats {
  const periodMs = parseDuration(input.since ?? '14d', 'period');
  return read(session, (tx) => {
    const { db, now } = tx;
    const { project, onlyId } = resolveScope(db, session, input);
    const since = Math.max(0, now - periodMs);
    const inScope = (time: string): Conditions =>
      new Conditions().add(`${time} >= ?`, since).equal('project_id', onlyId);

    const tasks = inScope('done_at').add('NOT epic');
    const finished = db.all<FinishedRow>(
      `SELECT done_at, coalesce(submitted_by, assignee) AS author,
         coalesce((SELECT claimed_at FROM claims WHERE task_id = tasks.id AND turn = 1), claimed_at) AS started_at
       FROM tasks WHERE ${tasks.sql}`,
      ...tasks.params,
    );
    const events = inScope('ts');
    const setbacks = db.all<{ outcome: Setback; agent: string | null; n: number }>(
      `${SETBACKS} AND ${events.sql} GROUP BY 1, 2`,
      ...events.params,
    );

    const records = new Map<string, AgentRecord>();
    const recordOf = (agent: string): AgentRecord => {
      const record = records.get(agent) ?? { agent, done: 0, failed: 0, lapsed: 0, sent_back: 0 };
      records.set(agent, record);
      return record;
    };
    for (const { author } of finished) if (author) recordOf(author).done += 1;
    for (const { agent, outcome, n } of setbacks) if (agent) recordOf(agent)[outcome] += n;

    const began = project?.created_at ?? db.value<number | null>('SELECT min(created_at) FROM projects') ?? now;
    const first = finished.reduce((earliest, { done_at }) => Math.min(earliest, done_at), began);
    return {
      project,
      since,
      done: finished.length,
      throughput: throughputOf(finished, Math.max(since, first), now),
      cycle_time: cycleTimeOf(finished),
      agents: [...records.values()].sort((a, b) => b.done - a.done || (a.agent < b.agent ? -1 : 1)),
      programs: programRecords(db, onlyId, since),
      time: timeSpentSince(tx, onlyId, since),
    };
  });
}
