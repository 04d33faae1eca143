import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { actingOn } from './acting.ts';
import { KEY, openOn } from './harness.ts';

const BACKSPACE = '\x7f';
const paste = (text) => `\x1b[200~${text}\x1b[201~`;

/** What stands to the left of the real cursor. */
function beforeCursor(ui) {
  const { x, y } = ui.cursor();
  return core.truncate(ui.screen().split('\n')[y].padEnd(x), x, '');
}

test('n adds a task with every field, and selects it', () => {
  const ui = actingOn(11);
  ui.press(`nShip it\tone\ntwo\tapi，ui\t${KEY.left}\t\t\t\t2d\t2099-03-06\t${KEY.left}\r`);
  const expected = { title: 'Ship it', content: 'one\ntwo', labels: ['api', 'ui'], priority: 'high', status: 'idea' };
  expect(ui.task(13)).toMatchObject(expected);
  expect(ui.task(13).wakes_at).toBeGreaterThan(ui.task(13).created_at);
  expect(core.formatField(ui.task(13), 'due')).toBe('2099-03-06');
  expect(ui.selectedId()).toBe(13);
});

test('n works on a board with no project yet', () => {
  const board = testBoard();
  openOn(board).press('nFirst\r');
  expect(core.showTask(board.as('ann'), { id: 1 }).title).toBe('First');
});

test('backspace takes only the emoji, and the borders line up', () => {
  const ui = actingOn(11);
  const borders = () =>
    new Set(
      ui
        .screen()
        .split('\n')
        .flatMap((line) => line.match(/^.*[╮╯]|^.*(Title|Labels).*│/)?.[0] ?? [])
        .map(core.displayWidth),
    );
  ui.press('n', '整理 문서 🧑‍🚀');
  expect(borders().size).toBe(1);
  ui.press(BACKSPACE);
  expect(beforeCursor(ui)).toMatch(/整理 문서 $/);
  ui.press('!\r');
  expect(ui.task(13).title).toBe('整理 문서 !');
});

test.each([
  ['one two\x17three', 'one three'],
  ['two\x01one \x05!', 'one two!'],
  ['one two\x1bb\x0b', 'one'],
  ['one two\x1bb\x15', 'two'],
  [`e\u0301x${KEY.home}\x1b[3~`, 'x'],
  [`你好${KEY.left}们`, '你们好'],
  [paste('a\r\nb\x1b[31m\n'), 'a b'],
])('typing %j', (keys, title) => {
  const ui = actingOn(11);
  ui.press('n', keys, KEY.enter);
  expect(ui.task(13).title).toBe(title);
});

test('long text scrolls, with the cursor at the caret', () => {
  const ui = actingOn(11, { width: 40 });
  ui.press('n', `start${'长'.repeat(60)}end`);
  expect(beforeCursor(ui)).toMatch(/长end$/);
  ui.press(KEY.home, KEY.right);
  expect(beforeCursor(ui)).toMatch(/ s$/);
  ui.press(KEY.tab, paste(Array.from({ length: 50 }, (_, line) => `line ${line}`).join('\n')));
  expect(beforeCursor(ui)).toMatch(/line 49$/);
  ui.press(KEY.up.repeat(30), '!');
  expect(beforeCursor(ui)).toMatch(/line 19!$/);
  expect(ui.screen()).not.toContain('line 49');
});

test('a refused save keeps the draft, and Esc asks before discarding it', () => {
  const ui = actingOn(11);
  ui.press('n\tprecious\r');
  expect(ui.screen()).toMatch(/! .*title/);
  ui.press(KEY.escape);
  expect(ui.screen()).toContain('Discard the draft?');
  ui.press(KEY.escape, 'Named\r');
  expect(ui.task(13)).toMatchObject({ title: 'Named', content: 'precious' });
});

test('a heartbeat is no conflict', () => {
  const ui = actingOn(7);
  ui.press('e now');
  core.heartbeatTask(ui.board.as('claude'), { id: 7 });
  ui.press(KEY.enter);
  expect(ui.task()).toMatchObject({ title: 'Refresh tokens now', assignee: 'claude' });
});

test("a conflict keeps the draft, and saving again keeps the other's other changes", () => {
  const ui = actingOn(7);
  ui.press('e now');
  core.updateTask(ui.board.as('claude'), { id: 7, title: 'Theirs', content: 'new plan' });
  ui.press(KEY.enter);
  expect(ui.screen()).toContain('changed the title too');
  expect(ui.task().title).toBe('Theirs');
  ui.press(KEY.enter);
  expect(ui.task()).toMatchObject({ title: 'Refresh tokens now', content: 'new plan' });
});

test('the draft of a deleted task becomes a new one', () => {
  const ui = actingOn(9);
  ui.press('e now');
  core.removeTask(ui.board.as('claude'), { id: 9, confirmed: true });
  ui.press(KEY.enter);
  expect(ui.screen()).toContain('#9 was deleted while you were editing');
  ui.press(KEY.enter);
  expect(ui.task(13)).toMatchObject({ title: 'Rate-limit the login route now', labels: ['api', 'security'] });
});

test('a locked database keeps the form open, and saves once', async () => {
  const ui = actingOn(11);
  const unlock = ui.lock();
  ui.press('nPatient\r');
  expect(ui.screen()).toContain('The database is busy');
  ui.press(KEY.enter);
  unlock();
  await ui.shows('Added #13.');
  expect(core.searchTasks(ui.board.as('ann'), { q: 'Patient' }).items).toHaveLength(1);
});

test('typing during that wait calls the save off, so that no keystroke is lost', async () => {
  const ui = actingOn(11);
  const unlock = ui.lock();
  ui.press('ohalf\r', ' and half');
  unlock();
  await ui.shows('Not saved.');
  ui.press(KEY.enter);
  expect(ui.task().tracks.map(({ content }) => content)).toEqual(['half and half']);
});

test.each(['n\r', 'e\t', 'm', 'A', 'w', 'b', 'o\r', 'D', 'r'])(
  'the dialog of %j fits the smallest terminal',
  (keys) => {
    for (const language of ['en', 'zh']) {
      const ui = actingOn(7, { width: 30, height: 10, settings: { language } });
      ui.press(keys);
      expect(ui.screen()).toMatch(/╭.*╮[\s\S]*╰─+╯/);
    }
  },
);

test('a form taller than the terminal scrolls no further than shows the focused field', () => {
  const ui = actingOn(11, { width: 60, height: 10 });
  ui.press('n');
  expect(ui.screen()).toContain('┃');
  expect(ui.screen()).not.toContain('Status');
  ui.press(KEY.up);
  expect(ui.line('Status')).toContain('▌');
  expect(ui.screen()).not.toContain('Title');
  ui.press(`${KEY.up}2099`);
  expect(beforeCursor(ui)).toMatch(/Due +▌ 2099$/);
  expect(ui.screen()).toContain('Status');
  ui.press('\t\tShip');
  expect(beforeCursor(ui)).toMatch(/Title +▌ Ship$/);
});
