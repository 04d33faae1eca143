import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { KEYMAP } from '../../src/tui/keymap.ts';
import { keysOf } from '../../src/tui/keys/binding.ts';
import { openOn, shopBoard } from './harness.ts';

/** These reach outside the board: an editor, a pager, the shell, the clipboard. */
const OUTWARD = ['E', 'O', 'V', 'y', 'ctrl+z', 'ctrl+e', 'ctrl+o'];
const KEYS = [...new Set(KEYMAP.flatMap((group) => group.bindings).flatMap(keysOf))].filter(
  (key) => !OUTWARD.includes(key),
);

const key = fc.constantFrom(...KEYS).map((name) => ({ type: 'key', name, ...(name.length === 1 && { text: name }) }));
const mouse = (width, height) =>
  fc
    .tuple(fc.constantFrom('press', 'drag', 'release', 'wheel'), fc.nat(width), fc.nat(height))
    .map(([action, x, y]) => ({ type: 'mouse', action, button: action === 'wheel' ? 'down' : 'left', x, y }));

test.each([
  [30, 10],
  [40, 24],
  [80, 24],
  [140, 35],
])('at %ix%i, every screen that keys and the mouse reach fits, and in ASCII has no other symbol', (width, height) => {
  const inputs = fc.array(fc.oneof(key, key, mouse(width, height)), { minLength: 60, maxLength: 60 });
  fc.assert(
    fc.property(inputs, (inputs) => {
      const board = shopBoard();
      core.logOnTask(board.as('claude'), { id: 7, content: 'A long line. '.repeat(200) });
      const { app, ink, screen } = openOn(board, { width, height, settings: { symbols: 'ascii' } });
      // The board stays up when a key quits.
      app.terminal.quit = () => {};
      for (const input of inputs) {
        app.handle([input]);
        const rows = screen().split('\n');
        expect([rows.length, app.state.trouble]).toEqual([height, undefined]);
        expect(rows.filter((row) => stringWidth(row) > width)).toEqual([]);
        const { symbols, language } = app.state.settings;
        if (symbols === 'ascii' && language !== 'zh')
          expect(rows.filter((row) => /[^ -~\p{sc=Han}]/u.test(row))).toEqual([]);
      }
      ink.unmount();
    }),
    { numRuns: 3, endOnFailure: true },
  );
});
