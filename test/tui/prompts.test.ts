import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { actingOn } from './acting.ts';
import { KEY } from './harness.ts';
import { pointer } from './pointer.ts';

test.each([
  ['x', 4],
  ['b', 5],
  ['b', 11],
  ['o', 11],
  ['pn', 11],
])('Esc after %j on #%i asks before it drops a draft', (keys, id) => {
  const ui = actingOn(id);
  ui.press(keys, 'half a thought', KEY.escape);
  expect(ui.screen()).toContain('Discard the draft?');
  ui.press(KEY.escape);
  expect(ui.screen()).toContain('half a thought');
  ui.press(KEY.escape, 'y');
  expect(ui.app.top.kind.modal).toBeFalsy();
  ui.press(keys.at(-1), KEY.escape);
  expect(ui.app.top.kind.modal).toBeFalsy();
});

test.each([
  ['x', 4, 'Say what should change'],
  ['b', 11, 'Say what it needs'],
  ['o', 11, 'Type the line'],
])('%j on #%i refuses a blank', (key, id, problem) => {
  const ui = actingOn(id);
  const before = ui.lastEvent();
  ui.press(key, ' ', KEY.enter);
  expect(ui.screen()).toContain(problem);
  expect(ui.lastEvent()).toEqual(before);
});

test('unblocking with no answer says so', () => {
  const ui = actingOn(5);
  ui.press('b', KEY.enter);
  expect(ui.screen()).toContain('Unblocked #5 without an answer.');
});

test('undo is offered after a refused key, names what it undid, and is not itself undone', () => {
  const ui = actingOn(11);
  ui.press('c', 'a');
  expect(ui.screen()).toContain('u undo');
  ui.press('u');
  expect(ui.screen()).toContain('Undid “Claimed #11”.');
  expect(ui.screen()).not.toContain('u undo');
  ui.press('u');
  expect(ui.screen()).toContain('There is nothing to undo.');
});

test.each([
  ['ry', 'stays ended'],
  ['ohello\r', 'cannot be taken back'],
])('undo is not offered after %j, and writes nothing', (keys, reason) => {
  const ui = actingOn(7, { width: 100 });
  ui.press(keys);
  const before = ui.lastEvent();
  expect(ui.screen()).not.toContain('u undo');
  ui.press('u');
  expect(ui.screen()).toContain(reason);
  expect(ui.lastEvent()).toEqual(before);
});

test('undo is withdrawn when the task moves on', async () => {
  const ui = actingOn(11);
  ui.press('+');
  expect(ui.screen()).toContain('u undo');
  core.claimTask(ui.board.as('codex'), { id: 11 });
  await expect.poll(ui.screen).not.toContain('u undo');
});

test('a confirmation names the action', () => {
  const ui = actingOn(7);
  ui.press('r');
  expect(ui.screen()).toContain('Release anyway?');
});

test('a filter says when it hides a new task, and leaves pickers whole', () => {
  const ui = actingOn(11);
  ui.press('/#11', KEY.enter, 'nOther', KEY.enter);
  expect(ui.screen()).toContain('Added #13. It is hidden by the filter.');
  ui.press('w');
  expect(ui.screen()).toContain('#8 Login form');
});

test('a click chooses in a picker', () => {
  const ui = actingOn(11);
  ui.press('m');
  ui.press(pointer(ui.screen).click('Ideas', 'Move to'));
  expect(ui.task().status).toBe('idea');
});

test('a click moves between the fields of a form', () => {
  const ui = actingOn(11);
  ui.press('nClicked');
  ui.press(pointer(ui.screen).click('Separated by commas'), 'ui', KEY.enter);
  expect(ui.task(13)).toMatchObject({ title: 'Clicked', labels: ['ui'] });
});

test('only the left button and the upright wheel act in a dialog', () => {
  const ui = actingOn(11);
  const mouse = pointer(ui.screen);
  ui.press('m');
  const picker = ui.screen();
  ui.press(mouse.rightDown('Ideas', 'Move to'), mouse.wheelSideways('Move to'));
  expect([ui.task().status, ui.screen()]).toEqual(['todo', picker]);
  ui.press(KEY.escape, 'n');
  ui.press(mouse.rightDown('Separated by commas'), 'Titled', KEY.enter);
  expect(ui.task(13)).toMatchObject({ title: 'Titled', labels: [] });
});

test.each([
  ['o', (task) => task.tracks.at(-1).content],
  ['e\t', (task) => task.content],
])('after %j, a tap on the hint starts a new line', (keys, written) => {
  const ui = actingOn(11);
  ui.press(keys, 'one');
  ui.press(pointer(ui.screen).click('new line'), 'two', KEY.enter);
  expect(written(ui.task())).toBe('one\ntwo');
});
