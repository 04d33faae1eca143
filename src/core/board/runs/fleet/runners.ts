/** Which runners are alive. Each reports now and then, and one that has stopped reporting drops off the list. */
import { Conditions, type Sql } from '../../../store/database/sql.ts';
import { cutoff } from '../../../store/database/stalls.ts';
import { resolveScope } from '../../projects/scope.ts';
import type { Session } from '../../session.ts';
import { peek, type Tx, writeIfPossible } from '../../transaction.ts';

export type RestReason = 'limit' | 'outage' | 'no credit' | 'bad key';

export interface RestingAgent {
  agent: string;
  reason: RestReason;
  /** When the agent may work again. Null if the runner has stopped using it for good. */
  until: number | null;
}

export interface StopRequest {
  by: string;
  /** Whether the agents are stopped too, rather than left to finish. */
  now: boolean;
}

export interface RunnerInfo {
  name: string;
  host: string;
  /** The agent that it would give a new task to. */
  program: string;
  /** The agents that hold its tasks now, reviewers included. */
  working: string[];
  resting: RestingAgent[];
  workers: number;
  /** How many of its workers have claimed a task. */
  busy: number;
  /** When it will start tasks again, while it waits out a rate limit or a row of failures. */
  waiting_until: number | null;
  /** Whether that wait is for a rate limit. */
  limited: boolean;
  seen_at: number;
  stopping: StopRequest | null;
}

export interface RunnerReport extends Pick<RunnerInfo, 'host' | 'program' | 'workers'> {
  /** How long this report keeps the runner on the list. */
  termMs: number;
  waitMs: number;
  limited?: boolean;
  /** Each `until` counts from now, because the runner's clock need not be the board's. */
  resting?: RestingAgent[];
  /** How long it waits before retrying a task after the first failure. */
  backoffMs?: number;
}

export function saveReport({ db, now, actor: name }: Tx, project_id: number, input: RunnerReport): void {
  const { termMs, waitMs, host, program, workers, limited = false, backoffMs = 0 } = input;
  db.run('DELETE FROM runners WHERE name = ? OR expires_at <= ?', name, cutoff({ db, now }));
  const times = { waiting_until: waitMs > 0 ? now + waitMs : null, seen_at: now, expires_at: now + termMs };
  const resting = (input.resting ?? []).map((rest) => ({ ...rest, until: rest.until && now + rest.until }));
  const waits = { limited: Number(limited), backoff_ms: backoffMs, resting: JSON.stringify(resting) };
  db.insert('runners', { name, project_id, host, program, workers, ...times, ...waits });
}

/** The caller is the runner. A report never waits for the lock, and returns false if it was not written. */
export function reportRunner(session: Session, input: RunnerReport): boolean {
  // With no project there may be no database either, and an idle runner must not create one.
  const project = peek(session, ({ db }) => resolveScope(db, session, {}).project);
  if (!project) return false;
  let written = false;
  const report = (tx: Tx): void => {
    saveReport(tx, project.id, input);
    written = true;
  };
  writeIfPossible(session, report, 0);
  return written;
}

/** A request to stop at once outranks any other, whichever came first. */
export function stopRequestFor(db: Sql, runner: string): StopRequest | null {
  const sql = `SELECT actor AS "by", data ->> 'now' AS now FROM events WHERE kind = 'run.stop'
    AND ? IN (SELECT value FROM json_each(data, '$.runners')) ORDER BY 2 DESC LIMIT 1`;
  const request = db.get<{ by: string; now: number }>(sql, runner);
  return request ? { by: request.by, now: request.now === 1 } : null;
}

export function removeRunner(session: Session, _input: object): null {
  writeIfPossible(session, ({ db, actor }) => void db.run('DELETE FROM runners WHERE name = ?', actor), 500);
  return null;
}

/** The name of a worker or of a reviewer ends with its runner's eight random characters, a dash and a number. */
const AT_WORK = `SELECT json_group_array(r.program) FROM tasks t INDEXED BY tasks_by_status
  JOIN runs r ON r.task_id = t.id AND r.claim_id = t.claim_id
  WHERE t.status = 'doing' AND t.project_id = runners.project_id
  AND substr(rtrim(r.worker, '0123456789'), -9) = substr(runners.name || '-', -9)`;

export function liveRunners({ db, now }: Pick<Tx, 'db' | 'now'>, projectId: number | undefined): RunnerInfo[] {
  const where = new Conditions().add('expires_at > ?', cutoff({ db, now })).equal('project_id', projectId);
  const runners = db.all<
    Omit<RunnerInfo, 'busy' | 'working' | 'resting' | 'stopping'> & Record<'working' | 'resting', string>
  >(
    `SELECT name, host, program, workers, (${AT_WORK}) AS working, resting,
     iif(waiting_until > ?, waiting_until, NULL) AS waiting_until, limited, seen_at
     FROM runners WHERE ${where.sql} ORDER BY name`,
    ...[now, ...where.params],
  );
  return runners.map((runner) => {
    const working: string[] = JSON.parse(runner.working);
    const resting: RestingAgent[] = JSON.parse(runner.resting);
    return {
      ...runner,
      busy: working.length,
      stopping: stopRequestFor(db, runner.name),
      working: [...new Set(working)].sort(),
      resting: resting.filter(({ until }) => until === null || until > now),
      limited: runner.waiting_until !== null && Boolean(runner.limited),
    };
  });
}

/** The shortest retry delay among the project's live runners. Null if the project has no runner. */
export function shortestBackoff(db: Sql, projectId: number, now: number): number | null {
  const sql = 'SELECT min(backoff_ms) FROM runners WHERE project_id = ? AND expires_at > ?';
  return db.value<number | null>(sql, projectId, cutoff({ db, now })) ?? null;
}
