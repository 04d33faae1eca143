import { cells, fit, fitHeight, type Line, slice, text } from '../draw/line.ts';
import { type Picture, type Size, shifted } from '../draw/picture.ts';
import type { RenderContext } from '../state.ts';
import { rowsNear, shownText, type TextInput } from './field.ts';
import { scrolledToCaret } from './scroll.ts';

export { scrolledToCaret };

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
