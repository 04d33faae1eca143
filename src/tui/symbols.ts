import type { BoxProps } from 'ink';

/** Every glyph that the board draws, as [Unicode, ASCII]. ASCII is for terminals that draw these two cells wide. */
const GLYPHS = {
  selected: ['▌', '>'],
  marked: ['◉', '@'],
  changed: ['•', '*'],
  closed: ['▸', '+'],
  open: ['▾', '-'],
  high: ['!', '!'],
  low: ['↓', 'v'],
  question: ['?', '?'],
  tick: ['✓', '+'],
  pending: ['○', 'o'],
  live: ['●', '*'],
  bullet: ['•', '*'],
  dot: ['·', '-'],
  ellipsis: ['…', '...'],
  barFull: ['━', '#'],
  barEmpty: ['─', '.'],
  rule: ['─', '-'],
  heavyRule: ['━', '='],
  upright: ['│', '|'],
  branch: ['├', '|-'],
  lastBranch: ['└', '`-'],
  critical: ['◆', '*'],
  thumb: ['┃', ':'],
  up: ['↑', '^'],
  down: ['↓', 'v'],
  left: ['←', '<'],
  right: ['→', '>'],
  enter: ['↵', 'Enter'],
} as const;

export type Symbols = Readonly<Record<keyof typeof GLYPHS, string>>;

function glyphs(index: 0 | 1): Symbols {
  return Object.fromEntries(Object.entries(GLYPHS).map(([name, pair]) => [name, pair[index]])) as Symbols;
}

export const SYMBOLS = { unicode: glyphs(0), ascii: glyphs(1) } as const;

/** For Ink's `borderStyle`. */
export function borderOf(symbols: Symbols): BoxProps['borderStyle'] {
  return symbols === SYMBOLS.ascii ? 'classic' : 'round';
}

/** A `borderStyle` for one side of what is selected: a heavy rule above or below, or the selection's bar beside. */
export function selectedBorderOf({ heavyRule: rule, selected: bar }: Symbols): BoxProps['borderStyle'] {
  return {
    top: rule,
    bottom: rule,
    left: bar,
    right: bar,
    topLeft: bar,
    topRight: bar,
    bottomLeft: bar,
    bottomRight: bar,
  };
}

/** ASCII replacements for the symbols that appear in messages, including the core's messages. */
const IN_SENTENCES: Readonly<Record<string, string>> = {
  '…': '...',
  '→': '->',
  '×': 'x',
  '·': '-',
  '“': '"',
  '”': '"',
};

export function withAsciiSymbols(sentence: string): string {
  return sentence.replace(/[^ -~]/g, (symbol) => IN_SENTENCES[symbol] ?? symbol);
}
