import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { SYMBOLS } from '../../src/tui/symbols.ts';
import { COLOURS, DIFF_FILLS, FILLS, SYNTAX_COLOURS } from '../../src/tui/theme.ts';
import { actingOn } from './acting.ts';
import { KEY, openOn, shopBoard } from './harness.ts';

test.each([9, 7, 4])('with the pane open on #%i, claims and what needs a person stay in sight', (id) => {
  const board = shopBoard();
  core.removeTask(board.as('ann'), { id: 6, confirmed: true });
  const ui = actingOn(id, { width: 120, height: 35 }, board);
  ui.press(KEY.enter);
  expect(ui.screen().split('\n')[2]).toMatch(/Doing 2 +Blocked 1 +Review 1/);
  expect(ui.screen().split('\n')[2]).not.toContain('Ideas');
});

test('columns stand two cells apart where there is room', () => {
  const rules = openOn(shopBoard(), { width: 130 }).screen().split('\n')[3];
  expect(rules).toMatch(/─ {2}[─━]/);
  expect(rules).not.toMatch(/[─━] [─━]/);
});

test.each([40, 130])('a changed card has one dot at width %i', (width) => {
  const ui = actingOn(11, { width, height: 40 });
  core.logOnTask(ui.board.as('claude'), { id: 7, content: 'progress' });
  ui.app.refresh();
  ui.press('');
  expect(ui.screen().match(/•/g)).toHaveLength(1);
});

test('ASCII marks do not mislead', () => {
  const { tick, thumb, barFull } = SYMBOLS.ascii;
  expect(tick).not.toBe('x');
  expect(thumb).not.toBe(barFull);
  const ui = actingOn(7, { settings: { symbols: 'ascii' } });
  ui.press('g');
  expect(ui.screen()).toContain('`- #10');
});

test('an opened task says what it waits on, and starts each timeline entry alike', () => {
  const ui = actingOn(10);
  ui.press('f');
  expect(ui.screen()).toMatch(/Waits on ─.*Added: Write/s);
});

test('a question that is cut says where the rest is', () => {
  const board = shopBoard();
  core.blockTask(board.as('claude'), { id: 11, reason: 'why '.repeat(5100) });
  const ui = actingOn(11, { height: 400 }, board);
  ui.press('f');
  expect(ui.screen()).toContain('The rest: t2a task show 11');
});

test('the note about auto shows only while auto is chosen', () => {
  const ui = openOn(shopBoard());
  ui.press(',');
  expect(ui.screen()).toContain('Auto follows');
  ui.press('l');
  expect(ui.screen()).not.toContain('Auto follows');
});

test('a phone is offered what needs you', () => {
  expect(openOn(shopBoard(), { width: 40 }).screen()).toContain('i needs you');
});

test("a project's count includes its quiet holders", () => {
  const board = shopBoard();
  core.claimTask(board.as('worker-1'), { id: 11, lease: '2h' });
  board.advance(core.HOUR_MS);
  const ui = openOn(board);
  ui.press('p');
  expect(ui.screen().match(/\d need you/g)).toEqual(Array(3).fill('3 need you'));
});

/** WCAG's relative luminance of one of xterm's 256 colours. */
function luminance(code) {
  const level = (place) => [0, 95, 135, 175, 215, 255][Math.floor((code - 16) / place) % 6];
  const channels = code >= 232 ? Array(3).fill(8 + (code - 232) * 10) : [36, 6, 1].map(level);
  const [red, green, blue] = channels
    .map((value) => value / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test.each(['light', 'dark'])('all text on a highlighted row reaches 4.5:1 in the %s theme', (shade) => {
  for (const fill of Object.values(FILLS)) {
    for (const [role, colour] of Object.entries(COLOURS).filter(([name]) => name !== 'border')) {
      const pair = [fill, colour].map((each) => luminance(each[shade]) + 0.05);
      expect(Math.max(...pair) / Math.min(...pair), role).toBeGreaterThanOrEqual(4.5);
    }
  }
});

test.each(['light', 'dark'])(
  'code on the backgrounds of a diff reaches 4.5:1 in the %s theme, and comments 4:1',
  (shade) => {
    const { addedLine, removedLine, addedWord, removedWord } = DIFF_FILLS;
    for (const [role, colour] of Object.entries(SYNTAX_COLOURS)) {
      for (const fill of role === 'changedWord' ? [addedWord, removedWord] : [addedLine, removedLine, FILLS.selected]) {
        const pair = [fill, colour].map((each) => luminance(each[shade]) + 0.05);
        expect(Math.max(...pair) / Math.min(...pair), role).toBeGreaterThanOrEqual(role === 'comment' ? 4 : 4.5);
      }
    }
  },
);
