/** Edits that turn one word into another, where swapping two neighbours counts as one. */
function distance(from: string, to: string): number {
  let twoAbove: number[] = [];
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 1; row <= from.length; row++) {
    const current = [row];
    for (let column = 1; column <= to.length; column++) {
      const swapped = from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      current[column] = Math.min(
        (above[column] ?? 0) + 1,
        (current[column - 1] ?? 0) + 1,
        (above[column - 1] ?? 0) + (from[row - 1] === to[column - 1] ? 0 : 1),
        swapped ? (twoAbove[column - 2] ?? row) + 1 : row + column,
      );
    }
    [twoAbove, above] = [above, current];
  }
  return above[to.length] ?? 0;
}

/** The candidate that `typed` was probably meant to be, if any is close. */
export function nearest<Word extends string>(typed: string, candidates: readonly Word[]): Word | undefined {
  const word = typed.slice(0, 100).toLowerCase();
  const letters = word.replace(/^-+/, '').length;
  let best: Word | undefined;
  let bestDistance = letters > 4 ? 3 : 2;
  for (const candidate of candidates) {
    const lower = candidate.toLowerCase();
    const score = letters > 2 && lower !== word && lower.startsWith(word) ? 1 : distance(word, lower);
    if (score < bestDistance) [best, bestDistance] = [candidate, score];
  }
  return best;
}
