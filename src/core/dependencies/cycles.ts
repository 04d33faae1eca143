/** Whether a new link would deadlock the board, by the rule in `loops.ts`. */

import type { Sql } from '../db/sql.ts';
import type { Edge } from '../model.ts';
import { parentOf } from '../subtasks/family.ts';
import { finishOf, isStart, type Links, type Loop, loopThrough, startOf, taskAt } from './loops.ts';

const PARENT = 'SELECT parent_id FROM tasks WHERE id = ? AND parent_id IS NOT NULL';
const CHILDREN = 'SELECT id FROM tasks WHERE parent_id = ?';
const PREREQUISITES = 'SELECT depends_on_id FROM task_deps WHERE task_id = ?';
const DEPENDENTS = 'SELECT task_id FROM task_deps WHERE depends_on_id = ?';

function awaitedBy(db: Sql, moment: number): number[] {
  const id = taskAt(moment);
  return isStart(moment)
    ? [...db.column<number>(PREREQUISITES, id).map(finishOf), ...db.column<number>(PARENT, id).map(startOf)]
    : [startOf(id), ...db.column<number>(CHILDREN, id).map(finishOf)];
}

function waitingFor(db: Sql, moment: number): number[] {
  const id = taskAt(moment);
  return isStart(moment)
    ? [finishOf(id), ...db.column<number>(CHILDREN, id).map(startOf)]
    : [...db.column<number>(DEPENDENTS, id).map(startOf), ...db.column<number>(PARENT, id).map(finishOf)];
}

/** One half of a search that grows from both ends of a would-be link. */
interface Front {
  neighbours: typeof awaitedBy;
  queue: number[];
  cameFrom: Map<number, number | null>;
}

const front = (start: number, neighbours: Front['neighbours']): Front => ({
  neighbours,
  queue: [start],
  cameFrom: new Map([[start, null]]),
});

function pathBack({ cameFrom }: Front, from: number): number[] {
  const path: number[] = [];
  for (let id: number | null = from; id !== null; id = cameFrom.get(id) ?? null) path.push(id);
  return path;
}

/**
 * The loop that would close if one moment waited on another. It searches from both ends in turn and stops when either
 * has no moments left, so extending a long chain is cheap.
 */
function findLoop(
  db: Sql,
  waiter: number,
  awaited: number,
  skips: (one: number, other: number) => boolean,
): Loop | undefined {
  const [up, down] = [front(waiter, waitingFor), front(awaited, awaitedBy)];
  for (let step = 0; ; step++) {
    for (const side of [up, down]) {
      const moment = side.queue[step];
      if (moment === undefined) return undefined;
      for (const next of side.neighbours(db, moment)) {
        if (side.cameFrom.has(next) || skips(moment, next)) continue;
        side.cameFrom.set(next, moment);
        side.queue.push(next);
        if (up.cameFrom.has(next) && down.cameFrom.has(next)) {
          return loopThrough([waiter, ...pathBack(down, next).reverse(), ...pathBack(up, next).slice(1)], Number);
        }
      }
    }
  }
}

/** The loop that adding this dependency would close, starting and ending with its task. */
export function findCycle(db: Sql, { task_id, depends_on_id }: Edge): Loop | undefined {
  if (task_id === depends_on_id) return { cycle: [task_id, task_id], nested: [] };
  // A loop between siblings that passed through their parent would be there already, so the search stays below it.
  const parent = parentOf(db, task_id);
  const shared = parent === parentOf(db, depends_on_id) ? parent : null;
  return findLoop(db, startOf(task_id), finishOf(depends_on_id), (_from, to) => taskAt(to) === shared);
}

/** The loop that would close if `child` left its present parent for this one. */
export function findLoopUnder(db: Sql, child: number, parent: number): Loop | undefined {
  if (child === parent) return { cycle: [child, child], nested: [[child, child]] };
  const old = parentOf(db, child);
  const isOldLink = (one: number, other: number): boolean =>
    isStart(one) === isStart(other) && [one, other].every((end) => taskAt(end) === child || taskAt(end) === old);
  return (
    findLoop(db, finishOf(parent), finishOf(child), isOldLink) ??
    findLoop(db, startOf(child), startOf(parent), isOldLink)
  );
}

/** Every link that a deadlock through these tasks could use. For many new links, one check of these is the cheaper. */
export function linksReachedFrom(db: Sql, ids: readonly number[]): Links<number> {
  const prerequisites = new Map<number, number[]>();
  const parents = new Map<number, number>();
  // The set grows as it is walked.
  const reached = new Set(ids.map(finishOf));
  for (const moment of reached) {
    const awaited = awaitedBy(db, moment);
    for (const next of awaited) reached.add(next);
    if (!isStart(moment)) continue;
    prerequisites.set(taskAt(moment), awaited.filter((next) => !isStart(next)).map(taskAt));
    for (const parent of awaited.filter(isStart)) parents.set(taskAt(moment), taskAt(parent));
  }
  return { prerequisites, parents };
}

/**
 * Walks a graph in memory, depth first and without recursion, so that a chain of any length is safe.
 * `onCycle` gets each edge that closes a cycle, with a way to list that cycle; without those edges the graph has none.
 */
export function forEachCycle<Node>(
  prerequisites: ReadonlyMap<Node, readonly Node[]>,
  onCycle: (from: Node, to: Node, cycle: () => Node[]) => void,
): void {
  const state = new Map<Node, 'open' | 'closed'>();
  for (const start of prerequisites.keys()) {
    if (state.has(start)) continue;
    const stack = [{ node: start, next: 0 }];
    state.set(start, 'open');
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const target = prerequisites.get(top.node)?.[top.next++];
      if (target === undefined) {
        state.set(top.node, 'closed');
        stack.pop();
      } else if (!state.has(target)) {
        state.set(target, 'open');
        stack.push({ node: target, next: 0 });
      } else if (state.get(target) === 'open') {
        onCycle(top.node, target, () => {
          const path = stack.map((frame) => frame.node);
          return [...path.slice(path.indexOf(target)), target];
        });
      }
    }
  }
}
