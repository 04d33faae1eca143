/** Puts an export on a board, inside the caller's transaction. */

import { refreshAllDeferrals } from '../../../board/tasks/dates/deferral.ts';
import type { Tx } from '../../../board/transaction.ts';
import { raiseCounters } from '../../../store/database/counters.ts';
import type { Sql } from '../../../store/database/sql.ts';
import type { Applied } from '../batch.ts';
import { COUNTERS, lastId } from './counters.ts';
import { mergeSnapshot } from './merge.ts';
import type { Snapshot } from './snapshot.ts';
import { STORED_TYPES, TABLES, toRow } from './tables.ts';

/** A board that has ever given out an id is not empty: a copy would give it out again. */
function isEmpty(db: Sql): boolean {
  return COUNTERS.every((of) => lastId(db, of) === 0) && db.value('SELECT 1 FROM projects') === undefined;
}

/** `tasks.waiting` and `task_counts` are not exported. The triggers fill them in as the rows are inserted. */
function copySnapshot(db: Sql, snapshot: Snapshot): Applied {
  db.run('DELETE FROM meta');
  for (const type of STORED_TYPES) {
    if (type !== 'removed_task') snapshot.copyTo(db, type);
    else for (const { record } of snapshot.records(type)) db.insert(TABLES[type].name, toRow(type, record));
  }
  for (const of of COUNTERS) raiseCounters(db, [[TABLES[of].name, lastId(db, of)]]);
  for (const { record } of snapshot.records('counter')) raiseCounters(db, [[TABLES[record.of].name, record.last_id]]);
  const [inserted, dependencies] = [snapshot.count('task'), snapshot.count('dependency')];
  return { inserted, already_present: 0, left_out: 0, dependencies, warnings: [] };
}

/**
 * An empty database becomes a verbatim copy, with no event added, unless `project` asks for the tasks to go elsewhere.
 * Any other database gets them as new tasks, with the usual events and an `import` event.
 */
export function applySnapshot(tx: Tx, snapshot: Snapshot, { project }: { project?: string | undefined } = {}): Applied {
  const keepsProjects =
    project === undefined || [...snapshot.fields('project', ['name'])].every(({ name }) => name === project.trim());
  const applied =
    keepsProjects && isEmpty(tx.db) ? copySnapshot(tx.db, snapshot) : mergeSnapshot(tx, snapshot, project);
  refreshAllDeferrals(tx);
  return applied;
}
