/** The audit log a page at a time. */

import type { Event } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { selectEvents } from '../../history/event-rows.ts';

/**
 * A range of events: those newer than `from`, or older if the direction is -1. Without `from`, it starts at the oldest
 * or newest event.
 */
export interface EventStretch {
  from?: number | undefined;
  direction: 1 | -1;
  heartbeats: boolean;
}

/** Lists the project ids that events have, removed projects included, with one index seek each. The last is NULL. */
const LOGGED_PROJECTS = `WITH RECURSIVE logged(id) AS (
    SELECT min(project_id) FROM events
    UNION ALL SELECT (SELECT min(project_id) FROM events WHERE project_id > logged.id) FROM logged WHERE id IS NOT NULL)
  SELECT id FROM logged`;

/** Events that belong to no project, such as a backup, show in every one. */
export function readEvents(db: Sql, projectId: number | undefined, stretch: EventStretch, limit: number): Event[] {
  const { direction, heartbeats, from = direction > 0 ? 0 : Number.MAX_SAFE_INTEGER } = stretch;
  const [beyond, order] = direction > 0 ? ['>', 'ASC'] : ['<', 'DESC'];
  const tail = `INDEXED BY events_by_project
    WHERE project_id IS ? AND (kind = 'task.heartbeat') = ? AND id ${beyond} ? ORDER BY id ${order} LIMIT ?`;
  return (projectId === undefined ? db.column<number | null>(LOGGED_PROJECTS) : [projectId, null])
    .flatMap((project) =>
      (heartbeats ? [0, 1] : [0]).flatMap((beat) => selectEvents(db, tail, project, beat, from, limit)),
    )
    .sort((a, b) => (a.id - b.id) * direction)
    .slice(0, limit);
}
