/** Lines of styled text, measured in terminal cells. Every view is a function that returns these. */
import { graphemes } from '../../core/index.ts';
import type { Target } from '../mouse/target.ts';
import { cells } from '../text/cells.ts';
import type { Fill, Role } from '../theme.ts';

export interface Style {
  role?: Role | undefined;
  fill?: Fill | undefined;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  strike?: boolean;
  inverse?: boolean;
  /** What a click here means. */
  target?: Target | undefined;
}

export interface Span extends Style {
  text: string;
}

export type Line = readonly Span[];

export function text(content: string, style?: Role | Style): Span {
  return typeof style === 'string' ? { text: content, role: style } : { ...style, text: content };
}

export function gap(width: number): Span {
  return { text: ' '.repeat(Math.max(0, width)) };
}

export { cells };

export function widthOf(line: Line): number {
  return line.reduce((width, span) => width + cells(span.text), 0);
}

export function textOf(line: Line): string {
  return line.map((span) => span.text).join('');
}

/** Gives each span whatever part of the style it has not set itself. Spreading both is much slower on Node 20. */
export function styled(line: Line, style: Style): Line {
  return line.map((span) => Object.assign({}, style, span));
}

/** The cells from `start` up to `end`. Half of a wide character becomes a space. */
export function slice(line: Line, start: number, end: number): Line {
  const kept: Span[] = [];
  let x = 0;
  for (const span of line) {
    if (x >= end) break;
    const next = x + cells(span.text);
    if (x >= start && next <= end) kept.push(span);
    else if (next > start) kept.push({ ...span, text: sliceText(span.text, start - x, end - x) });
    x = next;
  }
  return kept;
}

function sliceText(content: string, start: number, end: number): string {
  let kept = '';
  let x = 0;
  for (const grapheme of graphemes(content)) {
    if (x >= end) break;
    const next = x + cells(grapheme);
    if (x >= start && next <= end) kept += grapheme;
    else if (next > start) kept += ' '.repeat(Math.min(next, end) - Math.max(x, start));
    x = next;
  }
  return kept;
}

/** No wider than `width`, ending in `ellipsis` if anything was cut. */
export function clip(line: Line, width: number, ellipsis = ''): Line {
  if (widthOf(line) <= width) return line;
  if (width <= ellipsis.length) return slice(line, 0, width);
  const kept = slice(line, 0, width - ellipsis.length);
  const last = kept.at(-1);
  return last && ellipsis ? kept.with(-1, { ...last, text: last.text.trimEnd() + ellipsis }) : kept;
}

/** Exactly `width` wide. */
export function fit(line: Line, width: number, ellipsis = ''): Line {
  const kept = clip(line, width, ellipsis);
  return [...kept, gap(width - widthOf(kept))];
}

/** `left` and `right` at the two ends of exactly `width` cells; `left` is cut if both do not fit. */
export function spread(left: Line, right: Line, width: number, ellipsis = ''): Line {
  const end = clip(right, width, ellipsis);
  const room = width - widthOf(end);
  return [...fit(clip(left, end.length ? room - 1 : room, ellipsis), room), ...end];
}

export function centre(line: Line, width: number): Line {
  return [gap(Math.floor((width - widthOf(line)) / 2)), ...line];
}

export function join(parts: readonly Line[], separator: Span): Line {
  return parts.filter((part) => part.length).flatMap((part, index) => (index ? [separator, ...part] : part));
}

/** As many of the parts as fit on one line, from the first. */
export function joinWithin(parts: readonly Line[], separator: Span, width: number): Line {
  for (let count = parts.length; count > 0; count--) {
    const line = join(parts.slice(0, count), separator);
    if (widthOf(line) <= width) return line;
  }
  return [];
}

/** Puts `first` before the first line, and as much space before the others. */
export function hang(first: Line, lines: readonly Line[]): Line[] {
  const indent = gap(widthOf(first));
  return lines.map((line, index) => (index ? [indent, ...line] : [...first, ...line]));
}

/** Exactly `height` lines. */
export function fitHeight(lines: readonly Line[], height: number): Line[] {
  return Array.from({ length: Math.max(0, height) }, (_, y) => lines[y] ?? []);
}

/** One block after another, with a blank line between. Empty blocks take no room. */
export function spaced(blocks: readonly (readonly Line[])[]): Line[] {
  return blocks.filter((lines) => lines.length).flatMap((lines, index) => (index ? [[], ...lines] : lines));
}
