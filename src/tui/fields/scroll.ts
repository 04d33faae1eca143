/** Which part of a field shows. */
import { graphemes } from '../../core/index.ts';
import type { Point, Size } from '../geometry.ts';
import { cells } from '../text/cells.ts';
import { rowsNear, shownText, type TextInput } from './field.ts';

/** Scrolls the field just enough to show its caret. A screen calls this in `load`, and stores the result. */
export function scrolledToCaret(field: TextInput, { width, height }: Size): TextInput {
  const { value, caret, scroll } = field;
  if (!field.multiline) {
    const x = cells(shownText(value.slice(0, caret)));
    const furthest = cells(shownText(value)) + 1 - width;
    return { ...field, scroll: Math.max(0, x + 1 - width, Math.min(scroll, x - 1, furthest)) };
  }
  const { rows, caretRow } = rowsNear(field, width, height);
  const kept = rows.findLastIndex((row) => row.start <= scroll);
  const top = Math.max(0, caretRow + 1 - height, Math.min(kept, caretRow, rows.length - height));
  return { ...field, scroll: rows[top]?.start ?? 0 };
}

/** The text that fits in `size`, and the caret's place in it. */
export function visiblePart(field: TextInput, size: Size): { text: string; caret: Point } {
  const { value, caret, scroll } = scrolledToCaret(field, size);
  if (!field.multiline) {
    const x = cells(shownText(value.slice(0, caret))) - scroll;
    return { text: between(shownText(value), scroll, scroll + size.width), caret: { x, y: 0 } };
  }
  const { rows, caretRow } = rowsNear(field, size.width, size.height);
  const top = rows.findIndex((row) => row.start === scroll);
  const shown = rows.slice(top, top + size.height).map(({ start, end }) => shownText(value.slice(start, end)));
  return {
    text: shown.join('\n'),
    caret: { x: cells(shownText(value.slice(rows[caretRow]?.start, caret))), y: caretRow - top },
  };
}

/** The cells from `start` up to `end`. Half of a wide character becomes a space. */
function between(text: string, start: number, end: number): string {
  let kept = '';
  let x = 0;
  for (const grapheme of graphemes(text)) {
    const next = x + cells(grapheme);
    if (next > end) break;
    if (x >= start) kept += grapheme;
    else if (next > start) kept += ' ';
    x = next;
  }
  return kept;
}
