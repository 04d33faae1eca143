import { breakLine } from '../../core/index.ts';
import { cells, cut } from './cells.ts';

/** Breaks text, which may be styled, at line breaks, at spaces and between Chinese characters. */
export function breakLines(text: string, width: number): string[] {
  return text.split('\n').flatMap((line) => breakLine(line, width, { measure: cells }));
}

/** One line of plain text, broken into at most `most`. The last holds as much of the rest as it can. */
export function clampLines(text: string, width: number, most: number, ellipsis: string): string[] {
  if (most <= 1 || cells(text) <= width) return [cut(text, width, ellipsis)];
  const [first = ''] = breakLine(text, width, { measure: cells });
  const rest = text.slice(first.length).trimStart();
  return rest ? [first, ...clampLines(rest, width, most - 1, ellipsis)] : [first];
}
