/** Version 1 has no landing fields. They are worked out by the migration's own SQL, so that the two cannot disagree. */
import { QUEUE_OLD_BRANCHES } from '../../../store/database/migrations/format-2.ts';
import type { Snapshot } from './snapshot.ts';

export function queueOldBranches({ db }: Snapshot): void {
  db.exec(`CREATE INDEX runs_by_task ON runs (task_id, id); CREATE INDEX events_by_task ON events (task_id, id);
    ${QUEUE_OLD_BRANCHES}`);
}
