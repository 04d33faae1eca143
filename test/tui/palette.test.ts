import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { activeGroups } from '../../src/tui/keys/binding.ts';
import { actingOn } from './acting.ts';
import { KEY } from './harness.ts';

test('it lists every action of the keymap that belongs on the screen', () => {
  const { app, press } = actingOn(9);
  const bindings = activeGroups(app.keymap, app.top, app.state).flatMap((group) => group.bindings);
  const labels = bindings.filter(({ keys }) => keys[0] !== ':').flatMap(({ apart, help }) => apart ?? help);
  press(':');
  expect(new Set(app.top.state.choices.map(({ label }) => label))).toEqual(new Set(labels));
});

test.each(['lower prio', 'PRIORITY lower', '降低优先'])('%j finds an action, shows its key, and does it', (words) => {
  const ui = actingOn(9);
  ui.press(':', words);
  expect(ui.line('Lower its priority')).toMatch(/ - +│/);
  ui.press(KEY.enter);
  expect([ui.task().priority, ui.app.onBoard]).toEqual(['normal', true]);
});

test('an action that does not apply says why, and does nothing', () => {
  const ui = actingOn(9);
  ui.press(':approve');
  expect(ui.screen()).toContain('only work in Review');
  ui.press(KEY.enter);
  expect([ui.task().status, ui.app.onBoard]).toEqual(['todo', false]);
});

test('with marks it offers the actions for many', () => {
  const ui = actingOn(9);
  ui.press('sjs:archive', KEY.enter, '7');
  expect([ui.task(9).status, ui.task(10).status]).toEqual(['archive', 'archive']);
});

test('it does not act on the neighbour of a task that has gone', () => {
  const ui = actingOn(9);
  ui.press(':lower');
  core.removeTask(ui.board.as('bob'), { id: 9, confirmed: true });
  ui.app.refresh();
  ui.press(KEY.enter);
  expect(ui.task(10).priority).toBe('normal');
  expect(ui.screen()).toContain('nothing was done');
});
