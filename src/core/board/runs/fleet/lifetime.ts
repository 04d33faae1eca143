/**
 * Requests to stop runners, and the record of how detached runners started and ended. All of this is in the audit log,
 * so it works across machines and never needs to signal a process.
 */
import { T2aError } from '../../../base/errors.ts';
import { DAY_MS } from '../../../base/model.ts';
import { Conditions } from '../../../store/database/sql.ts';
import { recordEvent } from '../../history/event-rows.ts';
import { resolveScope, type ScopeInput } from '../../projects/scope.ts';
import type { Session } from '../../session.ts';
import { peek, type Tx, write } from '../../transaction.ts';
import {
  liveRunners,
  type RunnerInfo,
  type RunnerReport,
  type StopRequest,
  saveReport,
  stopRequestFor,
} from './runners.ts';
import * as say from './wording.ts';

export function listRunners(session: Session, input: ScopeInput): RunnerInfo[] {
  return peek(session, (tx) => resolveScope(tx.db, session, input).projectIds.flatMap((id) => liveRunners(tx, id)));
}

/** Returns the runners that were asked. The request names them, so it never stops one that starts later. */
export function stopRunners(session: Session, input: ScopeInput & { now?: boolean | undefined }): RunnerInfo[] {
  // Looking first means that no database is created just to say that nothing runs.
  if (listRunners(session, input).length === 0) return [];
  return write(session, (tx) =>
    resolveScope(tx.db, session, input).projectIds.flatMap((project_id) => {
      const runners = liveRunners(tx, project_id).map(({ name }) => name);
      if (runners.length > 0) recordEvent(tx, 'run.stop', { project_id }, { runners, now: input.now ?? false });
      return liveRunners(tx, project_id);
    }),
  );
}

/** The request to stop that has been made to the calling runner, if any. */
export function stopRequest(session: Session, _input: object): StopRequest | null {
  return peek(session, ({ db }) => stopRequestFor(db, session.caller));
}

/** The first report of a detached runner. It must be on the list, because that is the only way to find and stop it. */
export function recordRunnerStart(session: Session, { log, ...report }: RunnerReport & { log: string }): null {
  const project = peek(session, ({ db }) => resolveScope(db, session, {}).project);
  if (!project) throw new T2aError('NOT_FOUND', say.NOTHING_TO_WATCH);
  return write(session, (tx) => {
    saveReport(tx, project.id, report);
    recordEvent(tx, 'run.start', { project_id: project.id }, { host: report.host, log });
    return null;
  });
}

export interface RunnerEnd {
  /** What a runner in a terminal would have printed as its error. */
  error: string | null;
  stopped_by: string | null;
}

/** Also takes the runner off the list, so that it never seems to have vanished. */
export function recordRunnerEnd(session: Session, end: RunnerEnd): null {
  return write(session, (tx) => {
    tx.db.run('DELETE FROM runners WHERE name = ?', tx.actor);
    recordEvent(tx, 'run.end', { project_id: resolveScope(tx.db, session, {}).project?.id }, { ...end });
    return null;
  });
}

export interface EndedRunner extends RunnerEnd {
  name: string;
  host: string;
  /** A file on `host`. */
  log: string;
  started_at: number;
  /** Null if the runner stopped reporting without recording its end, as when it is killed or its machine goes down. */
  ended_at: number | null;
}

export const endedBadly = ({ error, ended_at }: EndedRunner): boolean => error !== null || ended_at === null;

const STARTS_READ = 10;

/**
 * The detached runners that ended recently enough to mention, latest first. An end is mentioned until another runner is
 * detached, and for at most a day, or a week if the runner ended badly. A bad end after `since` is always mentioned.
 */
export function endedRunners(tx: Tx, projectId: number | undefined, since = tx.now): EndedRunner[] {
  const where = new Conditions().add("s.kind = 'run.start'").equal('s.project_id', projectId);
  const started = tx.db.all<EndedRunner>(
    `SELECT s.actor AS name, s.data ->> 'host' AS host, s.data ->> 'log' AS log, s.ts AS started_at,
       e.ts AS ended_at, e.data ->> 'error' AS error, e.data ->> 'stopped_by' AS stopped_by
     FROM (SELECT * FROM events s WHERE ${where.sql} ORDER BY s.id DESC LIMIT ${STARTS_READ}) s
     LEFT JOIN events e ON e.kind = 'run.end' AND e.id > s.id AND e.actor = s.actor
     GROUP BY s.actor ORDER BY s.id DESC`,
    ...where.params,
  );
  const live = new Set(liveRunners(tx, projectId).map(({ name }) => name));
  const latestStart = started[0]?.started_at ?? 0;
  return started.filter((runner) => {
    if (live.has(runner.name)) return false;
    const [lastHeard, isBad] = [runner.ended_at ?? runner.started_at, endedBadly(runner)];
    if (isBad && lastHeard >= since) return true;
    return lastHeard >= Math.max(latestStart, tx.now - (isBad ? 7 : 1) * DAY_MS);
  });
}
