import type { Sql } from '../db/sql.ts';
import type { Edge } from '../model.ts';

/** One half of a search that grows from both ends of a would-be edge. */
interface Front {
  neighbours: string;
  queue: number[];
  cameFrom: Map<number, number | null>;
}

const front = (start: number, neighbours: string): Front => ({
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
 * The cycle that adding `edge` would close, as ids that each wait on the next, starting and ending with its task.
 * It searches from both ends in turn and stops when either has no tasks left, so extending a long chain is cheap.
 */
export function findCycle(db: Sql, { task_id, depends_on_id }: Edge): number[] | undefined {
  if (task_id === depends_on_id) return [task_id, task_id];
  const up = front(task_id, 'SELECT task_id FROM task_deps WHERE depends_on_id = ?');
  const down = front(depends_on_id, 'SELECT depends_on_id FROM task_deps WHERE task_id = ?');
  for (let step = 0; ; step++) {
    for (const side of [up, down]) {
      const id = side.queue[step];
      if (id === undefined) return undefined;
      for (const next of db.column<number>(side.neighbours, id)) {
        if (side.cameFrom.has(next)) continue;
        side.cameFrom.set(next, id);
        side.queue.push(next);
        if (up.cameFrom.has(next) && down.cameFrom.has(next)) {
          return [task_id, ...pathBack(down, next).reverse(), ...pathBack(up, next).slice(1)];
        }
      }
    }
  }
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
