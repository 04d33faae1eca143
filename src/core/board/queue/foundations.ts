/** Whose work a task builds on: that of its prerequisites, its ancestors' prerequisites and its children. */

import type { Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';

/**
 * A positive node is a task's id. A negative node stands for all the prerequisites of that task and of its ancestors.
 * Siblings share their parent's negative node, which keeps a walk linear when one large epic waits on another.
 */
type Node = number;

export type Foundation = Pick<Task, 'id' | 'code' | 'done_at' | 'pending_commit' | 'landed_commit'>;

/** Says whether a walk continues past this task, to the tasks that it builds on. */
type WalksPast = (task: Foundation) => boolean;

const FOUNDATION = 'SELECT id, code, done_at, pending_commit, landed_commit FROM tasks WHERE id = ?';
export const INHERITED = `SELECT depends_on_id FROM task_deps WHERE task_id = ?
  UNION ALL SELECT -parent_id FROM tasks WHERE id = ? AND parent_id IS NOT NULL`;
const CHILDREN = "SELECT id FROM tasks WHERE parent_id = ? AND (done_at IS NOT NULL OR status <> 'archive')";
const FINISHED_CHILDREN = 'SELECT id FROM tasks WHERE parent_id = ? AND done_at IS NOT NULL';

const linksOf = (db: Sql, id: number): Node[] => [-id, ...db.column<number>(CHILDREN, id)];

interface Visit {
  node: Node;
  task: Foundation | undefined;
  links: Node[];
}

function visit(db: Sql, node: Node, walksPast: WalksPast): Visit {
  if (node < 0) return { node, task: undefined, links: db.column(INHERITED, -node, -node) };
  const task = db.get<Foundation>(FOUNDATION, node);
  if (task && walksPast(task)) return { node, task, links: linksOf(db, node) };
  // A parent may gain children after it has landed.
  const hasLanded = task?.landed_commit && !blocksLanding(task);
  return { node, task, links: hasLanded ? db.column(FINISHED_CHILDREN, node) : [] };
}

/** Visits each node once, after all that it links to. */
function* walk(db: Sql, from: readonly Node[], walksPast: WalksPast, seen = new Set<Node>()): Generator<Visit> {
  // The walk keeps its own stack, because a chain of tasks may be far deeper than the call stack allows.
  const stack: (Node | Visit)[] = from.toReversed();
  for (let next = stack.pop(); next !== undefined; next = stack.pop()) {
    if (typeof next !== 'number') yield next;
    else if (!seen.has(next)) {
      seen.add(next);
      const found = visit(db, next, walksPast);
      stack.push(found);
      for (const link of found.links.toReversed()) stack.push(link);
    }
  }
}

const tasksIn = (visits: Iterable<Visit>): Foundation[] => [...visits].flatMap(({ task }) => task ?? []);
const byId = (a: Foundation, b: Foundation): number => a.id - b.id;

const hasWork = (task: Foundation): boolean => task.pending_commit !== null || task.landed_commit !== null;
const blocksLanding = (task: Foundation): boolean => task.done_at === null || task.pending_commit !== null;
const finishedWithoutWork: WalksPast = (task) => task.done_at !== null && !hasWork(task);

/**
 * The nearest tasks that keep this one from landing. The search continues past a finished task that has no work, such
 * as an epic.
 */
export function blockersOf(db: Sql, id: number): number[] {
  const reached = tasksIn(walk(db, linksOf(db, id), finishedWithoutWork));
  return reached
    .filter(blocksLanding)
    .sort(byId)
    .map((task) => task.id);
}

/**
 * Returns a function that says whether a task has blockers. It caches its answers, so use it only while the board does
 * not change.
 */
export function blockerTest(db: Sql): (id: number) => boolean {
  const [seen, blocking] = [new Set<Node>(), new Set<Node>()];
  const blocks = (node: Node): boolean => blocking.has(node);
  return (id) => {
    const from = linksOf(db, id);
    for (const { node, task, links } of walk(db, from, finishedWithoutWork, seen))
      if ((task && blocksLanding(task)) || links.some(blocks)) blocking.add(node);
    return from.some(blocks);
  };
}

/** The nearest finished tasks that this one builds on and that have work in git, landed or not. */
export function nearestWork(db: Sql, id: number): Foundation[] {
  const reached = tasksIn(walk(db, linksOf(db, id), (task) => !hasWork(task)));
  return reached.filter((task) => task.done_at !== null && hasWork(task)).sort(byId);
}

/**
 * The tasks with pending work, among these tasks and all that they build on. Each comes after the tasks that it builds
 * on.
 */
export function inLandingOrder(db: Sql, ids: readonly number[]): number[] {
  const isPending: WalksPast = (task) => task.pending_commit !== null;
  const reached = tasksIn(walk(db, ids, (task) => isPending(task) || finishedWithoutWork(task)));
  return reached.filter(isPending).map((task) => task.id);
}

/** The tasks that build on any of these, directly or indirectly, and that meet an SQL condition. */
export function dependentsWhere(db: Sql, ids: readonly number[], condition: string): number[] {
  return db.column<number>(
    `WITH RECURSIVE reached (node, given) AS (
       SELECT value, TRUE FROM json_each(?)
       UNION SELECT -d.task_id, FALSE FROM reached CROSS JOIN task_deps d ON d.depends_on_id = node
       UNION SELECT t.parent_id, FALSE FROM reached CROSS JOIN tasks t ON t.id = node
         WHERE t.parent_id IS NOT NULL AND (t.done_at IS NOT NULL OR t.status <> 'archive')
       UNION SELECT -node, FALSE FROM reached WHERE node < 0
       UNION SELECT -t.id, FALSE FROM reached CROSS JOIN tasks t ON t.parent_id = -node
     )
     SELECT id FROM reached CROSS JOIN tasks ON id = node WHERE NOT given AND ${condition} ORDER BY id`,
    JSON.stringify(ids),
  );
}
