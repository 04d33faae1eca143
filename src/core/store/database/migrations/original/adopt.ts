/**
 * Adopts a TaskToAgent 1.1.0 database in place, as part of the migration to format 1. An older one lacks whole tables
 * and columns, so every row is read with `SELECT *` and whatever is missing gets a default.
 */

import { countersIn, raiseCounters } from '../../counters.ts';
import type { Sql } from '../../sql.ts';
import { LONGEST_LEASE_MS, type OldRow, type Repair, repairTask, textOf, timeOf } from './repairs.ts';

const DEFAULT_LEASE_MS = 30 * 60_000;
const OLD_TABLES = ['projects', 'tasks', 'task_tracks', 'task_deps', 'events', 'meta'] as const;
type OldTable = (typeof OLD_TABLES)[number];

const hasTable = (db: Sql, name: string): boolean =>
  db.value("SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ?", name) !== undefined;

const columnsOf = (db: Sql, table: string): string[] => db.column('SELECT name FROM pragma_table_info(?)', table);

export function isOriginal(db: Sql): boolean {
  const has = (table: string, wanted: string[]): boolean => wanted.every((name) => columnsOf(db, table).includes(name));
  return (
    has('projects', ['id', 'name']) && has('tasks', ['id', 'project_id', 'title', 'content', 'status', 'position'])
  );
}

/** Sets the old tables aside, runs `schema` to create format 1's, and copies every row across. */
export function adoptOriginal(db: Sql, schema: string, now: number): Repair[] {
  const repairs: Repair[] = [];
  const present = OLD_TABLES.filter((table) => hasTable(db, table));
  const rows = (table: OldTable): OldRow[] => (present.includes(table) ? db.all(`SELECT * FROM old_${table}`) : []);
  const counters = hasTable(db, 'sqlite_sequence') ? countersIn(db) : new Map();

  for (const table of present) db.exec(`ALTER TABLE ${table} RENAME TO old_${table}`);
  db.exec(schema);

  for (const row of rows('projects')) copyProject(db, row, now);
  for (const row of rows('events')) copyEvent(db, row, now);
  for (const row of rows('tasks')) copyTask(db, row, now, repairs);
  for (const row of rows('task_tracks')) copyLogLine(db, row, now, repairs);
  for (const row of rows('task_deps')) copyEdge(db, row, now, repairs);
  for (const row of rows('meta')) db.insert('meta', { key: textOf(row.key), value: textOf(row.value) });

  for (const table of present) db.exec(`DROP TABLE old_${table}`);
  // The ids of deleted rows stay used.
  raiseCounters(db, counters);
  return repairs;
}

const exists = (db: Sql, table: 'tasks' | 'projects', id: unknown): boolean =>
  db.value(`SELECT 1 FROM ${table} WHERE id = ?`, Number(id)) !== undefined;

function copyProject(db: Sql, row: OldRow, now: number): void {
  db.insert('projects', {
    id: Number(row.id),
    name: textOf(row.name),
    description: textOf(row.description),
    created_at: timeOf(row.created_at) ?? now,
    updated_at: timeOf(row.updated_at) ?? now,
  });
}

function copyEvent(db: Sql, row: OldRow, now: number): void {
  const idOf = (value: unknown): number | null => (Number.isSafeInteger(value) ? Number(value) : null);
  db.insert('events', {
    id: Number(row.id),
    ts: timeOf(row.ts) ?? now,
    kind: textOf(row.kind),
    actor: textOf(row.actor),
    task_id: idOf(row.task_id),
    project_id: idOf(row.project_id),
    detail: textOf(row.detail),
  });
}

function copyTask(db: Sql, row: OldRow, now: number, repairs: Repair[]): void {
  let project_id = Number(row.project_id);
  if (!exists(db, 'projects', project_id)) {
    const name = `recovered-${textOf(row.project_id)}`;
    project_id =
      db.value<number>('SELECT id FROM projects WHERE name = ?', name) ??
      db.insert('projects', {
        id: Number.isSafeInteger(row.project_id) ? project_id : null,
        name,
        created_at: now,
        updated_at: now,
      });
    repairs.push({ table: 'tasks', id: Number(row.id), field: 'project', was: row.project_id, now: name });
  }
  const task = repairTask(db, row, now, repairs);
  db.insert('tasks', { ...task, project_id });
  if (task.claim_id === null) return;
  const claimed_at = task.claimed_at ?? now;
  const length = task.lease_until === null ? null : task.lease_until - claimed_at;
  db.insert('claims', {
    task_id: task.id,
    turn: 1,
    id: task.claim_id,
    agent: task.assignee,
    claimed_from: task.claimed_from,
    claimed_at,
    // The original did not store a claim's length, and renewed by 30 minutes unless told otherwise.
    lease_ms: length === null ? null : length > 0 && length <= LONGEST_LEASE_MS ? length : DEFAULT_LEASE_MS,
  });
}

function copyLogLine(db: Sql, row: OldRow, now: number, repairs: Repair[]): void {
  if (!exists(db, 'tasks', row.task_id)) {
    repairs.push({ table: 'task_tracks', id: Number(row.id), field: 'row', was: row, now: null });
    return;
  }
  const content = textOf(row.content);
  db.insert('task_tracks', {
    id: Number(row.id),
    task_id: Number(row.task_id),
    created_at: timeOf(row.created_at) ?? now,
    actor: /^\[([^\]\n]{1,100})\] /.exec(content)?.[1] ?? '',
    content,
  });
}

function closesCycle(db: Sql, taskId: number, prerequisiteId: number): boolean {
  if (taskId === prerequisiteId) return true;
  // A task that nothing waits on is in no cycle. Skipping the search keeps a long chain from taking quadratic time.
  if (db.value('SELECT 1 FROM task_deps WHERE depends_on_id = ?', taskId) === undefined) return false;
  const search = `WITH RECURSIVE needed (id) AS (
    SELECT ? UNION SELECT depends_on_id FROM task_deps JOIN needed ON task_id = id
  ) SELECT 1 FROM needed WHERE id = ?`;
  return db.value(search, prerequisiteId, taskId) !== undefined;
}

function copyEdge(db: Sql, row: OldRow, now: number, repairs: Repair[]): void {
  const edge = { task_id: Number(row.task_id), depends_on_id: Number(row.depends_on_id) };
  if (
    exists(db, 'tasks', edge.task_id) &&
    exists(db, 'tasks', edge.depends_on_id) &&
    !closesCycle(db, edge.task_id, edge.depends_on_id)
  ) {
    db.run(
      'INSERT OR IGNORE INTO task_deps VALUES (?, ?, ?)',
      edge.task_id,
      edge.depends_on_id,
      timeOf(row.created_at) ?? now,
    );
  } else {
    repairs.push({ table: 'task_deps', id: edge.task_id, field: 'row', was: row, now: null });
  }
}
