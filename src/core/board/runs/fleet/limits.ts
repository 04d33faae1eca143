/** The time that runners have spent waiting out rate limits, which the audit log keeps. */
import { Conditions } from '../../../store/database/sql.ts';
import { recordEvent } from '../../history/event-rows.ts';
import { resolveScope } from '../../projects/scope.ts';
import type { Session } from '../../session.ts';
import { type Tx, write } from '../../transaction.ts';

/**
 * Records that the calling runner is waiting out a rate limit. Each call replaces its earlier wait, so a wait of 0 ends
 * it.
 */
export function recordLimit(session: Session, { waitMs }: { waitMs: number }): null {
  return write(session, (tx) => {
    const project_id = resolveScope(tx.db, session, {}).project?.id;
    recordEvent(tx, 'run.limit', { project_id }, { wait_ms: waitMs });
    return null;
  });
}

/** Time in which several runners waited counts once. */
export function timeLostToLimits({ db, now }: Tx, projectId: number | undefined, since: number): number {
  const where = new Conditions().add("kind = 'run.limit'").equal('project_id', projectId);
  const waits = db.all<{ ts: number; wait_ms: number; next: number | null }>(
    `SELECT ts, data ->> 'wait_ms' AS wait_ms, lead(ts) OVER (PARTITION BY actor ORDER BY id) AS next
     FROM events WHERE ${where.sql} ORDER BY ts`,
    ...where.params,
  );
  let lost = 0;
  let countedTo = since;
  for (const { ts, wait_ms, next } of waits) {
    const end = Math.min(ts + wait_ms, next ?? now, now);
    lost += Math.max(0, end - Math.max(ts, countedTo));
    countedTo = Math.max(countedTo, end);
  }
  return lost;
}
