import { cells, fit, fitHeight, type Line, slice, text } from '../draw/line.ts';
import { type Picture, type Size, shifted } from '../draw/picture.ts';
import type { RenderContext } from '../state.ts';
import { rowsNear, shownText, type TextInput } from './field.ts';

/** The field scrolled no further than brings its caret into view. A screen keeps this in `load`. */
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

/** Exactly `size`, with the cursor at the caret. The placeholder shows while the field is empty. */
export function fieldView(field: TextInput, size: Size, placeholder = ''): Picture {
  const { width, height } = size;
  const { value, caret, scroll } = scrolledToCaret(field, size);
  const filled = (lines: readonly Line[]): Line[] => fitHeight(lines, height).map((line) => fit(line, width));
  if (!value) return { lines: filled([[text(placeholder, 'muted')]]), cursor: { x: 0, y: 0 } };
  if (!field.multiline) {
    const cursor = { x: cells(shownText(value.slice(0, caret))) - scroll, y: 0 };
    return { lines: filled([slice([text(shownText(value))], scroll, scroll + width)]), cursor };
  }
  const { rows, caretRow } = rowsNear(field, width, height);
  const top = rows.findIndex((row) => row.start === scroll);
  return {
    lines: filled(rows.slice(top, top + height).map(({ start, end }) => [text(shownText(value.slice(start, end)))])),
    cursor: { x: cells(shownText(value.slice(rows[caretRow]?.start, caret))), y: caretRow - top },
  };
}

/** A field behind a bar, which is heavy while the field has the cursor. It is 2 cells wider than the field. */
export function barred({ lines, cursor }: Picture, focused: boolean, { symbols }: RenderContext): Picture {
  const bar = focused ? text(`${symbols.selected} `, 'accent') : text(`${symbols.upright} `, 'border');
  return { lines: lines.map((line) => [bar, ...line]), cursor: focused ? shifted(cursor, 2, 0) : undefined };
}
