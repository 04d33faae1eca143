/**
 * Turns what a terminal sends into keys, pastes, mouse reports and replies.
 * Ink's own parser drops the last two, and hands over fast typing as one string.
 */

/** `name` is the character itself, or "up", "enter", "space", "ctrl+c", "alt+b", "shift+tab". */
export interface KeyInput {
  type: 'key';
  name: string;
  /** What the key types, if anything. */
  text?: string;
}

export interface MouseInput {
  type: 'mouse';
  action: 'press' | 'release' | 'drag' | 'wheel';
  button: 'left' | 'middle' | 'right' | 'up' | 'down' | 'other';
  x: number;
  y: number;
}

export interface PasteInput {
  type: 'paste';
  text: string;
}

/** The terminal's answer to an OSC query. */
export interface ReplyInput {
  type: 'reply';
  text: string;
}

export type Input = KeyInput | MouseInput | PasteInput | ReplyInput;

const ESC = '\x1b';
const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';
/** Followed by three characters: the button, the column and the row, each plus 32. */
const OLD_MOUSE = '\x1b[M';

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: terminals speak in control characters
const CSI = /^\x1b(?:\[([0-?]*)[ -/]*([@-~])|O([@-~]))/;
const OSC = /^\x1b\](\d[^\x07\x1b]*)(?:\x07|\x1b\\)/;
const UNFINISHED = /^\x1b(?:\[[0-?]*[ -/]*|O|\](?:\d[^\x07\x1b]*\x1b?)?)?$/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above

type Names = Readonly<Record<string, string>>;
const CONTROL_KEYS: Names = {
  '\r': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  '\x1b': 'escape',
};
const LETTER_KEYS: Names = { A: 'up', B: 'down', C: 'right', D: 'left', H: 'home', F: 'end', Z: 'shift+tab' };
const NUMBERED_KEYS: Names = { 1: 'home', 3: 'delete', 4: 'end', 5: 'pageup', 6: 'pagedown', 7: 'home', 8: 'end' };

/**
 * `rest` is the start of a sequence whose end has not arrived: put it before the next chunk, or, once no more is
 * coming, decode it with `final`. That wait is all that tells the Esc key from the start of an arrow.
 */
export function decode(data: string, final = false): { inputs: Input[]; rest: string } {
  const inputs: Input[] = [];
  let rest = data;
  while (rest) {
    const step = first(rest, final);
    if (!step) break;
    if (step.input) inputs.push(step.input);
    rest = rest.slice(step.length);
  }
  return { inputs, rest };
}

/** How long to wait for the end of `rest`: Esc must feel instant, but a slow link may pause inside a paste. */
export function sequenceWaitMs(rest: string): number {
  return rest === ESC || rest === `${ESC}O` || rest === `${ESC}]` ? 30 : 1000;
}

interface Step {
  length: number;
  input?: Input | undefined;
}

function first(data: string, final: boolean): Step | undefined {
  if (!data.startsWith(ESC)) return character(data);
  if (data.startsWith(PASTE_START)) {
    const end = data.indexOf(PASTE_END);
    if (end < 0 && !final) return undefined;
    const text = data.slice(PASTE_START.length, end < 0 ? undefined : end);
    return { length: end < 0 ? data.length : end + PASTE_END.length, input: { type: 'paste', text } };
  }
  if (data.startsWith(OLD_MOUSE)) {
    const length = OLD_MOUSE.length + 3;
    if (data.length >= length) return { length, input: oldMouse(data.slice(OLD_MOUSE.length, length)) };
    return final ? { length: data.length } : undefined;
  }
  const csi = CSI.exec(data);
  if (csi) return { length: csi[0].length, input: sequence(csi[1] ?? '', csi[2] ?? csi[3] ?? '') };
  const osc = OSC.exec(data);
  if (osc) return { length: osc[0].length, input: { type: 'reply', text: osc[1] ?? '' } };
  if (UNFINISHED.test(data)) {
    if (!final) return undefined;
    if (data.length > 2) return { length: data.length };
  }
  if (data.length === 1 || data[1] === ESC) return character(data);
  const { length, input } = character(data.slice(1));
  return { length: length + 1, input: input && { type: 'key', name: `alt+${input.name}` } };
}

function character(data: string): { length: number; input?: KeyInput } {
  const code = data.codePointAt(0) ?? 0;
  const text = String.fromCodePoint(code);
  const control = CONTROL_KEYS[text] ?? (code < 0x20 ? `ctrl+${String.fromCharCode(code + 64).toLowerCase()}` : '');
  if (control) return { length: 1, input: { type: 'key', name: control } };
  if (code >= 0x80 && code < 0xa0) return { length: 1 };
  return { length: text.length, input: { type: 'key', name: text === ' ' ? 'space' : text, text } };
}

function sequence(parameters: string, letter: string): Input | undefined {
  const report = /^<(\d+);(\d+);(\d+)$/.exec(parameters);
  if (report && /m/i.test(letter))
    return mouse(Number(report[1]), Number(report[2]), Number(report[3]), letter === 'm');
  const [number = '', modifiers = '1'] = parameters.split(';');
  const name = letter === '~' ? NUMBERED_KEYS[number] : LETTER_KEYS[letter];
  const held = Math.max(0, Number(modifiers) - 1);
  const prefix = `${held & 4 ? 'ctrl+' : ''}${held & 2 ? 'alt+' : ''}${held & 1 ? 'shift+' : ''}`;
  return name ? { type: 'key', name: prefix + name } : undefined;
}

function mouse(code: number, column: number, row: number, released: boolean): MouseInput {
  const at = { type: 'mouse', x: column - 1, y: row - 1 } as const;
  if (code & 64) return { ...at, action: 'wheel', button: (['up', 'down'] as const)[code & 3] ?? 'other' };
  const button = (['left', 'middle', 'right'] as const)[code & 131] ?? 'other';
  return { ...at, action: released ? 'release' : code & 32 ? 'drag' : 'press', button };
}

/** What a terminal without the SGR encoding sends. A release names no button, and a cell past 223 has no number. */
function oldMouse(report: string): MouseInput | undefined {
  const [code = 0, column = 0, row = 0] = [...report].map((each) => each.charCodeAt(0) - 32);
  if (code < 0 || column < 1 || row < 1) return undefined;
  const released = (code & 0b1110_0011) === 3;
  return mouse(released ? 0 : code, column, row, released);
}
