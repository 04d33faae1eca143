/** Typing, pasting and the usual line-editing keys. */
import { graphemes, plainText } from '../../core/index.ts';
import type { KeyInput, PasteInput } from '../input/decode.ts';
import { cells } from '../text/cells.ts';
import { lineEnd, lineStart, rowsNear, shownText, type TextInput } from './field.ts';

/** Where a key takes the caret. */
type Motion = (field: TextInput) => number;

/** How many characters beside the caret are examined. No ordinary grapheme or word is longer. */
const NEARBY = 512;
const before = ({ value, caret }: TextInput): string => value.slice(Math.max(0, caret - NEARBY), caret);
const after = ({ value, caret }: TextInput): string => value.slice(caret, caret + NEARBY);

/** The length of whatever is not a word at the start of `parts`, and of the word after it. */
function wordLength(parts: readonly string[], letter: RegExp): number {
  const start = parts.findIndex((part) => letter.test(part));
  const end = parts.findIndex((part, index) => start >= 0 && index > start && !letter.test(part));
  return parts.slice(0, end < 0 ? undefined : end).join('').length;
}

const LETTER = /[\p{L}\p{N}_]/u;
const back: Motion = (field) => field.caret - (graphemes(before(field)).at(-1)?.length ?? 0);
const forward: Motion = (field) => field.caret + (graphemes(after(field))[0]?.length ?? 0);
const wordBack: Motion = (field) => field.caret - wordLength(graphemes(before(field)).reverse(), LETTER);
const wordForward: Motion = (field) => field.caret + wordLength(graphemes(after(field)), LETTER);
const spaceBack: Motion = (field) => field.caret - wordLength(graphemes(before(field)).reverse(), /\S/);
const home: Motion = ({ value, caret }) => lineStart(value, caret);
const end: Motion = ({ value, caret }) => lineEnd(value, caret);

const MOVES: Readonly<Record<string, Motion>> = {
  left: back,
  'ctrl+b': back,
  right: forward,
  'ctrl+f': forward,
  'alt+b': wordBack,
  'alt+left': wordBack,
  'ctrl+left': wordBack,
  'alt+f': wordForward,
  'alt+right': wordForward,
  'ctrl+right': wordForward,
  home,
  'ctrl+a': home,
  end,
  'ctrl+e': end,
  'ctrl+home': () => 0,
  'ctrl+end': ({ value }) => value.length,
};

const DELETIONS: Readonly<Record<string, Motion>> = {
  backspace: back,
  delete: forward,
  'ctrl+d': forward,
  'ctrl+w': spaceBack,
  'alt+backspace': wordBack,
  'alt+d': wordForward,
  'ctrl+delete': wordForward,
  'ctrl+u': home,
  'ctrl+k': (field) => Math.max(end(field), forward(field)),
};

/** Puts `text` in place of what lies between the caret and `to`. */
function replaced(field: TextInput, to: number, text: string): TextInput {
  const head = field.value.slice(0, Math.min(field.caret, to)) + text;
  return { ...field, value: head + field.value.slice(Math.max(field.caret, to)), caret: head.length };
}

function pasted(text: string, multiline: boolean): string {
  const plain = plainText(text);
  return multiline ? plain : plain.replace(/^\n+|(?<!\n)\n+$/g, '').replace(/[\n\t]+/g, ' ');
}

function vertically(field: TextInput, direction: 1 | -1, width: number): TextInput | undefined {
  const { value } = field;
  const { rows, caretRow } = rowsNear(field, width, 1);
  const row = rows[caretRow + direction];
  if (!row) return undefined;
  const parts = graphemes(value.slice(row.start, row.end));
  // The end of a wrapped row is the start of the next.
  if (rows[caretRow + direction + 1]?.start === row.end) parts.pop();
  let room = cells(shownText(value.slice(rows[caretRow]?.start, field.caret)));
  let caret = row.start;
  for (const part of parts) {
    room -= cells(shownText(part));
    if (room < 0) break;
    caret += part.length;
  }
  return { ...field, caret };
}

/**
 * The field after this input, or undefined if the field ignores it, as it does Enter, Esc, Tab, and Up in the first
 * row.
 */
export function editField(
  field: TextInput,
  input: KeyInput | PasteInput,
  width = Number.POSITIVE_INFINITY,
): TextInput | undefined {
  if (input.type === 'paste') return replaced(field, field.caret, pasted(input.text, field.multiline));
  const { name, text } = input;
  if (text) return replaced(field, field.caret, plainText(text));
  const move = MOVES[name];
  if (move) return { ...field, caret: move(field) };
  const deletion = DELETIONS[name];
  if (deletion) return replaced(field, deletion(field), '');
  if (!field.multiline) return undefined;
  if (name === 'ctrl+j' || name === 'alt+enter') return replaced(field, field.caret, '\n');
  return name === 'up' || name === 'down' ? vertically(field, name === 'up' ? -1 : 1, width) : undefined;
}
