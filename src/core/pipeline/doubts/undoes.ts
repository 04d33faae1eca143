/** Finds the files in which settling a conflict took out what the other side had done. */

import { commitsPresent } from '../../git/commits.ts';
import type { Patch } from '../../git/merge.ts';
import type { Change } from './changes.ts';
import { byPath, readChangedFiles } from './changes.ts';

const FEWEST_TELLING_WORDS = 3;

const linesOf = (text = ''): Set<string> =>
  new Set(
    text
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean),
  );
const wordsOf = (text = ''): Set<string> => new Set(text.match(/[\p{L}_][\p{L}\d_]{2,}/gu));
const without = (these: Iterable<string>, ...others: Set<string>[]): string[] =>
  [...these].filter((one) => !others.some((set) => set.has(one)));

/**
 * `earlier` is the task's patch before the conflict, and `changes` is its patch now, from `base`. Rewriting the other
 * side's lines is what settling a conflict often takes, so a line that has changed does not count as taken out.
 */
export async function filesUndone(
  root: string,
  earlier: Patch,
  base: string,
  changes: readonly Change[],
): Promise<string[]> {
  const ends = [earlier.base, earlier.commit];
  const present = await commitsPresent(root, ends);
  if (!ends.every((end) => present.has(end))) return [];
  const read = async (commit: string): Promise<Map<string, Change>> =>
    new Map(
      byPath(await readChangedFiles(root, { base: earlier.base, commit })).map((change) => [change.file, change]),
    );
  const [theirs, ours] = await Promise.all([read(base), read(earlier.commit)]);
  // The lines that the other side added may have been moved to another file.
  const moved = changes.flatMap(({ before, after }) => without(linesOf(after?.text), linesOf(before?.text)));
  const isUndone = ({ file, after }: Change): boolean => {
    const other = theirs.get(file);
    if (!other || other.before?.id === other.after?.id) return false;
    const [old, added] = [other.before?.text, other.after?.text];
    const kept = [after?.text, ...moved].join('\n');
    if (after && after.id === other.before?.id) return true;
    const lost = without(linesOf(added), linesOf(old), linesOf(kept));
    if (lost.length === 0) return false;
    const rewritten = without(linesOf(after?.text), linesOf(old), linesOf(added), linesOf(ours.get(file)?.after?.text));
    const theirWords = without(wordsOf(added), wordsOf(old));
    const lostWords = without(theirWords, wordsOf(kept));
    return (
      rewritten.length === 0 || (lostWords.length >= FEWEST_TELLING_WORDS && lostWords.length > theirWords.length / 2)
    );
  };
  return byPath(changes)
    .filter(isUndone)
    .map(({ file }) => file);
}
