import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { stripVTControlCharacters } from 'node:util';
import { render } from 'ink-testing-library';
import { createElement } from 'react';
import stringWidth from 'string-width';
import { expect, onTestFinished } from 'vitest';
import { createApp } from '../../src/tui/create-app.ts';
import { mount } from '../../src/tui/root.tsx';
import { DEFAULT_SETTINGS } from '../../src/tui/settings.ts';
import { COLOURS } from '../../src/tui/theme.ts';
import { START, testBoard } from '../support/board.ts';
import { stockShop } from './shop.ts';

// The library's terminal shows neither colours nor the cursor, so these two are taken from inside Ink.
const fromInk = createRequire(createRequire(import.meta.url).resolve('ink'));
const { default: chalk } = await import(fromInk.resolve('chalk'));
const { default: CursorContext } = await import(fromInk.resolve('./components/CursorContext.js'));
chalk.level = 3;

export const KEY = {
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  home: '\x1b[H',
  end: '\x1b[F',
  pageUp: '\x1b[5~',
  pageDown: '\x1b[6~',
  enter: '\r',
  tab: '\t',
  escape: '\x1b',
};

let stocked: { file: Buffer; tookMs: number } | undefined;

/** Stocked once for each test file, and copied for each test. */
export function shopBoard() {
  if (!stocked) {
    const first = testBoard();
    stockShop(first);
    first.as('ann').store.database('write').exec('PRAGMA wal_checkpoint(TRUNCATE)');
    stocked = { file: readFileSync(first.path), tookMs: first.clock() - START };
  }
  const board = testBoard();
  writeFileSync(board.path, stocked.file, { mode: 0o600 });
  board.advance(stocked.tookMs);
  return board;
}

/** The board's state, as the person `ann`, without Ink. */
export function appOn(
  board,
  { width = 80, height = 24, settings = {}, env = {}, allProjects = false, readOnly = false } = {},
) {
  return createApp({
    session: { ...board.as('board'), caller: 'ann' },
    env: { ...board.env, ...env },
    settings: { ...DEFAULT_SETTINGS, ...settings },
    scope: { allProjects },
    size: { width, height },
    readOnly,
    still: false,
  });
}

/** The board drawn by Ink, polling a real database and reading real key sequences. */
export function openOn(board, options = {}) {
  const app = appOn(board, options);
  let cursor: { x: number; y: number } | undefined;
  const cursorSpy = {
    setCursorPosition(position) {
      cursor = position;
    },
  };
  const ink = render(null);
  onTestFinished(() => ink.unmount());
  // The library's terminal is otherwise fixed at 100 columns.
  Object.defineProperty(ink.stdout, 'columns', { get: () => app.state.size.width });
  const rerender = (root) => ink.rerender(createElement(CursorContext, { value: cursorSpy }, root));
  mount(app, (root) => {
    rerender(root);
    return { rerender };
  });
  // React would draw only once the test awaits something.
  const rawScreen = () => {
    if (app.renderedRevision !== app.revision) app.renderNow();
    return ink.lastFrame() ?? '';
  };
  const screen = () => stripVTControlCharacters(rawScreen());
  return {
    app,
    ink,
    screen,
    /** With its escape sequences. */
    rawScreen,
    /** The first line that holds these words. */
    line: (words: string) =>
      screen()
        .split('\n')
        .find((line) => line.includes(words)) ?? '',
    /** Where the terminal's cursor is, if it shows. */
    cursor() {
      rawScreen();
      return cursor;
    },
    /** The first role that has the colour of these words, in the dark theme. */
    toneOf(words: string) {
      const line = rawScreen()
        .split('\n')
        .find((each) => each.includes(words));
      if (line === undefined) throw new Error(`"${words}" is not on the screen:\n${screen()}`);
      const code = [...line.slice(0, line.indexOf(words)).matchAll(/\[(?:38;5;(\d+)|39)m/g)].at(-1)?.[1];
      return Object.entries(COLOURS).find(([, { dark }]) => dark === Number(code))?.[0];
    },
    /** What a click on the first of these words would hit. */
    targetOf(words: string) {
      const lines = screen().split('\n');
      const y = lines.findIndex((line) => line.includes(words));
      return app.terminal.targetAt({ x: stringWidth(lines[y].slice(0, lines[y].indexOf(words))), y });
    },
    selectedId: () => app.context().task?.id,
    shows: (words: string | RegExp) => expect.poll(screen).toMatch(words),
    /** Each argument arrives as one burst. */
    press(...bursts: string[]) {
      for (const burst of bursts) {
        // A sequence that means nothing follows a lone Esc, so that it is known for one without a wait.
        ink.stdin.write(burst === KEY.escape ? `${burst}\x1b[0n` : burst);
      }
    },
    resize(width: number, height: number) {
      app.update({ size: { width, height } });
      app.refresh();
    },
  };
}
