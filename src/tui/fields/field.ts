/** A text field's state, and how its text falls into rows. */
import { graphemes } from '../../core/index.ts';
import { cells } from '../text/cells.ts';
import { safeText } from '../text/safe-text.ts';

export interface TextInput {
  value: string;
  /** An index into `value`, always between two graphemes. */
  caret: number;
  multiline: boolean;
  /**
   * In a one-line field, the first cell that shows. In a multiline field, the index in `value` of the first row that
   * shows.
   */
  scroll: number;
}

export interface Row {
  start: number;
  end: number;
}

export function newField(value = '', multiline = false): TextInput {
  return { value, caret: value.length, multiline, scroll: 0 };
}

/** Makes text safe to show, one grapheme at a time, so that the caret's column is the sum of the widths before it. */
export function shownText(text: string): string {
  return /^[ -~]*$/.test(text) ? text : graphemes(text).map(safeText).join('').replaceAll('\n', '');
}

export function lineStart(value: string, index: number): number {
  return index === 0 ? 0 : value.lastIndexOf('\n', index - 1) + 1;
}

export function lineEnd(value: string, index: number): number {
  const end = value.indexOf('\n', index);
  return end < 0 ? value.length : end;
}

/** Breaks after a space where it can, and leaves the last cell of a row for the caret. */
function wrapLine(value: string, line: Row, width: number): Row[] {
  const rows: Row[] = [];
  let { start } = line;
  let index = start;
  let used = 0;
  let lastBreak = { index, used };
  for (const grapheme of graphemes(value.slice(line.start, line.end))) {
    const size = cells(shownText(grapheme));
    if (used > 0 && used + size > (grapheme === ' ' ? width : width - 1)) {
      const cut = lastBreak.index > start ? lastBreak : { index, used };
      rows.push({ start, end: cut.index });
      start = cut.index;
      used -= cut.used;
    }
    index += grapheme.length;
    used += size;
    if (grapheme === ' ' || size > 1) lastBreak = { index, used };
  }
  return used >= width
    ? [...rows, { start, end: index }, { start: index, end: index }]
    : [...rows, { start, end: index }];
}

/** The rows of the caret's line and of `reach` lines on each side: a long text costs no more than a short one. */
export function rowsNear({ value, caret }: TextInput, width: number, reach: number): { rows: Row[]; caretRow: number } {
  let start = lineStart(value, caret);
  for (let count = 0; count < reach && start > 0; count++) start = lineStart(value, start - 1);
  const lines: Row[] = [];
  for (let after = 0; start <= value.length && after <= reach; ) {
    const end = lineEnd(value, start);
    lines.push({ start, end });
    if (end >= caret) after++;
    start = end + 1;
  }
  const rows = lines.flatMap((line) => wrapLine(value, line, width));
  return { rows, caretRow: rows.findLastIndex((row) => row.start <= caret) };
}
