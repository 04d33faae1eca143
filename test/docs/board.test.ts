import { expect, test } from 'vitest';
import { KEYMAP } from '../../src/tui/keymap.ts';
import { keyLabel } from '../../src/tui/keys/hints.ts';
import { BOARD_SCREEN } from '../../src/tui/screens/board/screen.ts';
import { SYMBOLS } from '../../src/tui/symbols.ts';
import { expectGenerated, markdownTable, withGenerated } from '../support/generated.ts';

const LOOK = {
  language: 'en',
  translate: (words) => words.en,
  symbols: { ...SYMBOLS.unicode, enter: 'Enter' },
  now: 0,
};
const caps = (keys = []) => keys.map((key) => `\`${keyLabel(key, LOOK)}\``).join(' ');

test("the manual's key table is the board's own", async () => {
  const onBoard = KEYMAP.filter((group) => group.appliesTo({ kind: BOARD_SCREEN }, {}));
  const titles = [...new Set([...onBoard, ...KEYMAP].map((group) => group.title.en))];
  // Each dialog gives the same few keys a meaning of its own, and says so in its footer.
  const rows = titles
    .filter((title) => title !== 'Dialogs')
    .flatMap((title) =>
      KEYMAP.filter((group) => group.title.en === title)
        .flatMap((group) => group.bindings)
        .map(({ keys, opposite, help }, index) => [
          index ? '' : `**${title}**`,
          [caps(keys), caps(opposite)].filter(Boolean).join(' / '),
          help.en,
        ]),
    );
  await expectGenerated('docs/board.md', { keys: markdownTable(['Where', 'Keys', 'Action'], rows) });
});

test('only what lies between the markers is replaced, and a page without them is refused', () => {
  const page = (middle) => `a\n<!-- generated: x -->${middle}<!-- end: x -->\nb`;
  expect(withGenerated(page('old'), 'x', '$& new')).toBe(page('\n\n$& new\n\n'));
  expect(() => withGenerated('a', 'x', 'new')).toThrow('generated: x');
});
