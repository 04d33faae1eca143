import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { ringWhenNeeded } from '../../src/tui/bell.ts';
import { DEFAULT_SETTINGS } from '../../src/tui/settings.ts';
import { loadSettings, settingsFileOf } from '../../src/tui/settings-file.ts';
import { COLOURS, FILLS } from '../../src/tui/theme.ts';
import { testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { KEY, openOn, shopBoard } from './harness.ts';
import { pointer } from './pointer.ts';

function withFile(saved?: string, options = {}) {
  const board = shopBoard();
  const file = settingsFileOf(board.workspace);
  if (saved) writeFileSync(file.path, saved);
  const ui = openOn(board, options);
  ui.app.update({ settingsFile: file });
  return { ui, file, onDisk: () => readFileSync(file.path, 'utf8') };
}

test('a change applies at once, and is there next time', () => {
  const { ui, file } = withFile();
  ui.press(',', KEY.left);
  expect(ui.screen()).toContain('● 简体中文');
  expect(ui.screen()).toContain('进行中');
  ui.press('jjl', KEY.escape);
  expect(ui.line('进行中 2')).toContain('阻塞');
  expect(loadSettings(file).settings).toEqual({ ...DEFAULT_SETTINGS, language: 'zh', layout: 'columns' });
});

test('saving keeps unknown keys and other profiles, even those written since, and leaves flags out', () => {
  const { ui, file, onDisk } = withFile(undefined, { settings: { theme: 'light' } });
  ui.press(',');
  writeFileSync(file.path, '{"note": 1, "ssh": {"mouse": false}, "local": {"later": [2]}}');
  ui.press('kl');
  expect(JSON.parse(onDisk())).toEqual({ note: 1, ssh: { mouse: false }, local: { later: [2], bell: true } });
});

test.each([
  [{}, 'local'],
  [{ SSH_CONNECTION: 'a 1 b 22' }, 'ssh'],
  [{ SSH_TTY: '/dev/pts/1', T2A_DEVICE: 'phone' }, 'device:phone'],
])('%j has the profile %s', (env, profile) => {
  const board = testBoard({ env });
  expect(settingsFileOf(board.workspace)).toEqual({ path: path.join(board.home, 'ui.json'), profile });
});

test.each(['{"local": {', '[]', '{"local": "dark"}'])('the damaged file %s is explained and left alone', (saved) => {
  const { ui, onDisk } = withFile(saved);
  ui.press(',jl');
  expect(ui.app.state.settings.theme).toBe('light');
  expect(ui.screen()).toMatch(/Correct it[\s\S]*Not saved/);
  expect(onDisk()).toBe(saved);
});

test('one bad value costs only that setting', () => {
  const { settings, fault } = loadSettings(withFile('{"local": {"theme": "pink", "bell": true}}').file);
  expect(settings).toEqual({ ...DEFAULT_SETTINGS, bell: true });
  expect(fault.en).toContain('"theme" must be one of: auto, light, dark.');
});

test('the whole menu fits the smallest terminal, and can be tapped', () => {
  const { ui } = withFile(undefined, { width: 30, height: 10 });
  ui.press(',');
  ui.press(pointer(ui.screen).click('off', 'Bell'));
  expect(ui.screen()).toMatch(/Language[\s\S]*Bell +← on →.*\n╰/);
});

test('commands print the same whatever ui.json holds', async () => {
  const cli = testCli();
  await cli.text(['task', 'add', 'Schema']);
  const commands = [
    ['task', 'list'],
    ['task', 'show', '9'],
    ['board', '--once'],
  ];
  const outputs = () => Promise.all(commands.map((args) => cli.text(args)));
  const before = await outputs();
  expect(before.map(({ stdout }) => stdout.includes('Schema'))).toEqual([true, false, true]);
  for (const saved of ['{"local": {"language": "zh", "symbols": "ascii", "layout": "columns"}}', '{']) {
    writeFileSync(path.join(cli.home, 'ui.json'), saved);
    expect(await outputs()).toEqual(before);
  }
});

test.each([
  [true, 'codex', 1],
  [true, 'ann', 0],
  [false, 'codex', 0],
])('with the bell %s, a question from %s rings %i times', async (bell, asker, times) => {
  const board = shopBoard();
  const ui = openOn(board, { settings: { bell } });
  let rings = 0;
  const stop = ringWhenNeeded(ui.app, () => rings++);
  core.blockTask(board.as(asker), { id: 11, reason: 'which page?' });
  await ui.shows('3 need you');
  ui.press('j');
  stop();
  expect(rings).toBe(times);
});

test('ASCII symbols reach into sentences too', () => {
  const board = shopBoard();
  core.renameProject(board.as('ann'), { project: 'shop', name: 'store' });
  const ui = openOn(board, { settings: { symbols: 'ascii' } });
  expect(ui.screen()).toContain('failed 1x');
  expect(ui.screen()).toMatch(/shop.* -> .*store/);
});

test('no length of name leaves an ellipsis after a countdown', () => {
  const board = testBoard();
  for (let length = 10; length <= 20; length++) {
    core.claimTask(board.as('w'.repeat(length)), { id: core.addTask(board.as('ann'), { title: 'Work' }).id });
  }
  const screen = openOn(board, { width: 40, height: 50 }).screen();
  expect(screen.match(/30:00 *$/gm)).toHaveLength(11);
});

/** WCAG's relative luminance of one of xterm's colours from 16 up. */
function luminance(code: number) {
  const level = (step) => (step ? 55 + 40 * step : 0);
  const channels = [36, 6, 1].map((unit) =>
    code >= 232 ? 8 + 10 * (code - 232) : level(Math.floor((code - 16) / unit) % 6),
  );
  const [red, green, blue] = channels.map((value) =>
    value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test.each([
  ['light', 231],
  ['dark', 234],
])('%s text has a contrast of 4.5 on the page, and of 4 on a highlight', (shade, page) => {
  const contrast = (...codes) =>
    (Math.max(...codes.map(luminance)) + 0.05) / (Math.min(...codes.map(luminance)) + 0.05);
  for (const [role, colour] of Object.entries(COLOURS).filter(([name]) => name !== 'border')) {
    expect(contrast(colour[shade], page), role).toBeGreaterThanOrEqual(4.5);
    for (const fill of Object.values(FILLS))
      expect(contrast(colour[shade], fill[shade]), role).toBeGreaterThanOrEqual(4);
  }
});
