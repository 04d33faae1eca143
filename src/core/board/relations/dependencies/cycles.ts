/** Whether a new link would deadlock the board, by the rule in `loops.ts`. */

import type { Edge } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { parentOf } from '../subtasks/family.ts';
import { finishOf, isStart, type Links, type Loop, startOf, taskAt } from './loops.ts';
import { awaitedBy, type Front, findLoop, frontFrom } from './search.ts';

/** The loop that adding this dependency would close, starting and ending with its task. */
export type FindCycle = (edge: Edge) => Loop | undefined;

/**
 * How many search fronts (see `search.ts`) are cached. The number is small, because each new dependency is tested
 * against all of them.
 */
const FRONTS_KEPT = 32;

/**
 * Returns a function that checks dependencies for cycles, one after another. Dependencies that share a task reuse the
 * search from it, so checking many costs about one walk of the board. While the function is in use, add no links except
 * those that it has accepted.
 */
export function cycleFinder(db: Sql): FindCycle {
  /** The most recently used front comes last. */
  const fronts = new Map<string, Front>();
  const frontAt = (root: number, below: number | null): Front => {
    const key = `${root} ${below}`;
    const front = fronts.get(key) ?? frontFrom(root, (_from, to) => taskAt(to) === below);
    fronts.delete(key);
    fronts.set(key, front);
    return front;
  };
  return ({ task_id, depends_on_id }) => {
    if (task_id === depends_on_id) return { cycle: [task_id, task_id], nested: [] };
    // A loop between siblings that passed through their parent would exist already, so the search stays below the
    // parent.
    const parent = parentOf(db, task_id);
    const shared = parent === parentOf(db, depends_on_id) ? parent : null;
    const [waiter, awaited] = [startOf(task_id), finishOf(depends_on_id)];
    const loop = findLoop(db, frontAt(waiter, shared), frontAt(awaited, shared));
    for (const [key, { root, cameFrom }] of fronts) {
      // A cached front is out of date if the new dependency starts at a moment that the front may already have
      // searched.
      const isOutdated = !loop && cameFrom.has(isStart(root) ? awaited : waiter);
      if (isOutdated || fronts.size > FRONTS_KEPT) fronts.delete(key);
    }
    return loop;
  };
}

/** The loop that would close if `child` left its present parent for this one. */
export function findLoopUnder(db: Sql, child: number, parent: number): Loop | undefined {
  if (child === parent) return { cycle: [child, child], nested: [[child, child]] };
  const old = parentOf(db, child);
  const isOldLink = (one: number, other: number): boolean =>
    isStart(one) === isStart(other) && [one, other].every((end) => taskAt(end) === child || taskAt(end) === old);
  const loopIf = (waiter: number, awaited: number): Loop | undefined =>
    findLoop(db, frontFrom(waiter, isOldLink), frontFrom(awaited, isOldLink));
  return loopIf(finishOf(parent), finishOf(child)) ?? loopIf(startOf(child), startOf(parent));
}

/**
 * Every link that a deadlock through these tasks could use. With many new links, checking these once is cheaper than a
 * search for each.
 */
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
