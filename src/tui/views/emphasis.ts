/** How a row shows that it is selected, or has just changed. */
import type { Card } from '../../core/index.ts';
import { fit, gap, type Line, styled, text } from '../draw/line.ts';
import type { ViewContext } from '../screen.ts';
import type { RenderContext } from '../state.ts';

export const HIGHLIGHT_MS = 2000;

export type Emphasis = 'selected' | 'changed' | undefined;

export function emphasisOf(card: Card, selected: boolean, { now, shared }: ViewContext): Emphasis {
  if (shared.still) return undefined;
  if (selected) return 'selected';
  return Math.abs(now - card.changed_at) < HIGHLIGHT_MS ? 'changed' : undefined;
}

/** A line of exactly `width`, whose first cell repeats the highlight as a symbol for those who see no colour. */
export function marked(line: Line, emphasis: Emphasis, width: number, { symbols }: RenderContext, row = 0): Line {
  if (!emphasis) return fit([gap(1), ...line], width, symbols.ellipsis);
  // The selection is a bar down the whole card; a change is one dot.
  const mark =
    emphasis === 'changed' && row > 0
      ? gap(1)
      : text(symbols[emphasis], emphasis === 'selected' ? 'accent' : 'warning');
  return styled(fit([mark, ...line], width, symbols.ellipsis), { fill: emphasis });
}
