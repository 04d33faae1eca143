/** Parents and their children as an outline that folds. It is walked row by row, so only what shows is read. */

import type { Task } from '../../../base/model.ts';
import type { Sql, SqlValue } from '../../../store/database/sql.ts';
import { descendantsOf, selfAndAncestors } from '../../relations/subtasks/family.ts';

const COLUMNS = [
  'id',
  'title',
  'status',
  'priority',
  'position',
  'parent_id',
  'assignee',
  'done_at',
  'due_at',
  'wakes_at',
] as const;

/** Only some fields of a Task, because reading `waiting_on` would list every open child. */
export interface TreeRow extends Pick<Task, (typeof COLUMNS)[number] | 'epic' | 'progress'> {
  /** A top-level row has depth 0. */
  depth: number;
  hasChildren: boolean;
}

type Stored = Pick<TreeRow, (typeof COLUMNS)[number]> & Record<'epic' | 'done' | 'total' | 'hasChildren', number>;

const IN_TREE = '(parent_id OR epic OR children)';

/**
 * SQL for the children of a task, or for the top rows if the id is 0. It must match the expression in the index
 * `tasks_in_tree`.
 */
export const CHILDREN_IN_TREE = `ifnull(parent_id, 0) = ? AND ${IN_TREE}`;

export class Tree {
  readonly #db: Sql;
  readonly #projectIds: string;
  readonly #unfolded: ReadonlySet<number>;

  constructor(db: Sql, projectIds: readonly number[], unfolded: ReadonlySet<number>) {
    this.#db = db;
    this.#projectIds = JSON.stringify(projectIds);
    this.#unfolded = unfolded;
  }

  /** The ids of the tasks above this one, nearest first. */
  ancestors(id: number): number[] {
    return selfAndAncestors(this.#db, id).slice(1);
  }

  /** The ids of all the tasks below this one, folded or not. */
  descendants(id: number): number[] {
    return descendantsOf(this.#db, id).map((below) => below.id);
  }

  /** The task's row, or that of the folded ancestor that hides it. Undefined if it is not in the tree. */
  rowOf(id: number): TreeRow | undefined {
    const line = selfAndAncestors(this.#db, id).reverse();
    const depth = line.findIndex((each) => each === id || !this.#unfolded.has(each));
    return this.#select(depth, `id = ? AND ${IN_TREE}`, [line[depth] ?? id]);
  }

  /**
   * The rows after `from`, or before it if the direction is -1, nearest first. Without `from`, it starts at the first
   * or last row.
   */
  *rows(from: TreeRow | undefined, direction: 1 | -1): Generator<TreeRow> {
    const next = (row: TreeRow | undefined): TreeRow | undefined =>
      direction > 0 ? this.#after(row) : this.#before(row);
    for (let row = next(from); row; row = next(row)) yield row;
  }

  #after(row: TreeRow | undefined): TreeRow | undefined {
    let found = this.#child(row, 1);
    for (let above = row; above && !found; above = this.#parent(above)) found = this.#sibling(above, 1);
    return found;
  }

  #before(row: TreeRow | undefined): TreeRow | undefined {
    let found = row ? this.#sibling(row, -1) : this.#child(undefined, -1);
    if (!found) return row && this.#parent(row);
    for (let last = this.#child(found, -1); last; last = this.#child(last, -1)) found = last;
    return found;
  }

  #parent({ parent_id, depth }: TreeRow): TreeRow | undefined {
    return depth > 0 ? this.#select(depth - 1, 'id = ?', [parent_id]) : undefined;
  }

  /** The first or last visible child of the parent. Without a parent, it is the first or last top-level row. */
  #child(parent: TreeRow | undefined, direction: 1 | -1): TreeRow | undefined {
    if (parent && !this.#unfolded.has(parent.id)) return undefined;
    return this.#select(parent ? parent.depth + 1 : 0, CHILDREN_IN_TREE, [parent?.id ?? 0], direction);
  }

  #sibling({ id, parent_id, position, depth }: TreeRow, direction: 1 | -1): TreeRow | undefined {
    const beyond = direction > 0 ? '>' : '<';
    const parent = parent_id ?? 0;
    return (
      this.#select(
        depth,
        `${CHILDREN_IN_TREE} AND position = ? AND id ${beyond} ?`,
        [parent, position, id],
        direction,
      ) ?? this.#select(depth, `${CHILDREN_IN_TREE} AND position ${beyond} ?`, [parent, position], direction)
    );
  }

  #select(depth: number, where: string, params: SqlValue[], direction: 1 | -1 = 1): TreeRow | undefined {
    const order = direction > 0 ? 'ASC' : 'DESC';
    // The unary plus keeps SQLite from walking the project's index, which holds every task.
    const stored = this.#db.get<Stored>(
      `SELECT ${COLUMNS}, epic, children AS total, children - open_children AS done,
         EXISTS (SELECT 1 FROM tasks c WHERE c.parent_id = t.id) AS hasChildren
       FROM tasks t WHERE ${where} AND +project_id IN (SELECT value FROM json_each(?))
       ORDER BY position ${order}, id ${order} LIMIT 1`,
      ...params,
      this.#projectIds,
    );
    if (!stored) return undefined;
    const { epic, done, total, hasChildren, ...plain } = stored;
    return { ...plain, depth, epic: epic > 0, hasChildren: hasChildren > 0, progress: total ? { done, total } : null };
  }
}
