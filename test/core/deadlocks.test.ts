/** The check in memory and the check on the board are one rule, so they must agree on any links. */
import { expect, test } from 'vitest';
import { forEachDeadlock } from '../../src/core/board/relations/dependencies/loops.ts';
import * as core from '../../src/core/index.ts';
import { outcome, soundBoard } from '../support/scenes.ts';

const TASKS = 7;

function randomLinks(seed, count) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  return Array.from({ length: count }, () => ({
    kind: below(2) ? 'parent' : 'dependency',
    from: below(TASKS) + 1,
    to: below(TASKS) + 1,
  }));
}

/** A later parent replaces an earlier one. */
function gathered(links) {
  const [prerequisites, parents] = [new Map(), new Map()];
  for (const { kind, from, to } of links) {
    if (kind === 'parent') parents.set(from, to);
    else prerequisites.set(from, [...(prerequisites.get(from) ?? []), to]);
  }
  return { prerequisites, parents };
}

function linksToDrop(links) {
  const found = [];
  forEachDeadlock(links, (link) => found.push(link));
  return found;
}

test('the board refuses a link exactly when the links in memory deadlock', () => {
  const seen = new Set();
  for (let seed = 1; seed <= 12; seed++) {
    const ann = soundBoard().as('ann');
    core.addBatch(ann, { items: Array.from({ length: TASKS }, () => ({ title: 'Task' })) });
    const kept = [];
    for (const link of randomLinks(seed * 7919, 40)) {
      const { kind, from: id, to } = link;
      const refused =
        outcome(() =>
          kind === 'parent'
            ? core.updateTask(ann, { id, parent: String(to) })
            : core.addDependency(ann, { id, on: to }),
        ) === 'INVALID_DEP';
      expect(refused, JSON.stringify([...kept, link])).toBe(linksToDrop(gathered([...kept, link])).length > 0);
      if (!refused) kept.push(link);
      seen.add(`${kind} ${refused}`);
    }
  }
  expect(seen.size).toBe(4);
});

test('without the links that it names, no deadlock is left', () => {
  let dropped = 0;
  for (let seed = 1; seed <= 500; seed++) {
    const links = gathered(randomLinks(seed * 7919, 12));
    for (const { kind, from, to } of linksToDrop(links)) {
      if (kind === 'parent') links.parents.delete(from);
      else
        links.prerequisites.set(
          from,
          links.prerequisites.get(from).filter((one) => one !== to),
        );
      dropped += 1;
    }
    expect(linksToDrop(links)).toEqual([]);
  }
  expect(dropped).toBeGreaterThan(500);
});
