/** A patch as whole files, before and after. A diff would not show that a line has come to lie inside a comment. */

import type { Entry } from '../../git/blobs.ts';
import { entriesChanged, readBlobs } from '../../git/blobs.ts';
import type { Patch } from '../../git/merge.ts';

export interface Version extends Entry {
  text: string;
}

export interface Change {
  /** Its path afterwards, unless it was deleted. */
  file: string;
  before: Version | undefined;
  after: Version | undefined;
}

export async function readChangedFiles(root: string, { base, commit }: Patch): Promise<Change[]> {
  const changes = await entriesChanged(root, base, commit);
  const ids = changes.flatMap(({ before, after }) => [before?.id ?? [], after?.id ?? []].flat());
  const texts = await readBlobs(root, ids);
  const read = (entry: Entry | undefined): Version | undefined =>
    entry && { ...entry, text: texts.get(entry.id) ?? '' };
  return changes.map(({ before, after }) => ({
    file: (after ?? before)?.file ?? '',
    before: read(before),
    after: read(after),
  }));
}

/** The same changes, with each rename as a deletion and an addition. */
export const byPath = (changes: readonly Change[]): Change[] =>
  changes.flatMap((change) => {
    const { file, before, after } = change;
    if (!before || before.file === file) return change;
    return [
      { file: before.file, before, after: undefined },
      { file, before: undefined, after },
    ];
  });

export const countOf = (pattern: RegExp, text = ''): number => text.match(pattern)?.length ?? 0;
