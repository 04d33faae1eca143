/** Tasks in board order. */

import { eachExplainingFaults } from '../db/faults.ts';
import { Conditions, type Sql } from '../db/sql.ts';
import { read } from '../db/transaction.ts';
import { optional, parseLabels, parseStatuses } from '../input/values.ts';
import { type Page, STATUSES, type Task } from '../model.ts';
import { resolveScope, type ScopeInput } from '../projects/scope.ts';
import type { Session } from '../session.ts';
import { eachTask, selectTasks } from '../tasks/rows.ts';
import { aliased } from '../workspace/caller.ts';
import { countTasks } from './counts.ts';
import { type Paging, paged } from './paging.ts';
import { withAnyLabel } from './readiness.ts';

export interface ListQuery extends ScopeInput {
  status?: string | string[] | undefined;
  /** Tasks with any of these labels. */
  label?: string | string[] | undefined;
  assignee?: string | undefined;
  /** Only the caller's tasks. */
  mine?: boolean;
}

interface Selection {
  db: Sql;
  where: Conditions;
  /** Undefined where counting would mean reading every task. */
  count: () => number | undefined;
}

function selecting<Result>(session: Session, query: ListQuery, use: (selection: Selection) => Result): Result {
  const statuses = parseStatuses(query.status);
  const labels = parseLabels(query.label);
  const assignee = query.mine ? session.caller : optional(query.assignee, (name) => aliased(session, name));
  return read(session, ({ db }) => {
    const scope = resolveScope(db, session, query);
    const where = withAnyLabel(new Conditions(), labels)
      .equal('t.project_id', scope.project?.id)
      .among('t.status', statuses)
      .equal("coalesce(t.assignee, '')", assignee);
    const tallied = labels.length === 0 && assignee === undefined;
    const count = (): number | undefined =>
      tallied ? countTasks(db, scope.projectIds, statuses.length ? statuses : STATUSES) : undefined;
    return use({ db, where, count });
  });
}

const inOrder = (where: Conditions): string => `WHERE ${where.sql} ORDER BY t.position, t.id`;

export function listTasks(session: Session, query: ListQuery & Paging): Page<Task> {
  return selecting(session, query, ({ db, where, count }) =>
    paged(
      query,
      (limit, offset) => selectTasks(db, `${inOrder(where)} LIMIT ? OFFSET ?`, ...where.params, limit, offset),
      count,
    ),
  );
}

/** The whole list, read only as it is asked for. It is one statement, so it shows the board at one moment. */
export function* streamTasks(session: Session, query: ListQuery): Generator<Task> {
  const { db, where } = selecting(session, query, (selection) => selection);
  yield* eachExplainingFaults(session.store.path, eachTask(db, inOrder(where), ...where.params));
}
