import { type Environment, wantsColour } from '../core/index.ts';

export type Shade = 'light' | 'dark';

/** xterm's 256-colour numbers, and the nearest of the 8 colours (if any) for terminals that have no more. */
interface Colour extends Record<Shade, number> {
  basic?: number;
  /** For a terminal with true colour. */
  exact?: Record<Shade, string>;
}

/** Colours of text, by role. Ordinary text has none: it keeps the terminal's own. */
export const COLOURS = {
  muted: { light: 242, dark: 247 },
  border: { light: 250, dark: 239 },
  accent: { light: 26, dark: 75, basic: 6 },
  success: { light: 22, dark: 114, basic: 2 },
  warning: { light: 94, dark: 214, basic: 3 },
  danger: { light: 160, dark: 210, basic: 1 },
  agent: { light: 23, dark: 80, basic: 6 },
  label: { light: 61, dark: 146, basic: 5 },
  code: { light: 95, dark: 180, basic: 3 },
  idea: { light: 61, dark: 146, basic: 5 },
  todo: { light: 26, dark: 75, basic: 4 },
  doing: { light: 23, dark: 80, basic: 6 },
  blocked: { light: 160, dark: 210, basic: 1 },
  review: { light: 127, dark: 213, basic: 5 },
  done: { light: 22, dark: 114, basic: 2 },
  archive: { light: 242, dark: 247 },
} satisfies Record<string, Colour>;

/** Colours of code in a diff. They are chosen to be legible on `DIFF_FILLS`. */
export const SYNTAX_COLOURS = {
  keyword: { light: 90, dark: 219, exact: { light: '#a626a4', dark: '#d7a1f9' } },
  string: { light: 58, dark: 222, exact: { light: '#7a5200', dark: '#e8c882' } },
  constant: { light: 124, dark: 217, exact: { light: '#b3380c', dark: '#ffa877' } },
  definition: { light: 25, dark: 153, exact: { light: '#1a56c4', dark: '#82bcff' } },
  type: { light: 23, dark: 116, exact: { light: '#00696e', dark: '#6fd6cf' } },
  comment: { light: 241, dark: 250, exact: { light: '#61666d', dark: '#949ea8' } },
  changedWord: { light: 16, dark: 231 },
} satisfies Record<string, Colour>;

const ALL_COLOURS = { ...COLOURS, ...SYNTAX_COLOURS };
export type Role = keyof typeof ALL_COLOURS;

/** Background colours. A symbol always gives the same information, so terminals with few colours get none. */
export const FILLS = {
  selected: { light: 255, dark: 236 },
  changed: { light: 230, dark: 17 },
} satisfies Record<string, Colour>;

/** Backgrounds in a diff. The 256 colours have no soft green or red, so a terminal with true colour gets exact ones. */
export const DIFF_FILLS = {
  addedLine: { light: 194, dark: 22, exact: { light: '#e2f7e4', dark: '#14321f' } },
  addedWord: { light: 120, dark: 28, exact: { light: '#a3e6b0', dark: '#1f6b38' } },
  removedLine: { light: 224, dark: 52, exact: { light: '#fde8e7', dark: '#3f1b1f' } },
  removedWord: { light: 217, dark: 124, exact: { light: '#f8b4b0', dark: '#8f2b31' } },
} satisfies Record<string, Colour>;

const ALL_FILLS = { ...FILLS, ...DIFF_FILLS };
export type Fill = keyof typeof ALL_FILLS;

/** How long something that has changed keeps its fill. */
export const HIGHLIGHT_MS = 2000;

export type ColourDepth = 'none' | 'basic' | 'full';

export interface Theme {
  shade: Shade;
  depth: ColourDepth;
  hasTrueColour?: boolean;
  /** Behind a dialog, where everything has the colour of a border. */
  faded?: boolean;
}

const BASIC_NAMES = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan'];

/** Ink fills a box with plain spaces when it does not know the colour, which hides what is behind the box. */
export const TERMINAL_BACKGROUND = 'default';

const inFull = (colour: Colour, shade: Shade, hasTrueColour = false): string =>
  (hasTrueColour && colour.exact?.[shade]) || `ansi256(${colour[shade]})`;

/** For Ink's `color` and `borderColor`. Undefined means the terminal's default colour. */
export function colourOf({ shade, depth, hasTrueColour, faded }: Theme, role: Role | undefined): string | undefined {
  const shown = faded ? 'border' : role;
  if (!shown || depth === 'none') return undefined;
  const colour: Colour = ALL_COLOURS[shown];
  if (depth === 'full') return inFull(colour, shade, hasTrueColour);
  return colour.basic === undefined ? undefined : BASIC_NAMES[colour.basic];
}

/** For Ink's `backgroundColor`. */
export function fillOf({ shade, depth, hasTrueColour, faded }: Theme, fill: Fill | undefined): string | undefined {
  return fill && depth === 'full' && !faded ? inFull(ALL_FILLS[fill], shade, hasTrueColour) : undefined;
}

export function colourDepth(env: Environment): ColourDepth {
  if (!wantsColour(env, true)) return 'none';
  return !env.COLORTERM && /^(linux|ansi|vt\d+|cons\d+)$/.test(env.TERM ?? '') ? 'basic' : 'full';
}

export const hasTrueColour = (env: Environment): boolean => /^(truecolor|24bit)$/.test(env.COLORTERM ?? '');

/** A first guess from `COLORFGBG` ("0;15"), which stands until the terminal says what its background is. */
export function shadeFromEnvironment(env: Environment): Shade {
  return /;(7|15)$/.test(env.COLORFGBG ?? '') ? 'light' : 'dark';
}

export const ASK_BACKGROUND = '\x1b]11;?\x1b\\';

/** Reads the answer to `ASK_BACKGROUND`, such as "11;rgb:ffff/ffff/dddd". */
export function shadeFromReply(reply: string): Shade | undefined {
  const channels = /^11;rgba?:([\da-f]{1,4})\/([\da-f]{1,4})\/([\da-f]{1,4})/i.exec(reply)?.slice(1);
  if (!channels) return undefined;
  const [red = 0, green = 0, blue = 0] = channels.map((hex) => Number.parseInt(hex, 16) / (16 ** hex.length - 1));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 0.5 ? 'light' : 'dark';
}
