/** What each lander is doing. It reports while it works, and one that has stopped reporting drops off the list. */

import type { Task } from '../../../base/model.ts';
import { Conditions } from '../../../store/database/sql.ts';
import { cutoff } from '../../../store/database/stalls.ts';
import { isQueued } from '../../queue/state.ts';
import type { Session } from '../../session.ts';
import { findTask } from '../../tasks/rows.ts';
import type { Tx } from '../../transaction.ts';
import { writeIfPossible } from '../../transaction.ts';

/**
 * `waiting` means that the lander waits for the workers' checks to end, because its own deciding check must run alone.
 */
export type LanderStep = 'merging' | 'waiting' | 'setup' | 'hooks' | 'check' | 'target check' | 'advancing';

export interface LanderInfo {
  name: string;
  host: string;
  /** The branch that it is landing on. */
  target: string;
  doing: LanderStep;
  /** The tasks of its batch. */
  task_ids: number[];
  /** How often in a row the target has moved under this batch. */
  restarts: number;
  /** When it began what it is doing. */
  since: number;
}

export interface LanderReport extends Omit<LanderInfo, 'since'> {
  /** How long it has been doing this, by its own clock. */
  forMs: number;
  /** How long this report keeps the lander on the list. */
  termMs: number;
}

/** A report is only for display, so it never waits long for the lock. */
const LOCK_WAIT_FOR_REPORT_MS = 200;

export function reportLander(session: Session, { task_ids, forMs, termMs, ...about }: LanderReport): null {
  const report = ({ db, now }: Tx): void => {
    const project_id = findTask(db, task_ids[0] ?? 0)?.project_id;
    db.run('DELETE FROM landers WHERE name = ? OR expires_at <= ?', about.name, cutoff({ db, now }));
    const times = { since: now - Math.round(forMs), expires_at: now + termMs };
    if (project_id !== undefined)
      db.insert('landers', { ...about, ...times, project_id, task_ids: JSON.stringify(task_ids) });
  };
  writeIfPossible(session, report, LOCK_WAIT_FOR_REPORT_MS);
  return null;
}

export function removeLander(session: Session, { name }: { name: string }): null {
  writeIfPossible(
    session,
    ({ db }) => void db.run('DELETE FROM landers WHERE name = ?', name),
    LOCK_WAIT_FOR_REPORT_MS,
  );
  return null;
}

export function liveLanders({ db, now }: Pick<Tx, 'db' | 'now'>, projectId: number | undefined): LanderInfo[] {
  const where = new Conditions().add('expires_at > ?', cutoff({ db, now })).equal('project_id', projectId);
  const sql = `SELECT name, host, target, doing, task_ids, restarts, since FROM landers WHERE ${where.sql} ORDER BY name`;
  return db
    .all<Omit<LanderInfo, 'task_ids'> & { task_ids: string }>(sql, ...where.params)
    .map((row) => ({ ...row, task_ids: JSON.parse(row.task_ids) }));
}

/** The lander that is at work on the queue in which this task waits. */
export const landerFor = (tx: Pick<Tx, 'db' | 'now'>, task: Task): LanderInfo | undefined =>
  isQueued(task) ? liveLanders(tx, task.project_id)[0] : undefined;
