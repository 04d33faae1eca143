/** What gives way when there is too little room. */
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { KEY, openOn } from './harness.ts';

function boardOf(count: number) {
  const board = testBoard();
  core.addProject(board.as('ann'), { name: 'shop' });
  for (let n = 1; n <= count; n++) core.addTask(board.as('ann'), { title: `Job ${n}` });
  return board;
}

test('no space comes before the mark of a cut, in a timeline or the footer', () => {
  const board = boardOf(1);
  core.logOnTask(board.as('bob'), { id: 1, content: 'a b '.repeat(50) });
  for (const width of [80, 81]) {
    const ui = openOn(board, { width });
    ui.press(KEY.enter);
    expect(ui.screen().match(/ [ab]…/g)).toHaveLength(2);
  }
});

test('an example in a field is marked where it is cut', () => {
  const ui = openOn(boardOf(1), { width: 40 });
  ui.press('n');
  expect(ui.line('Due')).toMatch(/By: 3d, friday, [\d-]+…/);
});

test('the lines between groups go before a task does', () => {
  const board = boardOf(7);
  const ui = openOn(board);
  expect(ui.screen()).toMatch(/Job 7.*\n *\n Doing/);
  core.tellTask(board.as('bob'), { id: 1, content: 'Hurry' });
  ui.app.refresh();
  expect(ui.screen()).toMatch(/message waiting[\s\S]*Job 7.*\n Doing/);
});
