/** The board as JSON Lines. The same board always gives the same bytes. */
import type { Sql } from '../../db/sql.ts';
import { lastId } from './counters.ts';
import { isFallback } from './fields.ts';
import {
  FIELD_LISTS,
  fromRow,
  type RecordType,
  type Row,
  SNAPSHOT_VERSION,
  type StoredType,
  TABLE_OF,
} from './format.ts';

/** Each follows an index, so nothing is sorted in memory. */
const ORDER: Record<StoredType, string> = {
  project: 'id',
  setting: 'key',
  task: 'id',
  dependency: 'task_id, depends_on_id',
  log: 'task_id, id',
  claim: 'task_id, turn',
  run: 'task_id, id',
  removed_task: 'id',
  removed_dependency: 'task_id, depends_on_id',
  event: 'id',
};

/** What belongs to one project. A `+` keeps SQLite from choosing an index that is in another order. */
function conditionsFor(id: number): Record<StoredType, string> {
  const own = `+project_id = ${id}`;
  const its = `(SELECT id FROM tasks WHERE project_id = ${id} UNION ALL SELECT id FROM trash WHERE project_id = ${id})`;
  const onTask = `+task_id IN ${its}`;
  const within = `${onTask} AND +depends_on_id IN ${its}`;
  return {
    project: `id = ${id}`,
    setting: `key = 'default_project' AND value = '${id}'`,
    task: own,
    dependency: within,
    log: onTask,
    claim: onTask,
    run: onTask,
    removed_task: own,
    removed_dependency: within,
    // A task that came from another project brings its history.
    event: `${own} OR ${onTask}`,
  };
}

/** JSON allows these bare, but a terminal obeys them, an editor breaks the line at them or a diff hides them. */
const UNSEEN = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]/g;

function lineOf(type: RecordType, record: Record<string, unknown>): string {
  const shown: Record<string, unknown> = { type };
  for (const [name, field] of FIELD_LISTS[type]) if (!isFallback(field, record[name])) shown[name] = record[name];
  const json = JSON.stringify(shown);
  return `${json.replace(UNSEEN, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;
}

/** Every project, or the one given. Call it inside one transaction. */
export function* snapshotLines(db: Sql, projectId: number | undefined): Generator<string> {
  const conditions = projectId === undefined ? undefined : conditionsFor(projectId);
  yield `${JSON.stringify({ t2a: SNAPSHOT_VERSION, scope: conditions ? 'project' : 'all' })}\n`;
  for (const type of Object.keys(TABLE_OF) as StoredType[]) {
    const sql = `SELECT * FROM ${TABLE_OF[type]} WHERE ${conditions?.[type] ?? 'TRUE'} ORDER BY ${ORDER[type]}`;
    for (const row of db.each<Row>(sql)) yield lineOf(type, fromRow(type, row));
  }
  // The last two move with every write anywhere, and would put other projects' work into this one's diffs.
  for (const of of conditions ? (['project', 'task'] as const) : (['project', 'task', 'log', 'event'] as const)) {
    yield lineOf('counter', { of, last_id: lastId(db, of) });
  }
  yield '{"type":"end"}\n';
}

/** How many dependencies join this project to another, and so have no place in its export. */
export function countCrossings(db: Sql, projectId: number): number {
  const sql = `SELECT count(*) FROM task_deps d JOIN tasks a ON a.id = d.task_id JOIN tasks b ON b.id = d.depends_on_id
    WHERE (a.project_id = ?) <> (b.project_id = ?)`;
  return db.value<number>(sql, projectId, projectId) ?? 0;
}
