import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { KEY, openOn, shopBoard } from './harness.ts';

const passing = (queries) =>
  core.STATUSES.flatMap((status) => queries.cards(status, undefined, 1, 100)).map(({ id }) => id);

test('a term that is still being typed does not filter', () => {
  for (const typed of ['', '  ', '#', '@ label:', '-', 'status：', 'older:7', '-is:', '"'])
    expect(core.isFiltering(typed), typed).toBe(false);
});

test('a wrong value is shown as a message, until it is put right', () => {
  const ui = openOn(shopBoard(), { width: 100 });
  ui.press('/', 'priority:hx');
  expect(ui.screen()).toContain('"hx" is not a valid priority');
  ui.press('\x7f');
  expect(ui.screen()).not.toContain('not a valid');
  expect(ui.line('t2a')).toMatch(/priority:h [1-9] of 12/);
});

test('a filter follows changes to other tasks, and the clock', () => {
  const board = testBoard();
  const ann = board.as('ann');
  core.addTask(ann, { title: 'First' });
  core.addTask(ann, { title: 'Second', dependsOn: ['1'] });
  const [reader, scope] = [new core.BoardReader(ann), {}];
  expect(reader.read(scope, passing, 'is:rea')).toEqual([1]);
  core.doneTask(ann, { id: 1 });
  expect(reader.read(scope, passing, 'is:rea')).toEqual([2]);
  expect(reader.read(scope, passing, 'older:1h')).toEqual([]);
  board.advance(core.HOUR_MS);
  expect(reader.isBehind()).toBe(true);
  expect(reader.read(scope, passing, 'older:1h')).toEqual([2, 1]);
});

test.each([
  ['LOGIN', [9, 8]],
  ['login form', [8]],
  ['登录', [11]],
  ['#1 #7', [7, 1]],
  ['@Cla', [7, 3]],
  ['@codex hash', [4]],
  ['label:a', [9, 7]],
  ['label:api label:sec', [9]],
  ['%', []],
  ['@*', []],
])('%s finds %j', (typed, ids) => {
  expect(new core.BoardReader(shopBoard().as('ann')).read({}, passing, typed)).toEqual(ids);
});

test('no text makes the search fail', () => {
  const reader = new core.BoardReader(shopBoard().as('ann'));
  const term = fc
    .tuple(
      fc.constantFrom('', '#', '@', 'label:', '-', '"', 'status:', 'project:', 'parent:', 'older:', 'is:'),
      fc.string({ unit: 'binary' }),
    )
    .map((parts) => parts.join(''));
  const examples = [[['é'.repeat(60_000)]], [Array.from({ length: 3000 }, (_, n) => `w${n}`)]];
  fc.assert(
    fc.property(fc.array(term), (terms) => reader.read({}, passing, terms.join(' ')).length <= 12),
    { examples },
  );
});

test.each([80, 140])('narrows as it is typed, stays live, and Esc clears it (%i columns)', async (width) => {
  const board = shopBoard();
  const ui = openOn(board, { width });
  ui.press('/', 'login');
  expect(ui.line('t2a')).toContain('/login 2 of 12');
  expect(ui.screen()).not.toContain('Refresh');
  ui.press(KEY.enter);
  expect(ui.selectedId()).toBe(8);
  core.addTask(board.as('bob'), { title: 'Login help' });
  await ui.shows('3 of 13');
  core.updateTask(board.as('bob'), { id: 9, title: 'Rate limits' });
  core.removeTask(board.as('bob'), { id: 13, confirmed: true });
  await ui.shows('1 of 12');
  ui.press(KEY.escape);
  expect([ui.line('t2a').includes('/login'), ui.selectedId()]).toEqual([false, 8]);
  ui.press('/', 'q zebra');
  expect(ui.screen()).toContain('No task matches');
  ui.press(KEY.escape);
  expect(ui.screen()).toContain('Refresh');
});

test('a filter that passes everything gives the unfiltered order, through moves that renumber other tasks', () => {
  const board = testBoard();
  const ann = board.as('ann');
  core.addBatch(ann, {
    items: Array.from({ length: 2500 }, (_, n) => ({ title: 'Chore', status: n % 2 ? 'done' : 'todo' })),
  });
  const [filtered, plain, scope] = [new core.BoardReader(ann), new core.BoardReader(ann), {}];
  const pages = (queries) =>
    ['todo', 'done'].flatMap((status) => {
      const first = queries.cards(status, undefined, 1, 90);
      const from = first[80]?.place;
      const others = [...queries.cards(status, from, 1, 5), ...queries.cards(status, from, -1, 5)];
      return [
        ...[...first, ...others].map(({ id }) => id),
        queries.count(status, from, -1),
        queries.overview().counts[status],
      ];
    });
  for (let move = 0; move < 25; move++) {
    core.moveTask(ann, { id: 2499 - 2 * move, before: 3 });
    let found = filtered.read(scope, pages, 'chore');
    while (filtered.isBehind()) found = filtered.read(scope, pages, 'chore');
    expect(found).toEqual(plain.read(scope, pages));
  }
});
