/** What the board says to the terminal, besides its frames. */
import { expect, onTestFinished, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { ringWhenNeeded } from '../../src/tui/bell.ts';
import { keepTitle } from '../../src/tui/window-title.ts';
import { openOn, shopBoard } from './harness.ts';

test.each([
  [{}, '\x1b]9;t2a: 3 tasks need you\x07'],
  [{ TERM: 'foot' }, '\x1b]777;notify;t2a;3 tasks need you\x07'],
  [{ TMUX: 'none', PATH: '/nowhere' }, '\x1bPtmux;\x1b\x1b]9;t2a: 3 tasks need you\x07\x1b\\'],
])('with %j, a notification is %j', async (env, sequence) => {
  const board = shopBoard();
  const ui = openOn(board, { env, settings: { bell: 'notify' } });
  const written: string[] = [];
  onTestFinished(ringWhenNeeded(ui.app, (each) => written.push(each)));
  core.blockTask(board.as('codex'), { id: 11, reason: 'which page?' });
  await ui.shows('3 need you');
  expect(written).toEqual(['\x07', sequence]);
});

test('the title is written only when it changes', () => {
  const ui = openOn(shopBoard());
  const written: string[] = [];
  onTestFinished(keepTitle(ui.app, (each) => written.push(each)));
  ui.press('j', 'j', 'i', 'a');
  expect(written).toEqual(['\x1b[22;2t\x1b]2;(2) t2a shop\x07', '\x1b]2;(1) t2a shop\x07']);
});

test.each([
  [{}, 'Asked the terminal to copy'],
  [{ TMUX: 'none', PATH: '/nowhere' }, 'Not copied'],
])('with %j, y claims no more than it knows', async (env, notice) => {
  const ui = openOn(shopBoard(), { env });
  ui.press('y');
  await ui.shows(notice);
});
