/** A hunk is highlighted a passage at a time, when the passage first comes on screen, so a huge diff opens at once. */
import type { DiffLine } from '../../../core/index.ts';
import type { highlight, Span } from './syntax/main.ts';
import { shownText } from './text.ts';

export type Highlighter = typeof highlight;

export interface Passage {
  path: string;
  lines: DiffLine[];
  /** Undefined until one of the lines is drawn. */
  spans?: Map<DiffLine, Span[]>;
}

/**
 * These sizes are in characters. A passage ends at the first good place after the usual size, or at the largest size.
 */
const USUAL_SIZE = 3000;
const LARGEST_SIZE = 12_000;

export function passagesOf(path: string, lines: readonly DiffLine[]): Passage[] {
  const passages: Passage[] = [];
  let [start, size] = [0, 0];
  for (const [at, { text }] of lines.entries()) {
    // An unindented line after an empty one is unlikely to be inside a comment or a string.
    const isGoodPlace = size > USUAL_SIZE && !lines[at - 1]?.text.trim() && /^\S/.test(text);
    if (isGoodPlace || size > LARGEST_SIZE) {
      passages.push({ path, lines: lines.slice(start, at) });
      [start, size] = [at, 0];
    }
    size += text.length + 1;
  }
  return [...passages, { path, lines: lines.slice(start) }];
}

/** Undefined for a line that is too long to highlight. */
export function spansOfLine(line: DiffLine, passage: Passage, highlighter: Highlighter): Span[] | undefined {
  passage.spans ??= highlighter(passage.path, passage.lines, shownText);
  return passage.spans.get(line);
}
