import { describe, expect, test, vi } from 'vitest';
import * as core from '../../src/core/index.ts';
import { ROWS } from '../../src/tui/screens/form/state.ts';
import { testBoard } from '../support/board.ts';
import { actingOn } from './acting.ts';
import { KEY } from './harness.ts';

/** Epic 1 holds 2 (done), 3 (held) and 4, which holds 5. Task 6 is overdue, 7 deferred and 8 due. */
function plan(id: number, options = {}) {
  const board = testBoard();
  const add = (title, fields = {}) => core.addTask(board.as('ann'), { title, ...fields }).id;
  add('Sign-in', { epic: true });
  core.doneTask(board.as('claude'), { id: add('Schema', { parent: '1' }) });
  core.claimTask(board.as('claude'), { id: add('Sessions', { parent: '1' }) });
  add('Mail', { parent: '1' });
  add('Templates', { parent: '4' });
  add('Taxes', { due: '2030-01-10' });
  add('Keys', { defer: '2030-03-04' });
  add('Talk', { due: '2030-02-01' });
  board.advance(5000);
  return actingOn(id, options, board);
}

describe('the tree', () => {
  test('opens on the selected task, with progress, holder and status', () => {
    const ui = plan(5);
    ui.press('T');
    expect(ui.line('Sign-in')).toMatch(/▾ #1 .*1\/3 +To do/);
    expect(ui.line('Sessions')).toMatch(/claude +Doing/);
    expect(ui.line('Templates')).toMatch(/^▌ +#5/);
    expect(ui.screen()).not.toContain('Taxes');
  });

  test('left goes out and folds, and right unfolds and goes in', () => {
    const ui = plan(5);
    ui.press('T', 'hh');
    expect([ui.selectedId(), ui.line('Templates')]).toEqual([4, '']);
    ui.press('hh');
    expect(ui.line('Sign-in')).toContain('▸ #1');
    ui.press('ll');
    expect(ui.selectedId()).toBe(2);
  });

  test('takes marks and the task keys', () => {
    const ui = plan(5);
    ui.press('T', ' ', 'kkX');
    expect([...ui.app.state.marks.ids].sort()).toEqual([3, 4, 5]);
    expect(ui.line('Mail')).toContain('◉');
    ui.press(KEY.escape, 'j*+');
    expect([3, 4, 5].map((id) => ui.task(id).priority)).toEqual(['normal', 'high', 'high']);
    ui.press(KEY.escape, 'jd');
    expect(ui.line('Mail')).toContain('1/1');
  });

  test('n adds a child, and the selection outlives its task', () => {
    const ui = plan(4);
    ui.press('T', 'nFooter\r');
    expect(ui.task(9).parent_id).toBe(4);
    ui.press('jDy');
    expect(ui.selectedId()).toBe(9);
  });

  test('keeps the selected task readable 30 levels down on a phone', () => {
    const board = testBoard();
    for (let id = 0; id < 30; id++) core.addTask(board.as('ann'), { title: `Level ${id}`, parent: String(id || '') });
    const ui = actingOn(30, { width: 40 }, board);
    ui.press('T');
    expect(ui.line('▌')).toContain('#30 Level 29');
    ui.press(KEY.home);
    expect(ui.line('▌')).toContain('#1 Level 0');
  });

  test('reads no more for a key among many children than among few', () => {
    const reads = (count: number) => {
      const ui = plan(5);
      const items = Array.from({ length: count }, () => ({ title: 'Chore', parent: '#4' }));
      core.addBatch(ui.board.as('ann'), { items });
      ui.press('T', KEY.end);
      expect(ui.selectedId()).toBe(8 + count);
      const get = vi.spyOn(ui.app.session.store.database('read'), 'get');
      ui.press('k');
      return get.mock.calls.length;
    };
    expect(reads(600)).toBe(reads(60));
  });
});

test.each([40, 80, 140, 200])('at %i columns cards show progress and dates', (width) => {
  const ui = plan(1, { width, height: 50 });
  for (const words of [/1\/3 epic/, /overdue 4d/, /deferred to 03-04/, /due 02-01/]) expect(ui.screen()).toMatch(words);
});

test('a task links to its parent and its children', () => {
  const ui = plan(4);
  ui.press('f');
  expect(ui.screen()).toMatch(/Part of.*#1 Sign-in.*Children.*#5 Templates/s);
  ui.press(KEY.tab, KEY.tab, KEY.enter);
  expect(ui.selectedId()).toBe(5);
});

test('from 180 columns the pane starts open, until it is closed', () => {
  const ui = plan(4, { width: 179, height: 40 });
  expect(ui.screen()).not.toContain('Children');
  ui.resize(180, 40);
  expect(ui.screen()).toContain('Children');
  ui.press(KEY.enter);
  expect(ui.screen()).not.toContain('Children');
});

describe('the form', () => {
  const toParent = `e${KEY.tab.repeat(4)}`;

  test('saves parent, prerequisites and dates as one step of undo, and says the day back', () => {
    const ui = plan(6, { width: 120 });
    const lasting = () => ({ ...ui.task(), updated_at: 0, revision: 0 });
    const before = lasting();
    ui.press(toParent, '#1\t\t7, 8\t2030-02-04\t\x15march 20\r');
    expect(ui.task()).toMatchObject({ parent_id: 1, waiting_on: [7, 8] });
    expect(ui.screen()).toContain('deferred until Mon 2030-02-04, and due Wed 2030-03-20');
    ui.press('u');
    expect(lasting()).toEqual(before);
  });

  test('makes an epic', () => {
    const ui = plan(6);
    ui.press('nBilling', KEY.tab.repeat(5), ' \r');
    expect(ui.task(9)).toMatchObject({ title: 'Billing', epic: true });
  });

  test.each([
    ['99', 'Parent'],
    ['\t\t7', 'Waits on'],
    ['\t\t\t\tsoonish', 'Due'],
  ])('at 40x24 a bad value (%j) keeps the draft, and names its field', (keys, label) => {
    const ui = plan(7, { width: 40, height: 24 });
    ui.press('e now', KEY.tab.repeat(4), keys, KEY.tab, KEY.enter);
    expect(ui.screen()).toContain(`! ${label}: `);
    for (const words of ['Keys now', 'Epic', 'Defer']) expect(ui.screen()).toContain(words);
    expect([ui.task().title, ROWS[ui.app.top.state.focus].label.en]).toEqual(['Keys', label]);
  });
});
