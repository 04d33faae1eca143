import { expect, it } from 'vitest';
import { cycleFinder } from '../../src/core/board/relations/dependencies/cycles.ts';
import { insertEdge } from '../../src/core/board/relations/dependencies/edges.ts';
import { forEachDeadlock } from '../../src/core/board/relations/dependencies/loops.ts';
import { write } from '../../src/core/board/transaction.ts';
import { soundBoard } from '../support/scenes.ts';

const TASKS = 30;

function deadlocks(edges, parents) {
  const prerequisites = new Map<number, number[]>();
  for (const { task_id, depends_on_id } of edges)
    prerequisites.set(task_id, [...(prerequisites.get(task_id) ?? []), depends_on_id]);
  let found = false;
  forEachDeadlock({ prerequisites, parents }, () => {
    found = true;
  });
  return found;
}

it.each([1, 2, 3, 4, 5, 6])('one finder judges many dependencies as a fresh walk of all links does (%i)', (seed) => {
  const { ann, add } = soundBoard();
  let state = seed * 7919;
  const below = (limit: number) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const parents = new Map<number, number>();
  for (let id = 1; id <= TASKS; id++) {
    if (id > 3 && below(2)) parents.set(id, 1 + below(3));
    add();
  }
  write(ann, ({ db }) => {
    for (const [child, parent] of parents) db.run('UPDATE tasks SET parent_id = ? WHERE id = ?', parent, child);
    const findCycle = cycleFinder(db);
    const made = [];
    for (let turn = 0; turn < 200; turn++) {
      const edge = { task_id: 1 + below(TASKS), depends_on_id: 1 + below(TASKS) };
      const loop = findCycle(edge);
      expect(loop !== undefined).toBe(deadlocks([...made, edge], parents));
      if (loop) expect([loop.cycle[0], loop.cycle.at(-1)]).toEqual([edge.task_id, edge.task_id]);
      else if (insertEdge(db, edge, 0)) made.push(edge);
    }
  });
});
