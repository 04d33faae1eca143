import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { actingOn } from './acting.ts';
import { KEY } from './harness.ts';

test.each([
  ['c', 11, { status: 'doing', assignee: 'ann', lease_until: null }],
  ['L', 11, { status: 'doing', assignee: 'ann', lease_until: null }],
  ['H', 11, { status: 'idea' }],
  ['cr', 11, { status: 'todo', assignee: null }],
  ['d', 11, { status: 'done', finished_by: 'ann' }],
  ['m7', 11, { status: 'archive' }],
  ['mk\r', 11, { status: 'idea' }],
  ['Acod\r', 11, { assignee: 'cod' }],
  ['Acod\t\r', 11, { assignee: 'codex' }],
  ['A\r', 11, { assignee: 'ann' }],
  ['+', 11, { priority: 'high' }],
  ['-', 11, { priority: 'low' }],
  ['w#8\r', 11, { waiting_on: [8] }],
  ['w＃8\r', 11, { waiting_on: [8] }],
  ['w8\r', 11, { waiting_on: [8] }],
  ['w\r', 10, { waiting_on: [] }],
  ['bwho pays?\r', 11, { status: 'blocked', blocked_reason: 'who pays?' }],
  ['a', 4, { status: 'done', finished_by: 'ann' }],
  ['du', 11, { status: 'todo', finished_by: null }],
  ['Dyu', 11, { status: 'todo' }],
])('%j on #%i', (keys, id, expected) => {
  const ui = actingOn(id);
  ui.press(keys);
  expect(ui.task()).toMatchObject(expected);
  expect(ui.lastEvent()).toMatchObject({ actor: 'ann', task_id: id });
  expect(core.findViolations(ui.board.as('ann'))).toEqual([]);
});

test.each([
  ['xneeds\ntests\r', 4, 'todo', 'Sent back: needs\ntests'],
  ['bnoreply@\r', 5, 'todo', 'Unblocked: noreply@'],
  ['olooks good\r', 7, 'doing', 'looks good'],
])('%j leaves its words in the log', (keys, id, status, content) => {
  const ui = actingOn(id);
  ui.press(keys);
  expect(ui.task().status).toBe(status);
  expect(ui.task().tracks.at(-1)).toMatchObject({ actor: 'ann', content });
});

test('J and K reorder, and the selection goes with the task', () => {
  const ui = actingOn(9);
  const order = () => core.listTasks(ui.board.as('ann'), { status: 'todo' }).items.map(({ id }) => id);
  ui.press('JJ');
  expect(order()).toEqual([10, 11, 9, 12]);
  ui.press('KKK');
  expect(order()).toEqual([9, 10, 11, 12]);
  expect(ui.screen()).toContain('already first');
});

test.each([
  ['a', 11, 'is in To do; only work in Review'],
  ['L', 10, 'press w to change it'],
  ['b', 3, 'Press m to move it first'],
  ['c', 10, 'waits on #7'],
  ['r', 11, 'nothing to release'],
  ['u', 11, 'nothing to undo'],
  ['+', 9, 'already has high'],
  ['w#10\r', 7, 'wait on itself'],
])('%j on #%i says why not', (keys, id, reason) => {
  const ui = actingOn(id);
  const before = ui.lastEvent();
  ui.press(keys);
  expect(ui.screen()).toMatch(new RegExp(`! .*${reason}`));
  expect(ui.lastEvent()).toEqual(before);
});

test('a read-only board refuses every change', () => {
  const ui = actingOn(4, { readOnly: true });
  const before = ui.lastEvent();
  for (const key of 'neEHLmJKcrdAaxb+-woDu') {
    ui.press(key);
    expect(ui.screen(), key).toContain('This board is read-only.');
  }
  expect(ui.lastEvent()).toEqual(before);
});

test('stopping an agent asks first, is recorded as forced, and is not revived by undoing', () => {
  const ui = actingOn(7);
  ui.press('r', KEY.enter);
  expect(ui.screen()).toContain('claude holds this task');
  ui.press('n');
  expect(ui.task().assignee).toBe('claude');
  ui.press('ry');
  expect(ui.lastEvent()).toMatchObject({ kind: 'task.release', data: { forced: ['hold'] } });
  ui.press('u');
  expect(ui.screen()).toContain("claude's claim stays ended");
});

test.each(['r', 'D'])('%s asks again when the holder has changed', (key) => {
  const ui = actingOn(7);
  ui.press(key);
  core.releaseTask(ui.board.as('claude'), { id: 7 });
  core.claimTask(ui.board.as('codex'), { id: 7 });
  ui.press('y');
  expect(ui.screen()).toContain('codex holds this task');
  expect(ui.task().assignee).toBe('codex');
  ui.press('y');
  expect(ui.lastEvent()).toMatchObject({ task_id: 7, actor: 'ann', data: { forced: ['hold'] } });
});

test('a move to done does not approve work that was submitted while the question was open', () => {
  const ui = actingOn(7);
  ui.press('m6');
  core.submitTask(ui.board.as('claude'), { id: 7 });
  ui.press('y');
  expect(ui.task().status).toBe('review');
  expect(ui.screen()).toContain('has just moved to Review');
});

test('approving your own work asks first', () => {
  const ui = actingOn(11);
  ui.press('m5a');
  expect(ui.screen()).toContain('You submitted this work yourself.');
  ui.press('y');
  expect(ui.lastEvent()).toMatchObject({ kind: 'task.approve', data: { forced: ['self-approval'] } });
});

test('a confirmation on task 5 deletes task 5, though another has been added above it', () => {
  const ui = actingOn(5);
  const claude = ui.board.as('claude');
  ui.press('D');
  const { id } = core.addTask(claude, { title: 'Above', status: 'blocked' });
  core.moveTask(claude, { id, top: true });
  ui.app.refresh();
  ui.press('y');
  expect(core.listTasks(claude, { status: 'blocked' }).items.map((task) => task.id)).toEqual([id]);
});

test('a confirmation on a task that has gone says so', () => {
  const ui = actingOn(5);
  ui.press('D');
  core.removeTask(ui.board.as('claude'), { id: 5, confirmed: true });
  ui.app.refresh();
  ui.press('y');
  expect(ui.screen()).toContain('Task #5 was removed.');
  expect(ui.lastEvent()).toMatchObject({ actor: 'claude', task_id: 5 });
});

test('a key waits for a locked database without freezing the board', async () => {
  const ui = actingOn(11);
  const unlock = ui.lock();
  ui.press('c', 'j');
  expect(ui.selectedId()).toBe(12);
  unlock();
  await ui.shows('Claimed #11.');
  expect(ui.task().assignee).toBe('ann');
});

test('y sends the id to the clipboard', () => {
  const ui = actingOn(11, { readOnly: true });
  ui.press('y');
  expect(ui.ink.frames.join('')).toContain(`\x1b]52;c;${btoa('11')}\x07`);
});

test('assigning applies name aliases, as the commands do', () => {
  const ui = actingOn(11);
  core.setAlias(ui.board.as('ann'), ui.board.workspace.configPath, { wrong: 'Claude', right: 'claude' });
  ui.press('AClaude\r');
  expect(ui.task().assignee).toBe('claude');
});
