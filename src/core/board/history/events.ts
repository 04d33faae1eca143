import { type Duration, parseDuration } from '../../base/input/duration.ts';
import { optional, parseChoice, parseTaskRef, parseWhole, splitList } from '../../base/input/values.ts';
import type { Event, Page, TaskRef } from '../../base/model.ts';
import { Conditions, type Sql } from '../../store/database/sql.ts';
import { getProject } from '../projects/scope.ts';
import { type Paging, paged } from '../queries/paging.ts';
import type { Session } from '../session.ts';
import { findRemoved, getTask } from '../tasks/rows.ts';
import { read } from '../transaction.ts';
import { selectEventsForReply } from './event-rows.ts';
import { EVENT_KINDS } from './wording.ts';

const DEFAULT_LIMIT = 50;

export interface EventQuery extends Paging {
  kind?: string | string[] | undefined;
  task?: TaskRef | undefined;
  actor?: string | undefined;
  project?: string | undefined;
  /** How far back to look. */
  since?: Duration | undefined;
  /** Only events after this id, oldest first. */
  after?: number | string | undefined;
}

/** Events outlive their task, so an id need not exist, and a code may be a removed task's. */
function taskIdOf(db: Sql, ref: TaskRef): number {
  const key = parseTaskRef(ref);
  if (typeof key === 'number') return key;
  return (findRemoved(db, key) ?? getTask(db, key)).id;
}

/** The audit log of all projects, newest first. */
export function listEvents(session: Session, query: EventQuery): Page<Event> {
  const kinds = splitList(query.kind).map((kind) => parseChoice(kind, EVENT_KINDS, 'kind'));
  const after = optional(query.after, (value) => parseWhole(value, 'event id', 0));
  const periodMs = optional(query.since, (value) => parseDuration(value, 'period'));
  return read(session, ({ db, now }) => {
    const where = new Conditions()
      .among('kind', kinds)
      .equal('actor', query.actor)
      .equal(
        'task_id',
        optional(query.task, (ref) => taskIdOf(db, ref)),
      )
      .equal(
        'project_id',
        optional(query.project, (name) => getProject(db, name).id),
      );
    if (after !== undefined) where.add('id > ?', after);
    if (periodMs !== undefined) where.add('ts >= ?', now - periodMs);
    const tail = `WHERE ${where.sql} ORDER BY id ${after === undefined ? 'DESC' : 'ASC'} LIMIT ? OFFSET ?`;
    return paged({ ...query, limit: query.limit ?? DEFAULT_LIMIT }, (limit, offset) =>
      selectEventsForReply(db, tail, ...where.params, limit, offset),
    );
  });
}
