/** Merging without a checkout. */

import type { Committer } from './commits.ts';
import { commitTree } from './commits.ts';
import { gitError, tryGit } from './run.ts';

export interface Merged {
  /** Where files conflict, this tree holds their markers. */
  tree: string;
  /** Absent when the merge is clean. */
  conflicts?: string[];
}

/** Each of git's messages is a count, that many paths, a kind and a sentence. */
function pathsInConflictMessages(fields: string[]): string[] {
  const paths: string[] = [];
  for (let at = 0; Number(fields[at]) > 0; at += Number(fields[at]) + 3) {
    const end = at + 1 + Number(fields[at]);
    if (fields[end]?.startsWith('CONFLICT')) paths.push(...fields.slice(at + 1, end));
  }
  return paths;
}

export async function mergeTrees(folder: string, ours: string, theirs: string): Promise<Merged> {
  const result = await tryGit(folder, ['merge-tree', '--write-tree', '-z', '--name-only', ours, theirs]);
  const [tree, ...fields] = result.stdout.split('\0');
  if (!tree) throw gitError(folder, result);
  if (result.ok) return { tree };
  const files = fields.slice(0, fields.indexOf(''));
  // A conflict over a renamed folder leaves no file unmerged, so only the messages name it.
  const conflicts = files.length > 0 ? files : pathsInConflictMessages(fields.slice(1));
  return { tree, conflicts: [...new Set(conflicts)] };
}

/** The difference between the files of two commits. Whatever lies between them in history is no part of it. */
export interface Patch {
  base: string;
  commit: string;
}

/** A commit with the files of `files`, whose only parent is `base`. Merging two of these uses that base and no other. */
export const mergeSideOf = (by: Committer, files: string, base: string): Promise<string> =>
  commitTree(by, files, [base], 'One side of a merge');

/** Applies a patch to the files of `onto`, with git's three-way merge. */
export async function applyPatch(by: Committer, { base, commit }: Patch, onto: string): Promise<Merged> {
  if (onto === base) return { tree: `${commit}^{tree}` };
  const [ours, theirs] = await Promise.all([mergeSideOf(by, onto, base), mergeSideOf(by, commit, base)]);
  return mergeTrees(by.root, ours, theirs);
}
