/** Tasks in board order. */

import { optional, parseLabels, parseStatuses } from '../../base/input/values.ts';
import { type Page, STATUSES, type Task } from '../../base/model.ts';
import { eachExplainingFaults } from '../../store/database/faults.ts';
import { Conditions, type Sql } from '../../store/database/sql.ts';
import { aliased } from '../../store/workspace/caller.ts';
import { resolveScope, type Scope, type ScopeInput } from '../projects/scope.ts';
import type { Session } from '../session.ts';
import { eachTask, selectTasksForReply } from '../tasks/rows.ts';
import { read, type Tx } from '../transaction.ts';
import { countTasks } from './counts.ts';
import { namesProjects, withFilter } from './filter/conditions.ts';
import { type Filter, parseWhere } from './filter/parse.ts';
import { type Paging, paged } from './paging.ts';
import { withAnyLabel } from './readiness.ts';

export interface ListQuery extends ScopeInput {
  status?: string | string[] | undefined;
  /** Tasks with any of these labels. */
  label?: string | string[] | undefined;
  assignee?: string | undefined;
  /** Only the caller's tasks. */
  mine?: boolean;
  /** A filter, in the same language as on the board. */
  where?: string | undefined;
}

interface Selection {
  db: Sql;
  where: Conditions;
  /** Undefined where counting would mean reading every task. */
  count: () => number | undefined;
}

function scopeOf(db: Sql, session: Session, input: ScopeInput, filter: Filter | undefined): Scope {
  const everywhere = filter && namesProjects(filter) && input.project === undefined;
  return resolveScope(db, session, everywhere ? { allProjects: true } : input);
}

function selecting<Result>(session: Session, query: ListQuery, use: (selection: Selection) => Result): Result {
  const statuses = parseStatuses(query.status);
  const labels = parseLabels(query.label);
  const assignee = query.mine ? session.caller : optional(query.assignee, (name) => aliased(session, name));
  const filter = optional(query.where, parseWhere);
  return read(session, ({ db, now }) => {
    const scope = scopeOf(db, session, query, filter);
    const where = withAnyLabel(new Conditions(), labels)
      .equal('t.project_id', scope.onlyId)
      .among('t.status', statuses)
      .equal("coalesce(t.assignee, '')", assignee);
    if (filter) withFilter(where, db, now, filter);
    const tallied = !filter && labels.length === 0 && assignee === undefined;
    const count = (): number | undefined =>
      tallied ? countTasks(db, scope.projectIds, statuses.length ? statuses : STATUSES) : undefined;
    return use({ db, where, count });
  });
}

const inOrder = (where: Conditions): string => `WHERE ${where.sql} ORDER BY t.position, t.id`;

export function idsWhere({ db, now }: Tx, session: Session, scope: ScopeInput, filter: Filter): number[] {
  const where = new Conditions().equal('t.project_id', scopeOf(db, session, scope, filter).onlyId);
  return db.column(`SELECT t.id FROM tasks t ${inOrder(withFilter(where, db, now, filter))}`, ...where.params);
}

/**
 * Lists the open tasks before the closed ones. It uses two queries, because sorting by status would read the whole
 * project for one page.
 */
function selectOpenFirst(db: Sql, { sql, params }: Conditions, limit: number, offset: number): Task[] {
  const part = (test: 'IN' | 'NOT IN'): string => `WHERE ${sql} AND +t.status ${test} ('done', 'archive')`;
  const select = (test: 'IN' | 'NOT IN', most: number, skipped: number): Task[] =>
    selectTasksForReply(db, `${part(test)} ORDER BY t.position, t.id LIMIT ? OFFSET ?`, ...params, most, skipped);
  const open = select('NOT IN', limit, offset);
  if (open.length === limit) return open;
  const counted = offset > 0 ? db.value<number>(`SELECT count(*) FROM tasks t ${part('NOT IN')}`, ...params) : 0;
  return open.concat(select('IN', limit < 0 ? limit : limit - open.length, Math.max(0, offset - (counted ?? 0))));
}

export function listTasks(session: Session, query: ListQuery & Paging & { openFirst?: boolean }): Page<Task> {
  return selecting(session, query, ({ db, where, count }) =>
    paged(
      query,
      (limit, offset) =>
        query.openFirst
          ? selectOpenFirst(db, where, limit, offset)
          : selectTasksForReply(db, `${inOrder(where)} LIMIT ? OFFSET ?`, ...where.params, limit, offset),
      count,
    ),
  );
}

/** The whole list, read only as it is asked for. It is one statement, so it shows the board at one moment. */
export function* streamTasks(session: Session, query: ListQuery): Generator<Task> {
  const { db, where } = selecting(session, query, (selection) => selection);
  yield* eachExplainingFaults(session.store.path, eachTask(db, inOrder(where), ...where.params));
}
