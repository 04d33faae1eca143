/** What the holder of a task last did. */

import type { Task } from '../../../base/model.ts';
import { firstLine } from '../../../base/text/plain.ts';
import type { Sql } from '../../../store/database/sql.ts';

export interface Activity {
  activity: string;
  activity_at: number | null;
}

/** The later of the run's own activity and the holder's last log line under this claim. */
export function activityOf(db: Sql, { id, claim_id, assignee, claimed_at }: Task): Activity {
  const ofRun = db.get<Activity>(
    "SELECT activity, activity_at FROM runs WHERE task_id = ? AND claim_id = ? AND activity <> ''",
    ...[id, claim_id],
  );
  const logged = db.get<Activity>(
    `SELECT substr(content, 1, 1000) AS activity, created_at AS activity_at FROM task_tracks
     WHERE task_id = ? AND kind = 'note' AND actor = ? AND created_at >= ? ORDER BY id DESC LIMIT 1`,
    ...[id, assignee, Math.max(claimed_at ?? 0, ofRun?.activity_at ?? 0)],
  );
  const { activity = '', activity_at = null } = logged ?? ofRun ?? {};
  return { activity: firstLine(activity, 200), activity_at };
}
