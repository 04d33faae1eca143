/** The last id given out of each kind. A copy must know them, or it would reuse the id of something deleted. */
import type { Sql } from '../../../store/database/sql.ts';
import { LAST_ID } from './fields.ts';
import type { Records } from './format.ts';
import { TABLES } from './tables.ts';

type Counted = Records['counter']['of'];

export const COUNTERS: readonly Counted[] = ['project', 'task', 'log', 'event'];

/** Queries for the highest id that is still mentioned after its row was deleted. */
const MENTIONS: Partial<Record<Counted, string[]>> = {
  project: [`SELECT max(project_id) FROM events WHERE project_id <= ${LAST_ID}`],
  task: ['SELECT max(id) FROM trash', `SELECT max(task_id) FROM events WHERE task_id <= ${LAST_ID}`],
};

export function lastId(db: Sql, of: Counted): number {
  const queries = [`SELECT max(seq) FROM sqlite_sequence WHERE name = '${TABLES[of].name}'`, ...(MENTIONS[of] ?? [])];
  return Math.max(0, ...queries.map((sql) => db.value<number | null>(sql) ?? 0));
}
