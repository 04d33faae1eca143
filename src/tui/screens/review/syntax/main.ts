/** Highlights the syntax and the changed words of a diff. It is a bundle of its own, which only the review screen loads. */
import type { DiffLine } from '../../../../core/index.ts';
import type { Role } from '../../../theme.ts';
import { changedWords, type Range } from './changed-words.ts';
import { rolesOf } from './tokens.ts';

/** A part of a line that is drawn in one style. */
export interface Span {
  start: number;
  end: number;
  role: Role | undefined;
  isChanged: boolean;
}

/** A longer line is minified code or data. It stays plain, because a grammar can take very long over it. */
const LONGEST_LINE = 500;

/** A letter and its accents always share a span, since a terminal draws them in one cell. */
function spansOf(text: string, roles: readonly (Role | undefined)[], changed: readonly Range[]): Span[] {
  const spans: Span[] = [];
  for (const { 0: letter, index } of text.matchAll(/.\p{M}*/gsu)) {
    const isChanged = changed.some(([from, to]) => from <= index && index < to);
    const role = isChanged ? 'changedWord' : roles[index];
    const last = spans.at(-1);
    const end = index + letter.length;
    if (last && last.role === role) last.end = end;
    else spans.push({ start: index, end, role, isChanged });
  }
  return spans;
}

/** The spans of each line. `textOf` gives a line as the screen shows it, and the spans are indexes into that text. */
export function highlight(
  path: string,
  lines: readonly DiffLine[],
  textOf: (line: DiffLine) => string,
): Map<DiffLine, Span[]> {
  const shown = lines
    .map((line) => ({ line, sign: line.sign, text: textOf(line) }))
    .filter(({ text }) => text.length <= LONGEST_LINE);
  const changed = changedWords(shown);
  const spans = new Map<DiffLine, Span[]>();
  // The old and the new code are read apart, so that a quote in a removed line cannot colour the added ones.
  for (const sign of ['-', '+']) {
    const side = shown.filter((each) => each.sign === sign || each.sign === ' ');
    const texts = side.map(({ text }) => text);
    const roles = rolesOf(path, texts);
    for (const [at, each] of side.entries())
      spans.set(each.line, spansOf(each.text, roles[at] ?? [], changed.get(each) ?? []));
  }
  return spans;
}
