import { expect, test, vi } from 'vitest';
import * as core from '../../src/core/index.ts';
import { decode } from '../../src/tui/input/decode.ts';
import { testBoard } from '../support/board.ts';
import { appOn, KEY, shopBoard } from './harness.ts';

test.each(['todo', 'done'])('paging through %s meets every task once, across projects and ties', (status) => {
  const board = testBoard();
  const ann = board.as('ann');
  for (const name of ['shop', 'blog']) core.addProject(ann, { name });
  for (const project of ['shop', 'blog', 'shop']) {
    core.addPlan(ann, { project, items: Array.from({ length: 10 }, () => ({ title: 'Chore', status })) });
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

test('nothing that the board asks scans or sorts the tasks, events or log', () => {
  const board = shopBoard();
  const db = board.as('board').store.database('read');
  const spies = ['all', 'get', 'value', 'column'].map((method) => vi.spyOn(db, method));
  for (const width of [80, 140]) appOn(board, { width }).handle(decode(`jjh${KEY.end}k\rlllljkf`).inputs);
  const selects = spies.flatMap((spy) => spy.mock.calls).filter(([sql]) => sql.startsWith('SELECT'));
  const steps = selects.flatMap(([sql, ...params]) =>
    db.connection
      .prepare(`EXPLAIN QUERY PLAN ${sql}`)
      .all(...params)
      .map(({ detail }) => detail),
  );
  expect(steps.join()).toContain('tasks_finished');
  expect(steps.filter((step) => /^SCAN (t|d|tasks|events|task_tracks|task_deps)\b|TEMP B-TREE/.test(step))).toEqual([]);
});
