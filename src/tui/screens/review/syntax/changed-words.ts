/** Which words differ between a removed line and the added line that replaces it. */
import { diffArrays } from 'diff';

export type Range = [from: number, to: number];

interface Line {
  sign: string;
  text: string;
}

/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const WORD = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}_])+|\s+|.\p{M}*/gsu;
/** How many added lines are tried as the replacement of one removed line. */
const CANDIDATES = 6;
/** Lines that differ in more words than this, or share less than this part of their text, count as unrelated. */
const MOST_EDITS = 40;
const LEAST_SHARED = 0.5;

/** Changed words that have only spaces between them are marked as one. */
function extend(ranges: Range[], text: string, from: number, to: number): void {
  const last = ranges.at(-1);
  if (last && !text.slice(last[1], from).trim()) last[1] = to;
  else ranges.push([from, to]);
}

/** A new indentation is marked only where nothing else changed, since it would otherwise draw the eye from the words. */
function withoutIndentation(ranges: readonly Range[], text: string): Range[] {
  const indentation = text.length - text.trimStart().length;
  return ranges.filter(([, to]) => to > indentation).map(([from, to]) => [Math.max(from, indentation), to]);
}

function compare(before: string, after: string): { removed: Range[]; added: Range[]; shared: number } {
  const parts = diffArrays(before.match(WORD) ?? [], after.match(WORD) ?? [], { maxEditLength: MOST_EDITS }) ?? [];
  const removed: Range[] = [];
  const added: Range[] = [];
  let [inBefore, inAfter, same] = [0, 0, 0];
  const withoutSpaces = (text: string): number => text.replace(/\s/g, '').length;
  for (const part of parts) {
    const text = part.value.join('');
    if (part.removed) extend(removed, before, inBefore, inBefore + text.length);
    else if (part.added) extend(added, after, inAfter, inAfter + text.length);
    else same += withoutSpaces(text);
    if (!part.added) inBefore += text.length;
    if (!part.removed) inAfter += text.length;
  }
  return { removed, added, shared: (2 * same) / (withoutSpaces(before + after) || 1) };
}

/** Each removed line is paired, in order, with the most similar of the added lines that follow it. */
export function changedWords(lines: readonly Line[]): Map<Line, Range[]> {
  const changed = new Map<Line, Range[]>();
  const signs = lines.map(({ sign }) => sign).join('');
  for (const { 1: minuses = '', 2: pluses = '', index } of signs.matchAll(/(-+)(\+*)/g)) {
    const firstAdded = index + minuses.length;
    let unpaired = lines.slice(firstAdded, firstAdded + pluses.length);
    for (const old of lines.slice(index, firstAdded)) {
      const [best] = unpaired
        .slice(0, CANDIDATES)
        .map((line, at) => ({ line, at, ...compare(old.text, line.text) }))
        .sort((a, b) => b.shared - a.shared);
      if (!best || best.shared < LEAST_SHARED) continue;
      const differsInWords = old.text.trimStart() !== best.line.text.trimStart();
      changed.set(old, differsInWords ? withoutIndentation(best.removed, old.text) : best.removed);
      changed.set(best.line, differsInWords ? withoutIndentation(best.added, best.line.text) : best.added);
      unpaired = unpaired.slice(best.at + 1);
    }
  }
  return changed;
}
