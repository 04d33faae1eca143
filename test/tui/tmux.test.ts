/** The built program in a real terminal. */
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { pointer } from './pointer.ts';
import { HAS_TMUX, terminalOn } from './tmux.ts';

if (!HAS_TMUX) process.stderr.write('Skipped the tests of the board in a real terminal: tmux is not installed.\n');

const BOARD_MODES = 'alternate=1 cursor=0 mouse=1 wrap=0';
const SHELL_MODES = 'alternate=0 cursor=1 mouse=0 wrap=1';
const NUMBERS = Array.from({ length: 60 }, (_, index) => index + 1).join('\n');

async function opened({ env = {}, flags = '', saved = '' } = {}) {
  const board = testBoard({ start: Date.now() });
  for (const title of ['Write the schema', 'Ship it']) core.addTask(board.as('bob'), { title, content: 'First draft' });
  const uiFile = path.join(board.home, 'ui.json');
  if (saved) writeFileSync(uiFile, saved);
  const terminal = await terminalOn(board, env);
  terminal.run('seq 60');
  await terminal.shows(/60\nready>/);
  const stty = terminal.stty();
  terminal.tmux('select-pane', '-T', 'my shell');
  const title = () => terminal.tmux('display', '-p', '#{pane_title}').trim();
  terminal.openBoard(flags);
  await terminal.shows('Ship it');
  await expect.poll(terminal.modes).toBe(BOARD_MODES);
  async function expectRestored() {
    await expect.poll(terminal.modes).toBe(SHELL_MODES);
    await terminal.shows(/ready>\s*$/);
    expect(terminal.stty()).toBe(stty);
    expect(title()).toBe('my shell');
    expect(terminal.scrollback()).toContain(NUMBERS);
    expect(terminal.scrollback()).not.toContain('Ship it');
  }
  const task = (id) => core.showTask(board.as('bob'), { id });
  return { ...terminal, board, uiFile, task, title, expectRestored };
}

describe.skipIf(!HAS_TMUX)('in tmux', () => {
  test.each([
    ['q', (terminal) => terminal.type('q')],
    ['Ctrl-C', (terminal) => terminal.type('\x03')],
    ['SIGTERM', (terminal) => terminal.signal('SIGTERM')],
    ['SIGHUP', (terminal) => terminal.signal('SIGHUP')],
  ])('%s restores the screen, the modes and the scrollback', async (_name, leave) => {
    const terminal = await opened();
    expect(terminal.screen()).not.toContain('59\n60');
    leave(terminal);
    await terminal.expectRestored();
  });

  test('Ctrl-Z gives the terminal back, and fg shows what happened meanwhile', async () => {
    const terminal = await opened();
    terminal.type('\x1a');
    await terminal.expectRestored();
    core.addTask(terminal.board.as('bob'), { title: 'Added meanwhile' });
    terminal.run('fg');
    await terminal.shows(/#3 +Added meanwhile/);
    await expect.poll(terminal.modes).toBe(BOARD_MODES);
    terminal.type('q');
    await terminal.expectRestored();
  });

  test('the layout follows a resize, down to 10x3 and back', async () => {
    const terminal = await opened();
    const resize = (width, height) => terminal.tmux('resize-window', '-x', `${width}`, '-y', `${height}`);
    resize(130, 30);
    await terminal.shows(/Ideas 0 +To do 2 +Doing 0/);
    resize(10, 3);
    await terminal.shows(/^Too small\nNeed 30x10\n q quits\n$/);
    resize(80, 24);
    await terminal.shows(/^ +t2a.*\n─{80}\n(.*\n){21}.*\? help.*\n$/);
  });

  test('the mouse selects, drags and presses a hint', async () => {
    const terminal = await opened();
    const mouse = pointer(terminal.screen);
    terminal.type(mouse.down('Ship it'));
    await terminal.shows(/▌#2/);
    terminal.type(mouse.dragTo('Ideas'));
    await terminal.shows('Move #2 to Ideas');
    terminal.type(mouse.up('Ideas'));
    await terminal.shows(/Ideas +1 │▌#2/);
    expect(terminal.task(2).status).toBe('idea');
    terminal.type(mouse.click('? help'));
    await terminal.shows('Next or previous task');
  });

  test('E lends the terminal to $EDITOR, and saves what it wrote', async () => {
    const terminal = await opened({ env: { EDITOR: 'sh editor.sh' } });
    writeFileSync(
      path.join(terminal.board.home, 'editor.sh'),
      'echo "editing: $(cat "$1")"; tmux wait-for typed; read -r line; echo "$line" > "$1"',
    );
    terminal.type('E');
    await terminal.shows('editing: First draft');
    expect(terminal.modes()).toBe(SHELL_MODES);
    // The editor reads late, so that a board which was still reading would get there first.
    terminal.run('Second draft');
    await terminal.shows('Second draft');
    terminal.tmux('wait-for', '-S', 'typed');
    await expect.poll(() => terminal.task(1).content.trim()).toBe('Second draft');
    await terminal.shows('Ship it');
    await expect.poll(terminal.modes).toBe(BOARD_MODES);
    terminal.type('q');
    await terminal.expectRestored();
  });

  test('saved settings apply, a flag overrides one without being saved, and the bell rings', async () => {
    const terminal = await opened({
      saved: '{"local": {"language": "zh", "symbols": "ascii", "bell": true}}',
      flags: '--lang en',
    });
    await terminal.shows(/To do +2 \|>#1/);
    terminal.type(',jjjjl');
    await expect.poll(terminal.modes).toContain('mouse=0');
    expect(JSON.parse(readFileSync(terminal.uiFile, 'utf8'))).toEqual({
      local: { language: 'zh', symbols: 'ascii', bell: true, mouse: false },
    });
    const rung = () => terminal.tmux('display', '-p', '#{window_bell_flag}').trim();
    expect(rung()).toBe('0');
    core.blockTask(terminal.board.as('bob'), { id: 2, reason: 'when?' });
    await expect.poll(rung).toBe('1');
  });

  test('the title counts what needs a person', async () => {
    const terminal = await opened();
    expect(terminal.title()).toMatch(/^t2a/);
    core.blockTask(terminal.board.as('bob'), { id: 2, reason: 'when?' });
    await expect.poll(terminal.title).toMatch(/^\(1\) t2a/);
  });

  test('y copies in a tmux that has its default settings', async () => {
    const terminal = await opened();
    terminal.type('jy');
    await terminal.shows('Copied 2 in tmux.');
    expect(terminal.tmux('show-buffer')).toBe('2');
  });

  test('an old-style mouse report is a click, also past column 95', async () => {
    const terminal = await opened({ flags: '--layout groups' });
    terminal.tmux('resize-window', '-x', '110', '-y', '24');
    await terminal.shows(/─{110}/);
    const rows = terminal.screen().split('\n');
    const clickOn = (title: string, column: string) => {
      const row = (rows.findIndex((each) => each.includes(title)) + 33).toString(16);
      for (const button of ['20', '23']) terminal.tmux('send-keys', '-H', '1b', '5b', '4d', button, column, row);
    };
    clickOn('Ship it', '64');
    await terminal.shows(/▌#2/);
    clickOn('Write the schema', '84');
    await terminal.shows(/▌#1/);
    expect([terminal.task(1).status, terminal.task(2).status]).toEqual(['todo', 'todo']);
  });

  test('a damaged ui.json is reported, and the board opens', async () => {
    const terminal = await opened({ saved: '{"local": ' });
    await terminal.shows('ui.json has a fault');
  });
});
