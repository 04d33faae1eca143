/** The parts that the views made of rows have in common. */

import type { Phrase } from '../../core/index.ts';
import { clip, gap, type Line, styled, text, widthOf } from '../draw/line.ts';
import type { RenderContext } from '../state.ts';
import { type Emphasis, marked } from './emphasis.ts';

/** "Title ──────── note". */
export function headingLine(title: Phrase, note: Line, width: number, { translate, symbols }: RenderContext): Line {
  const left = [text(` ${translate(title)} `, { bold: true })];
  const right = note.length ? clip([gap(1), ...note], width - widthOf(left) - 2, symbols.ellipsis) : [];
  return [
    ...left,
    text(symbols.rule.repeat(Math.max(0, width - 1 - widthOf(left) - widthOf(right))), 'border'),
    ...right,
  ];
}

/** A click anywhere on it is a click on row `index`. */
export function listRow(
  line: Line,
  index: number,
  emphasis: boolean | Emphasis,
  width: number,
  ui: RenderContext,
): Line {
  return styled(marked(line, emphasis === true ? 'selected' : emphasis || undefined, width, ui), {
    target: { kind: 'row', index },
  });
}
