/** The orders in which a bulk change can take its tasks. Tasks with nothing between them keep the order given. */
import type { Sql } from '../../../store/database/sql.ts';

/** A negative node stands for what the task of that id passes down to its children: its prerequisites, and its parent's. */
const PASSED_DOWN = `SELECT depends_on_id FROM task_deps WHERE task_id = ?
  UNION ALL SELECT -parent_id FROM tasks WHERE id = ? AND parent_id IS NOT NULL`;
const AWAITED = `${PASSED_DOWN} UNION ALL SELECT id FROM tasks WHERE parent_id = ?`;

/** Each task after all that it waits on. The walk keeps its own stack, so that a chain of any length is safe. */
export function prerequisitesFirst(db: Sql, ids: readonly number[]): number[] {
  const selected = new Set(ids);
  const awaitedBy = (node: number): number[] => {
    if (node < 0) return db.column(PASSED_DOWN, -node, -node);
    // Of the other tasks only an epic can change along the way, by closing itself.
    const matters = selected.has(node) || db.value('SELECT epic FROM tasks WHERE id = ?', node);
    return matters ? db.column(AWAITED, node, node, node) : [];
  };
  const order: number[] = [];
  const seen = new Set<number>();
  const stack = [{ node: 0, awaited: ids, next: 0 }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const node = top.awaited[top.next++];
    if (node === undefined) {
      if (selected.has(top.node)) order.push(top.node);
      stack.pop();
    } else if (!seen.has(node)) {
      seen.add(node);
      stack.push({ node, awaited: awaitedBy(node), next: 0 });
    }
  }
  return order;
}

/** Each task before all that it waits on, and so a parent before its children. */
export const dependentsFirst = (db: Sql, ids: readonly number[]): number[] =>
  prerequisitesFirst(db, ids.toReversed()).reverse();
