import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { KEY, openOn, shopBoard } from './harness.ts';
import { pointer } from './pointer.ts';

function opened(options = {}, board = shopBoard()) {
  const ui = openOn(board, { height: 40, ...options });
  const order = (status) => ui.app.read((queries) => queries.cards(status, undefined, 1, 9)).map(({ id }) => id);
  return { board, ui, mouse: pointer(ui.screen), order };
}

function longBoard() {
  const board = shopBoard();
  core.addBatch(board.as('ann'), { items: Array.from({ length: 60 }, (_, n) => ({ title: `Chore ${n}.` })) });
  return board;
}

test('a click selects, and the arrow opens and closes', () => {
  const { ui, mouse } = opened();
  ui.press(mouse.click('Hash passwords'));
  expect([ui.selectedId(), ui.screen().includes('argon2id')]).toEqual([4, false]);
  ui.press(mouse.click('▸', 'Refresh tokens'));
  expect(ui.screen()).toContain('Rotate the token');
  ui.press(mouse.click('▾'));
  expect(ui.screen()).not.toContain('Rotate the token');
});

test('in columns a second click opens the pane, whose links lead on', () => {
  const { ui, mouse } = opened({ width: 200 });
  ui.press(mouse.click('#10'));
  ui.press(mouse.click('#10'));
  ui.press(mouse.click('Refresh tokens', 'Waits on'));
  expect([ui.app.state.stack.length, ui.selectedId()]).toEqual([2, 7]);
  ui.press(mouse.click('Esc back'));
  expect(ui.selectedId()).toBe(10);
});

test('a pane that no longer fits does not stop a second click from opening the task', () => {
  const { ui, mouse } = opened({ width: 140, settings: { layout: 'columns' } });
  ui.press(KEY.enter);
  ui.resize(60, 40);
  ui.press(mouse.click('Refresh tokens'));
  expect([ui.app.onBoard, ui.selectedId()]).toEqual([false, 7]);
});

test('a key that cannot move the selection leaves the pane where it was scrolled to', () => {
  const { ui } = opened({ width: 140, height: 14 });
  ui.press(KEY.enter, ']');
  const scrolled = ui.screen();
  expect(ui.app.top.state.paneScroll).toBeGreaterThan(0);
  ui.press(KEY.home);
  expect(ui.screen()).toBe(scrolled);
});

test('an action under an open row acts on that row, whichever is selected', () => {
  const { ui, mouse } = opened({ width: 105, height: 50 });
  ui.press(mouse.click('▸', 'Offer gift cards'));
  expect(ui.targetOf('read in full')).toMatchObject({ kind: 'key', task: { id: 6 } });
  ui.press(mouse.click('Hash passwords'));
  ui.press(mouse.click('read in full', 'Offer gift cards'));
  expect([ui.app.state.stack.length, ui.selectedId()]).toEqual([2, 6]);
});

test('a folded or cut group opens with a click', () => {
  const { ui, mouse } = opened({}, longBoard());
  ui.press(mouse.click('folded'));
  expect(ui.selectedId()).toBe(1);
  ui.press(mouse.click('more'));
  expect(ui.app.top.state.expanded).toBe('todo');
});

test('columns that are out of sight can be reached by a tap', () => {
  const { ui, mouse } = opened({ width: 40, settings: { layout: 'columns' } });
  ui.press(mouse.click('+4'));
  expect(ui.selectedId()).toBe(5);
});

test('the wheel scrolls the column under it, and the selection stays', () => {
  const { ui, mouse } = opened({ width: 200 }, longBoard());
  ui.press(mouse.wheelDown('To do').repeat(3));
  expect([ui.selectedId(), ui.screen().includes('↑ 3')]).toEqual([7, true]);
  ui.press(mouse.wheelUp('To do').repeat(5));
  expect(ui.screen()).toContain('#9 !');
  ui.press(mouse.wheelDown('Doing'));
  expect(ui.selectedId()).toBe(8);
});

test.each(['f', '?'])('the wheel scrolls the screen that %s opens', (key) => {
  const { ui, mouse } = opened({ height: 12 });
  ui.press(key, mouse.wheelDown('shop'));
  expect(ui.app.top.state.scroll).toBe(3);
});

test.each([80, 200])('at %i columns a card is dragged to another place, and to another status', async (width) => {
  const { ui, mouse, order } = opened({ width });
  ui.press(mouse.down('#10'), mouse.dragTo('#11'));
  expect(ui.screen()).toMatch(/↓#11[\s\S]*Move #10 to To do, below #11/);
  expect(order('todo')).toEqual([9, 10, 11, 12]);
  ui.press(mouse.up('#11'));
  await expect.poll(() => order('todo')).toEqual([9, 11, 10, 12]);
  ui.press(mouse.down('#11'), mouse.dragTo('#6'), mouse.up('#6'));
  await expect.poll(() => order('idea')).toEqual([11, 6]);
});

test('Esc, or letting go outside the board, puts a dragged card back', async () => {
  const { ui, mouse, order } = opened();
  ui.press(mouse.down('#11'), mouse.dragTo('Ideas'), KEY.escape, mouse.up('Ideas'));
  ui.press(mouse.down('#11'), mouse.dragTo('Ideas'), mouse.dragTo('shop'), mouse.up('shop'));
  ui.press(mouse.down('#10'), mouse.dragTo('Ideas'), mouse.up('Ideas'));
  await expect.poll(() => order('idea')).toEqual([6, 10]);
});

test('a drop on a locked database leaves the keys working, and lands once the lock is gone', async () => {
  const { board, ui, mouse, order } = opened();
  const other = new Database(board.path);
  other.exec('BEGIN IMMEDIATE');
  ui.press(mouse.down('#11'), mouse.dragTo('Ideas'), mouse.up('Ideas'), 'k');
  expect(ui.selectedId()).toBe(10);
  other.close();
  await expect.poll(() => order('idea')).toEqual([6, 11]);
});

test('with the mouse off it is neither asked for nor heeded', () => {
  const { ui, mouse } = opened({ settings: { mouse: false } });
  ui.press(mouse.click('Hash passwords'));
  expect([ui.app.state.settings.mouse, ui.selectedId()]).toEqual([false, 7]);
});
