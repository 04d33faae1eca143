import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';

test.each(['todo', 'done'])('paging through %s meets every task once, across projects and ties', (status) => {
  const board = testBoard();
  const ann = board.as('ann');
  for (const name of ['shop', 'blog']) core.addProject(ann, { name });
  for (const project of ['shop', 'blog', 'shop']) {
    core.addBatch(ann, { project, items: Array.from({ length: 10 }, () => ({ title: 'Chore', status })) });
    board.advance(1000);
  }
  new core.BoardReader(ann).read({ allProjects: true }, (queries) => {
    const walk = (direction, from?) => {
      const page = queries.cards(status, from, direction, 7);
      return page.length ? [...page, ...walk(direction, page.at(-1).place)] : [];
    };
    const cards = walk(1);
    const ids = cards.map((card) => card.id);
    expect(ids.toSorted((a, b) => a - b)).toEqual(Array.from({ length: 30 }, (_, n) => n + 1));
    expect(walk(-1).map((card) => card.id)).toEqual(ids.toReversed());
    expect([queries.count(status, cards[12].place, -1), queries.count(status, cards[12].place, 1)]).toEqual([12, 17]);
    expect(ids[0]).toBe(status === 'done' ? 30 : 1);
  });
});
