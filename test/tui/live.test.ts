import { renameSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { KEY, openOn, shopBoard } from './harness.ts';

test('each card tells where its task stands', () => {
  const ui = openOn(shopBoard(), { width: 100 });
  expect(ui.line('shop')).toMatch(/2 working · 2 need you · ● live/);
  expect(ui.line('#7  ')).toMatch(/Doing +2 .*Refresh tokens +✓ 1\/3 \[auth\] +claude ━━━━━─ 21:00/);
  expect(ui.line('#9  ')).toMatch(/! Rate-limit the login route +failed 1× \[api\] \[security\] +ready/);
  expect(ui.line('#10 ')).toMatch(/waits on #7/);
  expect(ui.line('#12 ')).toMatch(/for codex/);
  expect(ui.line('#5  ')).toMatch(/\? which sender address\?/);
  expect(ui.line('#4  ')).toMatch(/codex · 12m ago/);
  expect(ui.screen()).toMatch(/#3 .*\n.*#2 /);
  expect(ui.screen()).toMatch(/codex #9 failed attempt 1: redis is not running/);
});

test('a countdown ticks, turns amber and then red, and the task of a dead agent comes back', async () => {
  const board = shopBoard();
  const ui = openOn(board);
  const role = ui.toneOf;
  expect([role('21:00'), role('02:00')]).toEqual([undefined, 'warning']);
  board.advance(61_000);
  await ui.shows('00:59');
  expect(role('00:59')).toBe('danger');

  board.advance(59_000);
  await ui.shows(/#8 +Login form +lapsed 1× +ready/);
  expect(ui.screen()).toMatch(/system #8 took it back/);
  expect(core.listEvents(board.as('ann'), { kind: 'task.reclaim' }).items).toHaveLength(1);
});

test('a person has no lease, and a silent agent is counted as needing one', async () => {
  const board = shopBoard();
  core.claimTask(board.as('ann'), { id: 9, lease: 'none' });
  core.heartbeatTask(board.as('claude'), { id: 7, lease: '5h' });
  const ui = openOn(board);
  board.advance(47 * core.MINUTE_MS);
  await ui.shows(/quiet 47m claude/);
  expect(ui.line('#9  ')).toMatch(/ann no lease/);
  expect(ui.line('shop')).toMatch(/3 need you/);
});

test('a change is marked for a moment, but a heartbeat is not', async () => {
  const board = shopBoard();
  const ui = openOn(board);
  core.heartbeatTask(board.as('codex'), { id: 8 });
  core.logOnTask(board.as('bob'), { id: 11, content: 'seen on Safari' });
  await ui.shows('•#11');
  expect(ui.screen()).not.toContain('•#8');
  board.advance(3000);
  await expect.poll(ui.screen).not.toContain('•#11');
});

test.each([80, 140])(
  'at %i columns the selection follows its task, and falls to a neighbour when it goes',
  async (width) => {
    const board = shopBoard();
    const ui = openOn(board, { width });
    core.submitTask(board.as('claude'), { id: 7 });
    await ui.shows(/Review +2/);
    expect(ui.screen()).toContain('▌#7 ');
    core.removeTask(board.as('ann'), { id: 7, confirmed: true });
    await ui.shows('▌#4 ');
  },
);

test('a task removed while it is being read says so', async () => {
  const board = shopBoard();
  const ui = openOn(board);
  ui.press('f');
  core.removeTask(board.as('claude'), { id: 7, confirmed: true });
  await ui.shows('Task #7 has been removed.');
});

test('a burst of keys is drawn once, and then nothing is left to draw', async () => {
  const ui = openOn(shopBoard());
  const before = ui.ink.frames.length;
  ui.press('jjj');
  await setImmediate();
  expect([ui.ink.frames.length - before, ui.selectedId(), ui.app.isBehind()]).toEqual([1, 4, false]);
  const frame = ui.rawScreen();
  ui.app.refresh();
  expect(ui.rawScreen()).toBe(frame);
});

test('an empty board teaches the first step, and comes alive with the first task', async () => {
  const board = testBoard();
  const ui = openOn(board);
  expect(ui.screen()).toContain('t2a task add');
  ui.press(KEY.enter);
  expect(ui.screen()).toContain('There are no tasks yet.');
  core.addTask(board.as('bob'), { title: 'First' });
  await ui.shows('▌#1  First');
});

test('the board keeps its project through a rename and a new default', async () => {
  const board = shopBoard();
  const ui = openOn(board);
  core.addProject(board.as('bob'), { name: 'blog' });
  core.setDefaultProject(board.as('bob'), { project: 'blog' });
  core.renameProject(board.as('bob'), { project: 'shop', name: 'store' });
  await ui.shows(/t2a +store/);
  expect(ui.screen()).toContain('Refresh tokens');
});

test('a locked database neither freezes the board nor loses the reclaim', async () => {
  const board = shopBoard();
  const ui = openOn(board);
  const other = new Database(board.path);
  other.exec('BEGIN IMMEDIATE');
  board.advance(3 * core.MINUTE_MS);
  await ui.shows('00:00');
  ui.press('j');
  expect(ui.selectedId()).toBe(8);
  other.close();
  await ui.shows('lapsed 1×');
});

test('a database that goes away is a line in the footer, until it is back', async () => {
  const board = shopBoard();
  const ui = openOn(board);
  renameSync(board.path, `${board.path}.away`);
  await ui.shows('not live');
  expect(ui.screen()).toContain('Refresh tokens');
  renameSync(`${board.path}.away`, board.path);
  board.advance(1000);
  await ui.shows('● live');
});
