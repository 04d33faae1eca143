/** The board as JSON Lines. The same board always gives the same bytes. */
import type { Sql } from '../../../store/database/sql.ts';
import { COUNTERS, lastId } from './counters.ts';
import { isFallback } from './fields.ts';
import { FIELDS, type RecordType, SNAPSHOT_VERSION } from './format.ts';
import { fromRow, type Row, STORED_TYPES, TABLES } from './tables.ts';

/** JSON need not escape these, but they act as controls in a terminal, break a line in an editor, or hide in a diff. */
const INVISIBLE = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]/g;

function lineOf(type: RecordType, record: Record<string, unknown>): string {
  const shown: Record<string, unknown> = { type };
  for (const [name, field] of FIELDS[type]) if (!isFallback(field, record[name])) shown[name] = record[name];
  const json = JSON.stringify(shown);
  return `${json.replace(INVISIBLE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;
}

/** Yields the export of every project, or of the one given. Call it inside one transaction. */
export function* snapshotLines(db: Sql, projectId: number | undefined): Generator<string> {
  const whole = projectId === undefined;
  yield `${JSON.stringify({ t2a: SNAPSHOT_VERSION, scope: whole ? 'all' : 'project' })}\n`;
  for (const type of STORED_TYPES) {
    const { name, order, inProject } = TABLES[type];
    const sql = `SELECT * FROM ${name} WHERE ${whole ? 'TRUE' : inProject(projectId)} ORDER BY ${order}`;
    for (const row of db.each<Row>(sql)) yield lineOf(type, fromRow(type, row));
  }
  // The other counters change with every write in any project, which would clutter the diffs of one project's export.
  for (const of of whole ? COUNTERS : (['project', 'task'] as const)) {
    yield lineOf('counter', { of, last_id: lastId(db, of) });
  }
  yield '{"type":"end"}\n';
}

/** How many dependencies join this project to another, and so have no place in its export. */
export function countCrossProjectEdges(db: Sql, projectId: number): number {
  const sql = `SELECT count(*) FROM task_deps d JOIN tasks a ON a.id = d.task_id JOIN tasks b ON b.id = d.depends_on_id
    WHERE (a.project_id = ?) <> (b.project_id = ?)`;
  return db.value<number>(sql, projectId, projectId) ?? 0;
}
