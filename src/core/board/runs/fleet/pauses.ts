/** Pausing and resuming projects. A timed pause ends without a write, because it is ignored once its time is up. */

import { T2aError } from '../../../base/errors.ts';
import { type Duration, parseDuration } from '../../../base/input/duration.ts';
import { checkLength, optional } from '../../../base/input/values.ts';
import { LIMITS, type Pause } from '../../../base/model.ts';
import { plainLine } from '../../../base/text/plain.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { recordEvent } from '../../history/event-rows.ts';
import { maskOf } from '../../projects/masking.ts';
import { projectNamesById, resolveScope, type ScopeInput } from '../../projects/scope.ts';
import type { Session } from '../../session.ts';
import { read, type Tx, write } from '../../transaction.ts';
import * as say from './wording.ts';

export function pauseOf({ db, now }: Pick<Tx, 'db' | 'now'>, projectId: number | undefined): Pause | null {
  const sql =
    'SELECT paused_by AS "by", reason, until FROM pauses WHERE project_id = ? AND (until IS NULL OR until > ?)';
  return db.get<Pause>(sql, projectId ?? null, now) ?? null;
}

/** When the next pause, in any project, ends by the clock. */
export function nextPauseEnd(db: Sql, after: number): number | null {
  return db.value<number | null>('SELECT min(until) FROM pauses WHERE until > ?', after) ?? null;
}

export interface PauseInput extends ScopeInput {
  /** Without it, the pause lasts until somebody resumes. */
  for?: Duration | undefined;
  reason?: string | undefined;
  /** Also stop the runners' commands. */
  now?: boolean | undefined;
}

export interface PauseChange {
  paused: Pause | null;
  /** The names of the projects that were paused or resumed. */
  projects: string[];
}

function parseLength(value: Duration): number {
  const ms = parseDuration(value, '--for');
  if (ms < 1 || ms > LIMITS.leaseMs) throw new T2aError('USAGE', say.PAUSE_RANGE);
  return ms;
}

function namesOf({ db }: Tx, projectIds: readonly number[]): string[] {
  const names = projectNamesById(db);
  return projectIds.flatMap((id) => names.get(id) ?? []);
}

/** Pauses the projects, replacing any earlier pause. */
export function pauseWork(session: Session, input: PauseInput): PauseChange & { paused: Pause } {
  const lengthMs = optional(input.for, parseLength);
  const reason = plainLine(maskOf(session).text(input.reason ?? '')).toWellFormed();
  checkLength(reason, 'reason', LIMITS.titleChars);
  const stops = input.now ?? false;
  return write(session, (tx) => {
    const { projectIds } = resolveScope(tx.db, session, input);
    if (projectIds.length === 0) throw new T2aError('NOT_FOUND', say.NOTHING_TO_PAUSE);
    const until = lengthMs === undefined ? null : tx.now + lengthMs;
    for (const project_id of projectIds) {
      tx.db.run('DELETE FROM pauses WHERE project_id = ?', project_id);
      tx.db.insert('pauses', { project_id, paused_by: tx.actor, reason, until, stops_runs: Number(stops) });
      recordEvent(tx, 'project.pause', { project_id }, { until, now: stops, ...(reason && { note: reason }) });
    }
    return { paused: { by: tx.actor, reason, until }, projects: namesOf(tx, projectIds) };
  });
}

/** Resuming a project that is not paused changes nothing. */
export function resumeWork(session: Session, input: ScopeInput): PauseChange {
  return write(session, (tx) => {
    const resumed = resolveScope(tx.db, session, input).projectIds.filter((project_id) => {
      const paused = pauseOf(tx, project_id);
      tx.db.run('DELETE FROM pauses WHERE project_id = ?', project_id);
      if (paused) recordEvent(tx, 'project.resume', { project_id }, { paused });
      return paused;
    });
    return { paused: null, projects: namesOf(tx, resumed) };
  });
}

export interface PauseState {
  paused: Pause;
  /** The time left by the board's clock, since a runner on another machine may have a different time. */
  left_ms: number | null;
  stops_runs: boolean;
}

/** The pause as a runner needs it. */
export function pauseState(session: Session, _input: object): PauseState | null {
  return read(session, (tx) => {
    const projectId = resolveScope(tx.db, session, {}).project?.id;
    const paused = pauseOf(tx, projectId);
    if (!paused) return null;
    const stops = tx.db.value<number>('SELECT stops_runs FROM pauses WHERE project_id = ?', projectId ?? null);
    return { paused, left_ms: paused.until === null ? null : paused.until - tx.now, stops_runs: stops === 1 };
  });
}
