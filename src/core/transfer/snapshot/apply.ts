/** Puts an export on a board, inside the caller's transaction. */

import type { Sql } from '../../db/sql.ts';
import type { Tx } from '../../db/transaction.ts';
import type { Applied } from '../batch.ts';
import { lastId, raiseCounter } from './counters.ts';
import { COUNTED, type Snapshot, type StoredType, TABLE_OF, toRow } from './format.ts';
import { mergeSnapshot } from './merge.ts';

const COUNTERS = Object.keys(COUNTED) as (keyof typeof COUNTED)[];

/** A board that has ever given out an id is not empty: a copy would give it out again. */
function isEmpty(db: Sql): boolean {
  return COUNTERS.every((of) => lastId(db, of) === 0) && db.value('SELECT 1 FROM projects') === undefined;
}

/** The triggers work out again what waits and the counts, since tasks come before their dependencies. */
function copySnapshot(db: Sql, snapshot: Snapshot): Applied {
  db.run('DELETE FROM meta');
  for (const type of Object.keys(TABLE_OF) as StoredType[]) {
    for (const { record } of snapshot[type]) db.insert(TABLE_OF[type], toRow(type, record));
  }
  for (const of of COUNTERS) raiseCounter(db, of, 0);
  for (const { record } of snapshot.counter) raiseCounter(db, record.of, record.last_id);
  const { task, dependency } = snapshot;
  return { inserted: task.length, already_present: 0, left_out: 0, dependencies: dependency.length, warnings: [] };
}

/**
 * An empty database becomes a verbatim copy, with no event added, unless `project` asks for the tasks to go elsewhere.
 * Any other takes them in as new tasks, and records that, the `import` event included.
 */
export function applySnapshot(tx: Tx, snapshot: Snapshot, { project }: { project?: string | undefined } = {}): Applied {
  const staysPut = project === undefined || snapshot.project.every(({ record }) => record.name === project.trim());
  return staysPut && isEmpty(tx.db) ? copySnapshot(tx.db, snapshot) : mergeSnapshot(tx, snapshot, project);
}
