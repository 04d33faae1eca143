/** Where the database keeps each type of record. */
import type { SqlValue } from '../../../store/database/sql.ts';
import { FIELDS, type Records, type RecordType } from './format.ts';

export type StoredType = Exclude<RecordType, 'counter'>;

interface Table {
  name: string;
  /** The order of its lines. It follows an index, so that nothing is sorted in memory. */
  order: string;
  /** The condition for the rows of one project. */
  inProject: (id: number) => string;
}

// A `+` keeps SQLite from choosing an index that is in another order.
const byProject = (id: number): string => `+project_id = ${id}`;
const taskIds = (id: number): string =>
  `(SELECT id FROM tasks WHERE project_id = ${id} UNION ALL SELECT id FROM trash WHERE project_id = ${id})`;
const byTask = (id: number): string => `+task_id IN ${taskIds(id)}`;
const byBothEnds = (id: number): string => `${byTask(id)} AND +depends_on_id IN ${taskIds(id)}`;

/** In the order of writing and of inserting, so a table comes after those that it refers to. */
export const TABLES: Record<StoredType, Table> = {
  project: { name: 'projects', order: 'id', inProject: (id) => `id = ${id}` },
  setting: { name: 'meta', order: 'key', inProject: (id) => `key = 'default_project' AND value = '${id}'` },
  task: { name: 'tasks', order: 'id', inProject: byProject },
  dependency: { name: 'task_deps', order: 'task_id, depends_on_id', inProject: byBothEnds },
  log: { name: 'task_tracks', order: 'task_id, id', inProject: byTask },
  claim: { name: 'claims', order: 'task_id, turn', inProject: byTask },
  run: { name: 'runs', order: 'task_id, id', inProject: byTask },
  removed_task: { name: 'trash', order: 'id', inProject: byProject },
  removed_dependency: { name: 'trash_deps', order: 'task_id, depends_on_id', inProject: byBothEnds },
  repository: { name: 'project_repositories', order: 'project_id, host, path', inProject: byProject },
  pause: { name: 'pauses', order: 'project_id', inProject: byProject },
  // A task that was moved here from another project brings its earlier events.
  event: { name: 'events', order: 'id', inProject: (id) => `${byProject(id)} OR ${byTask(id)}` },
};

export const STORED_TYPES = Object.keys(TABLES) as StoredType[];

export type Row = Record<string, SqlValue>;

/** Converts a record to a row that has a column for each field. */
function toColumns(type: RecordType, record: object): Row {
  const row = { ...record } as Row;
  for (const [name, { toColumn }] of FIELDS[type]) if (toColumn) row[name] = toColumn(row[name]);
  return row;
}

/** Changes the row in place, which saves a copy of every row of a large board. */
export function fromColumns(type: RecordType, row: Row): Record<string, unknown> {
  const record: Record<string, unknown> = row;
  for (const [name, { fromColumn }] of FIELDS[type]) if (fromColumn) record[name] = fromColumn(row[name] ?? null);
  return record;
}

/** Converts a record to the row that a board stores. A removed task is stored as one piece of JSON. */
export function toRow(type: StoredType, record: object): Row {
  if (type !== 'removed_task') return toColumns(type, record);
  const { removed_at, ...task } = record as Records['removed_task'];
  return { id: task.id, project_id: task.project_id, code: task.code, removed_at, task: JSON.stringify(task) };
}

export function fromRow(type: StoredType, row: Row): Record<string, unknown> {
  if (type !== 'removed_task') return fromColumns(type, row);
  return { ...JSON.parse(String(row.task)), removed_at: row.removed_at };
}
