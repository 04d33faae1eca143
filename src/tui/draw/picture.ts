import type { Point, Size } from '../geometry.ts';
import type { Symbols } from '../symbols.ts';
import { clip, fit, gap, type Line, text, widthOf } from './line.ts';

export type { Point, Size };

/** A rectangle of lines: a screen's body, an overlay, or the whole frame. */
export interface Picture {
  lines: readonly Line[];
  /** Where the terminal's real cursor goes; it is hidden otherwise. */
  cursor?: Point | undefined;
}

export function shifted(point: Point | undefined, x: number, y: number): Point | undefined {
  return point && { x: point.x + x, y: point.y + y };
}

/** What `box` adds around its content. */
export const BOX_MARGIN: Size = { width: 4, height: 2 };

/** A titled border around content that is `width` wide. */
export function box(title: string, content: Picture, width: number, symbols: Symbols): Picture {
  const edge = text(symbols.upright, 'accent');
  const heading = clip([text(` ${title} `, { bold: true })], width, symbols.ellipsis);
  const lines = [
    [
      text(symbols.topLeft + symbols.rule, 'accent'),
      ...heading,
      text(symbols.rule.repeat(width + 1 - widthOf(heading)) + symbols.topRight, 'accent'),
    ],
    ...content.lines.map((line) => [edge, gap(1), ...fit(line, width, symbols.ellipsis), gap(1), edge]),
    [text(symbols.bottomLeft + symbols.rule.repeat(width + 2) + symbols.bottomRight, 'accent')],
  ];
  return { lines, cursor: shifted(content.cursor, 2, 1) };
}

export function clampScroll(scroll: number, lineCount: number, height: number): number {
  return Math.max(0, Math.min(scroll, lineCount - height));
}

/** The part of `lines` that shows, with a scroll bar in the last cell when that is not all of them. */
export function scrolled(lines: readonly Line[], scroll: number, { width, height }: Size, symbols: Symbols): Line[] {
  if (lines.length <= height) return [...lines];
  const first = clampScroll(scroll, lines.length, height);
  const length = Math.max(1, Math.round((height * height) / lines.length));
  const start = Math.round((first / (lines.length - height)) * (height - length));
  return lines
    .slice(first, first + height)
    .map((line, y) =>
      y >= start && y < start + length ? [...fit(line, width - 1), text(symbols.thumb, 'muted')] : line,
    );
}

/** One above the other, keeping whichever has the cursor. */
export function stacked(parts: readonly Picture[]): Picture {
  return parts.reduce(
    (above, part) => ({
      lines: [...above.lines, ...part.lines],
      cursor: above.cursor ?? shifted(part.cursor, 0, above.lines.length),
    }),
    { lines: [] },
  );
}
