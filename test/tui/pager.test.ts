import { appendFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addTask } from '../../src/core/index.ts';
import { cells } from '../../src/tui/text/cells.ts';
import { testBoard } from '../support/board.ts';
import { recordRun } from '../support/evidence.ts';
import { KEY, openOn } from './harness.ts';

const numbered = (count: number) => Array.from({ length: count }, (_, n) => `line ${n + 1}\n`).join('');

function printing(output: string, options = {}) {
  const board = testBoard();
  const { file, submit } = recordRun(board, {});
  writeFileSync(file, output);
  const ui = openOn(board, options);
  ui.press('O');
  return { ui, file, submit };
}

test('the keys are offered only where there is something to read', () => {
  const board = testBoard();
  addTask(board.as('bob'), { title: 'By hand' });
  const ui = openOn(board);
  ui.press('f');
  expect(ui.screen()).not.toMatch(/O output|V diff/);
  ui.press('O');
  expect(ui.screen()).toContain('No output');

  const ran = testBoard();
  recordRun(ran, { output: 'from another machine', output_path: ran.path });
  const other = openOn(ran);
  other.press('f');
  expect(other.screen()).toContain('O output');
  expect(other.screen()).not.toContain('V diff');
  other.press('V');
  expect(other.screen()).toContain('Nothing to review');
  other.press('O');
  expect(other.screen()).toContain('from another machine');
});

test('output is followed, holds still when scrolled back, and stops being live with its run', async () => {
  const { ui, file, submit } = printing(numbered(100));
  expect(ui.screen()).toMatch(/Output #1 Add a cart +● live[\s\S]*line 100\n/);
  appendFileSync(file, 'fresh\n');
  await ui.shows('fresh');
  ui.press(KEY.up);
  const paused = ui.screen();
  expect(paused).toMatch(/paused[\s\S]*line 100\n─/);
  appendFileSync(file, 'later\n');
  ui.resize(80, 24);
  expect(ui.screen()).toBe(paused);
  ui.press(KEY.end);
  expect(ui.screen()).toContain('later');
  appendFileSync(file, 'last words\n');
  submit();
  await ui.shows(/100%[\s\S]*last words/);
  ui.press('q');
  expect(ui.app.state.stack).toHaveLength(1);
});

test('only the end of a huge output is held, and the top says where the rest is', () => {
  const { ui } = printing(numbered(500_000));
  expect(ui.screen()).toContain('line 500000');
  expect(ui.app.top.state.content.length).toBeLessThan(270_000);
  ui.press(KEY.home);
  expect(ui.screen()).toMatch(/t2a task output 1]\n line \d{6}\n/);
});

test('long lines are broken without loss, and escape codes never reach the terminal', () => {
  const { ui } = printing(`\x1b[2J\x1b]0;title\x07a${'购物车'.repeat(20)}\n${'x'.repeat(100)}`, { width: 40 });
  expect(ui.rawScreen()).not.toMatch(/\[2J|title/);
  expect(ui.screen().replace(/\s/g, '')).toContain(`a${'购物车'.repeat(20)}${'x'.repeat(100)}`);
  expect(Math.max(...ui.screen().split('\n').map(cells))).toBeLessThanOrEqual(40);
});

test('a progress bar takes one row, in its last form', () => {
  const { ui } = printing('start\r\n10%\r50%\r100%\r\x1b[K\nend\n');
  expect(ui.screen()).toMatch(/start *\n 100% *\n end/);
});
