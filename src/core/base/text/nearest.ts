import { distance } from 'fastest-levenshtein';

const sorted = (word: string): string => [...word].sort().join('');

/** Two swapped letters count as one typing mistake, although they take two edits to correct. */
function typingMistakes(typed: string, meant: string): number {
  const edits = distance(typed, meant);
  return edits === 2 && sorted(typed) === sorted(meant) ? 1 : edits;
}

/** The candidate that `typed` was probably meant to be, if any is close. */
export function nearest<Word extends string>(typed: string, candidates: readonly Word[]): Word | undefined {
  const word = typed.slice(0, 100).toLowerCase();
  const letters = word.replace(/^-+/, '').length;
  let best: Word | undefined;
  let bestDistance = letters > 4 ? 3 : 2;
  for (const candidate of candidates) {
    const lower = candidate.toLowerCase();
    const score = letters > 2 && lower !== word && lower.startsWith(word) ? 1 : typingMistakes(word, lower);
    if (score < bestDistance) [best, bestDistance] = [candidate, score];
  }
  return best;
}
