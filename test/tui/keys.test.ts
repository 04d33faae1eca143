import { createElement } from 'react';
import { expect, test, vi } from 'vitest';
import * as core from '../../src/core/index.ts';
import { Dialog } from '../../src/tui/components/dialog.tsx';
import { TextField } from '../../src/tui/components/text-field.tsx';
import { newField } from '../../src/tui/fields/field.ts';
import { KEY, openOn, shopBoard } from './harness.ts';

function crowdedBoard(count: number) {
  const board = shopBoard();
  core.addBatch(board.as('ann'), { items: Array.from({ length: count }, (_, n) => ({ title: `Chore ${n}` })) });
  board.advance(5000);
  return board;
}

test('rows open in place, several at once, and Esc closes them', () => {
  const ui = openOn(shopBoard(), { height: 50 });
  ui.press(KEY.enter, 'jjj ');
  for (const words of ['Rotate the token on every use', '○ reuse revokes the family', 'the race is in renew()']) {
    expect(ui.screen()).toContain(words);
  }
  expect(ui.line('Waits on')).toContain('✓ #3 Users table');
  expect(ui.line('Holds up')).toContain('○ #10');
  expect(ui.line('Result')).toContain('Uses argon2id.');
  ui.press(KEY.escape);
  expect(ui.screen()).not.toMatch(/Rotate|argon2id/);
});

test('z folds a group and unfolds it, and the archive starts folded', () => {
  const ui = openOn(shopBoard());
  ui.press('z');
  expect(ui.line('Doing')).toContain('▌folded');
  ui.press('z');
  expect(ui.selectedId()).toBe(7);
  ui.press('llll', KEY.enter);
  expect(ui.screen()).toContain('▌#1  Old prototype');
});

test('auto follows a resize, and v overrides it', () => {
  const ui = openOn(shopBoard());
  const sideBySide = /Ideas 1 +To do 4 +Doing 2 +Blocked 1 +Review 1 +Done 2 +Archive 1/;
  expect(ui.screen()).not.toMatch(sideBySide);
  ui.resize(110, 24);
  expect(ui.screen()).toMatch(sideBySide);
  ui.press('v');
  expect(ui.screen()).toMatch(/Doing +2 │▌#7/);
  ui.resize(40, 24);
  expect(ui.screen()).toMatch(/Doing 2 ─+\n▌#7 +Refresh tokens +▸ *\n▌ +claude/);
});

test('columns that do not fit scroll sideways and say so', () => {
  const ui = openOn(shopBoard(), { settings: { layout: 'columns' } });
  expect(ui.screen()).toMatch(/Doing 2 +Blocked 1 +Review 1\s.* Done 2 +Archive 1 →/s);
  ui.press('lll');
  expect(ui.screen()).toMatch(/← Ideas 1 +To do 4/);
  expect(ui.screen()).toContain('▌#3 ');
});

test('the pane follows the selection, and scrolls', () => {
  const ui = openOn(shopBoard(), { width: 140, height: 20 });
  ui.press(KEY.enter);
  expect(ui.screen()).toContain('Rotate the token');
  ui.press(']]]]');
  expect(ui.screen()).toContain('the race is in renew()');
  ui.press(KEY.right);
  expect(ui.screen()).toMatch(/│ Question ─+.*\n.*│ which sender address\?/);
});

test('from a task one can jump to a prerequisite and back', () => {
  const ui = openOn(shopBoard());
  ui.press('f', KEY.tab, KEY.enter);
  expect(ui.screen()).toContain('Added users.');
  ui.press('q');
  expect(ui.screen()).toContain('Rotate the token');
  ui.press(KEY.escape);
  expect(ui.screen()).toMatch(/Doing +2 │▌#7/);
});

test.each([40, 80, 120])('at %i columns hundreds of waiting tasks do not hide the claims or the questions', (width) => {
  const ui = openOn(crowdedBoard(300), { width });
  for (const words of ['20:55', '01:55']) {
    expect(ui.screen()).toContain(words);
  }
  expect(ui.screen()).toMatch(/\? which sender/);
  expect(ui.screen()).toMatch(/(29|30)\d more/);
});

test('a cut group is passed over, or opened in full from its last row', () => {
  const ui = openOn(crowdedBoard(300));
  ui.press('k');
  expect(ui.screen()).toMatch(/▌… \d+ more/);
  ui.press(KEY.enter, KEY.end);
  expect(ui.screen()).toMatch(/▌#312 Chore 299/);
  expect(ui.screen()).toMatch(/↑ \d+ more/);
  ui.press('j');
  expect(ui.screen()).toMatch(/Doing +2 │▌#7/);
});

test('a long column is walked task by task, and says how many lie each way', () => {
  const ui = openOn(crowdedBoard(2500), { width: 140 });
  ui.press('h', 'j'.repeat(50));
  expect(ui.selectedId()).toBe(59);
  const shown = ui.screen().match(/#\d+ Chore/g).length;
  const [above, below] = [/↑ (\d+)/, /↓ (\d+) more/].map((pattern) => Number(pattern.exec(ui.screen())[1]));
  expect(above + shown + below).toBe(2504);
  ui.press(KEY.end);
  expect(ui.screen()).toContain(`↑ ${2504 - ui.screen().match(/#\d+ Chore/g).length}`);
  ui.press(KEY.pageUp, KEY.home);
  expect(ui.selectedId()).toBe(9);
});

test('help lists the keys of the screen below, and owns the keyboard until it closes', () => {
  const ui = openOn(shopBoard(), { height: 40 });
  const quit = vi.spyOn(ui.app.terminal, 'quit').mockImplementation(() => {});
  ui.press('?', 'jz');
  expect(ui.line('Fold or unfold')).toMatch(/│ z +Fold/);
  ui.press('q');
  expect([ui.selectedId(), quit.mock.calls.length]).toEqual([7, 0]);
  ui.press('q');
  expect(quit).toHaveBeenCalledOnce();
});

test('a key that does not apply says why, until the next key', () => {
  const ui = openOn(shopBoard());
  ui.press(']');
  expect(ui.screen()).toContain('The detail pane is not open.');
  ui.press('j');
  expect(ui.screen()).not.toContain('The detail pane is not open.');
});

test('a tiny terminal says what it needs, and loses nothing', () => {
  const ui = openOn(shopBoard());
  ui.press('j');
  ui.resize(10, 3);
  ui.press('jj');
  expect(ui.screen()).toBe('Too small\nNeed 30x10\n q quits');
  ui.resize(80, 24);
  expect(ui.selectedId()).toBe(8);
});

test('what is under a cell is a look-up in the last frame', () => {
  const ui = openOn(shopBoard());
  const at = ui.targetOf;
  expect(at('Login form')).toEqual({ kind: 'card', id: 8, status: 'doing' });
  expect(at('▸')).toEqual({ kind: 'arrow', id: 6, status: 'idea' });
  expect(at('Review')).toEqual({ kind: 'lane', status: 'review' });
  expect(at('filter')).toMatchObject({ kind: 'key', key: '/' });
});

test('an overlay takes typing and pastes, and its cursor lands at its caret', () => {
  const ui = openOn(shopBoard());
  ui.app.push(
    {
      overlay: true,
      modal: true,
      View: ({ state }) =>
        createElement(
          Dialog,
          { title: 'Name' },
          createElement(TextField, { field: newField(state.typed), width: 20, height: 1 }),
        ),
      onInput(input, { state, set }) {
        set({ typed: state.typed + input.text });
        return true;
      },
    },
    { typed: '' },
  );
  ui.press('qz\x1b[200~ed\x1b[201~');
  const { x, y } = ui.cursor();
  expect(
    ui
      .screen()
      .split('\n')
      [y].slice(x - 4, x),
  ).toBe('qzed');
});
