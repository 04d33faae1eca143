import { readFileSync, writeFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { render } from 'ink-testing-library';
import { createElement } from 'react';
import { expect, onTestFinished } from 'vitest';
import { createApp } from '../../src/tui/create-app.ts';
import { InkBoard } from '../../src/tui/ink-board.tsx';
import { DEFAULT_SETTINGS } from '../../src/tui/settings.ts';
import { START, testBoard } from '../support/board.ts';
import { stockShop } from './shop.ts';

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

/** The board's state and frames, as the person `ann`, without Ink. */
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
  // Drawing is most of a test's time, so Ink starts blank and draws only the frames that are looked at.
  const { printed } = app;
  app.printed = { ...printed, rows: [] };
  const ink = render(createElement(InkBoard, { app }));
  app.printed = printed;
  onTestFinished(() => ink.unmount());
  // The library's terminal is otherwise fixed at 100 columns.
  Object.defineProperty(ink.stdout, 'columns', { get: () => app.state.size.width });
  let drawn: unknown;
  const rawScreen = () => {
    if (drawn !== app.printed) ink.rerender(createElement(InkBoard, { app }));
    drawn = app.printed;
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
      drawn = undefined;
    },
  };
}
