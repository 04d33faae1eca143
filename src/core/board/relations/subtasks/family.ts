/** Reading a task's ancestors and children. */

import { type Dep, LIMITS } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';

/** SQL for a task that is neither finished nor archived. */
export const isOpen = (table: string): string => `${table}.done_at IS NULL AND ${table}.status <> 'archive'`;

/** SQL that selects the task with this id and its ancestors as `line`. It ends even if a damaged file has a loop. */
export const selfAndAncestorsSql = (id: string): string => `WITH RECURSIVE line(id) AS (
  SELECT ${id} UNION SELECT a.parent_id FROM line JOIN tasks a USING (id) WHERE a.parent_id IS NOT NULL)`;

export const parentOf = (db: Sql, id: number): number | null =>
  db.value<number | null>('SELECT parent_id FROM tasks WHERE id = ?', id) ?? null;

/** This task and its ancestors, nearest first. */
export function selfAndAncestors(db: Sql, id: number | null): number[] {
  const line: number[] = [];
  for (let next = id; next !== null && !line.includes(next); next = parentOf(db, next)) line.push(next);
  return line;
}

/** The topmost ancestor comes first, which is the order to read them in. */
export function ancestorsOf(db: Sql, { parent_id }: { parent_id: number | null }): Dep[] {
  return selfAndAncestors(db, parent_id)
    .reverse()
    .flatMap((id) => db.all<Dep>('SELECT id, code, title, status FROM tasks WHERE id = ?', id));
}

export function childrenOf(db: Sql, id: number): Dep[] {
  return db.all('SELECT id, code, title, status FROM tasks WHERE parent_id = ? ORDER BY position, id', id);
}

/** The open tasks at any depth below these, by id. */
export function openTasksBelow(db: Sql, ids: readonly number[]): number[] {
  return db.column(
    `WITH RECURSIVE below(id) AS (
       SELECT t.id FROM json_each(?) j CROSS JOIN tasks t ON t.parent_id = j.value UNION
       SELECT t.id FROM below JOIN tasks t ON t.parent_id = below.id)
     SELECT t.id FROM below CROSS JOIN tasks t USING (id) WHERE ${isOpen('t')} ORDER BY t.id`,
    JSON.stringify(ids),
  );
}

/** Every task below this one, in the project's order. A child is at level 1. */
export function descendantsOf(db: Sql, id: number): { id: number; level: number }[] {
  return db.all(
    `WITH RECURSIVE below(id, level, position) AS (
       SELECT ?, 0, 0 UNION ALL
       SELECT t.id, level + 1, t.position FROM below JOIN tasks t ON t.parent_id = below.id WHERE level < ${LIMITS.nesting})
     SELECT id, level FROM below WHERE level > 0 ORDER BY position, id`,
    id,
  );
}
