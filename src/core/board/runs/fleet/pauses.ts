/** Whether a project is paused. A pause whose time is up needs no write to end: it is no longer read. */

import type { Pause } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import type { Tx } from '../../transaction.ts';

export function pauseOf({ db, now }: Pick<Tx, 'db' | 'now'>, projectId: number | undefined): Pause | null {
  const sql =
    'SELECT paused_by AS "by", reason, until FROM pauses WHERE project_id = ? AND (until IS NULL OR until > ?)';
  return db.get<Pause>(sql, projectId ?? null, now) ?? null;
}

/** When the next pause, in any project, ends by the clock. */
export function nextPauseEnd(db: Sql, after: number): number | null {
  return db.value<number | null>('SELECT min(until) FROM pauses WHERE until > ?', after) ?? null;
}
