import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { decode } from '../../src/tui/input/decode.ts';
import { openBoard } from '../../src/tui/main.ts';
import { FILLS } from '../../src/tui/theme.ts';
import { testBoard } from '../support/board.ts';
import { ROOT } from '../support/cli.ts';
import { KEY, openOn, shopBoard } from './harness.ts';
import { stockShop } from './shop.ts';

const AWKWARD =
  '⚠️ 👨‍👩‍👧 🇨🇳 👍🏽 \x1b[31mred\x1b[0m \x1b]8;;http://x\x07link \u202eевро e\u0301 超长的中文标题，没有空格';
// biome-ignore lint/suspicious/noControlCharactersInRegex: the colours that the board itself adds
const SGR = /\x1b\[[\d;]*m/g;

test('whatever the size, settings and keys, a frame fits the terminal, holds only text and shows the selection', () => {
  const board = shopBoard();
  const ann = board.as('ann');
  const content = `${AWKWARD}\n\n| a | b |\n|-|-|\n| ${AWKWARD} | &#27;[2J |\n\n${'> - '.repeat(40)}deep\n\n\t${'x'.repeat(300)}`;
  const items = core.STATUSES.flatMap((status) =>
    Array.from({ length: 30 }, () => ({
      title: AWKWARD.replace(/\p{Cc}/gu, ''),
      content,
      status,
      labels: ['很长的标签'],
    })),
  );
  core.addBatch(ann, { items });
  core.logOnTask(ann, { id: 7, content: AWKWARD });
  core.blockTask(ann, { id: 9, reason: `${AWKWARD}\nsecond line` });
  const keys = fc.constantFrom(...Object.values(KEY), ...'jjjkhlzvf?]');
  const settings = fc.record({ language: fc.constantFrom('en', 'zh'), symbols: fc.constantFrom('unicode', 'ascii') });
  const size = fc.record({ width: fc.integer({ min: 1, max: 210 }), height: fc.integer({ min: 1, max: 55 }) });
  fc.assert(
    fc.property(size, settings, fc.array(keys, { maxLength: 25, size: 'max' }), (size, settings, pressed) => {
      const ui = openOn(board, { ...size, settings });
      const { app } = ui;
      for (const key of pressed) {
        app.handle(decode(key, true).inputs);
        const rows = ui.rawScreen().replace(SGR, '').split('\n');
        expect(rows).toHaveLength(size.height);
        expect(rows.filter((row) => stringWidth(row) > size.width || /\p{Cc}|\u202e|\ufe0f|\u200d/u.test(row))).toEqual(
          [],
        );
        expect([app.state.trouble, app.state.notice?.tone === 'danger']).toEqual([undefined, false]);
        if (app.state.stack.length === 1 && size.width >= 30 && size.height >= 10) {
          expect(ui.rawScreen()).toContain(`[48;5;${FILLS.selected.dark}m`);
        }
      }
      ui.ink.unmount();
    }),
    { numRuns: 15 },
  );
});

test('in Chinese no English word of the board is left', () => {
  const board = testBoard();
  const id = core.addTask(board.as('甲'), { title: '登录' }).id;
  core.claimTask({ ...board.as('乙'), origin: '本机' }, { id });
  const ui = openOn(board, { env: { LANG: 'zh_CN.UTF-8' }, height: 40 });
  ui.press(KEY.enter);
  expect(ui.screen()).toContain('认领（租约 30分钟）');
  expect(ui.screen().match(/[a-z]{2,}/gi)).toEqual(['default']);
});

test('ASCII symbols leave nothing else on the screen', () => {
  const board = shopBoard();
  core.removeTask(board.as('ann'), { id: 11, confirmed: true });
  core.heartbeatTask(board.as('codex'), { id: 8 });
  core.logOnTask(board.as('codex'), { id: 8, content: 'nearly there' });
  const ui = openOn(board, { settings: { symbols: 'ascii' } });
  for (const keys of [KEY.enter, 'v', KEY.enter, '?', 'qf']) {
    ui.press(keys);
    expect(ui.screen()).toMatch(/^[ -~\n]+$/);
  }
});

const coloursOf = (ui) => ui.rawScreen().match(/[34]8;5;\d+/g) ?? [];

test.each([
  [{}, true],
  [{ NO_COLOR: '1' }, false],
  [{ NO_COLOR: '1', FORCE_COLOR: '1' }, true],
  [{ FORCE_COLOR: '0' }, false],
])('with %j, colour is %s', (env, coloured) => {
  expect(coloursOf(openOn(testBoard(), { env })).length > 0).toBe(coloured);
});

test('the theme follows what the terminal says of its background', () => {
  const board = shopBoard();
  const light = coloursOf(openOn(board, { settings: { theme: 'light' } }));
  const ui = openOn(board);
  expect(coloursOf(ui)).not.toEqual(light);
  ui.press('\x1b]11;rgb:ffff/ffff/ffff\x1b\\');
  expect(coloursOf(ui)).toEqual(light);
});

async function printed(board, options = {}) {
  const [stdin, stdout] = [new PassThrough(), new PassThrough()];
  await openBoard({
    workspace: board.workspace,
    installFolder: ROOT,
    allProjects: false,
    readOnly: false,
    once: false,
    user: 'ann',
    stdin,
    stdout,
    ...options,
  });
  return String(stdout.read());
}

test('without a terminal there is one plain frame, even with FORCE_COLOR', async () => {
  const board = testBoard({ env: { FORCE_COLOR: '1' } });
  stockShop(board);
  const frame = await printed(board);
  expect(frame).toMatch(/Blocked 1 │ #5 +Password reset mail/);
  expect(frame).not.toMatch(/[^\P{Cc}\n]|▌| \n|\n\n/u);
});

test('a bad flag is refused before anything is drawn', async () => {
  await expect(printed(testBoard(), { layout: 'colums' })).rejects.toMatchObject({ code: 'USAGE' });
});
