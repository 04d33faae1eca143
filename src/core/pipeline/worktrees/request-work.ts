/**
 * Keeps a task's branch and the branch of its pull request in step, though people may add commits to the second.
 * A ref holds the *shared* commit, whose changes both have: the accepted work after a push, and the request's head once
 * the task has taken that in. Each merge of the two starts from there, so neither side undoes what the other did since.
 */

import type { Phrase } from '../../base/text/phrase.ts';
import { commitAt, commitTree, commonAncestor, isAncestor } from '../../git/commits.ts';
import type { Merged, Patch } from '../../git/merge.ts';
import { applyPatch, mergeTrees } from '../../git/merge.ts';
import { changeRefs } from '../../git/refs.ts';
import { fetchBranch, upstreamOf } from '../../git/remote.ts';
import { savedMessage } from '../landing/messages.ts';
import { sharedRefOf } from './branch.ts';
import type { Preparation } from './prepare.ts';
import type { Repository } from './repository.ts';
import * as say from './wording.ts';

export const markShared = (root: string, branch: string, commit: string): Promise<void> =>
  changeRefs(root, [{ ref: sharedRefOf(branch), to: commit }]);

export interface Sides {
  /** The task's branch, and its work, whose `commit` may be a tree. */
  branch: string;
  work: Patch;
  /** The newest commits of the request and of the target. */
  head: string;
  tip: string;
}

/**
 * Merges the task's work with its request's branch. Both sides must include every commit of the target that the shared
 * commit includes. A side that lacked one would seem to have undone it, and the merge would then undo it on the target.
 */
export async function mergeWithRequest(repository: Repository, sides: Sides): Promise<Merged & { base: string }> {
  const { root } = repository;
  const { branch, work, head, tip } = sides;
  const marked = await commitAt(root, sharedRefOf(branch));
  const floor = marked && (await commonAncestor(root, [marked, tip]));
  const shared = marked && floor && (await isAncestor(root, floor, head)) ? [marked] : [];
  const base = floor && shared.length > 0 && !(await isAncestor(root, floor, work.base)) ? floor : work.base;
  const own = base === work.base ? { tree: work.commit } : await applyPatch(repository, work, base);
  const side = (files: string, parent: string): Promise<string> =>
    commitTree(repository, files, [...new Set([parent, ...shared])], 'One side of a merge');
  const merged = await mergeTrees(root, await side(own.tree, base), await side(head, head));
  return { ...own, ...merged, base };
}

export interface RequestWork {
  work: Patch;
  head: string;
  warnings: Phrase[];
}

/** The task's work together with all that its open request has. Undefined if it has none, or that cannot be fetched. */
export async function withRequestWork(
  { repository, task, start, target: { name, tip } }: Preparation,
  own: Patch | undefined,
): Promise<RequestWork | undefined> {
  const { root } = repository;
  const remote = upstreamOf(repository, name)?.pushRemote;
  if (!start.requestBranch || !remote) return undefined;
  const { commit: head } = await fetchBranch(root, { remote, branch: start.requestBranch });
  const fork = head && (await commonAncestor(root, [head, tip]));
  if (!head || !fork) return undefined;
  if (!own) return { work: { base: fork, commit: head }, head, warnings: [] };
  const merged = await mergeWithRequest(repository, { branch: start.branch, work: own, head, tip });
  const base = (await isAncestor(root, merged.base, fork)) ? fork : merged.base;
  const commit = await commitTree(repository, merged.tree, [base], savedMessage(task));
  return { work: { base, commit }, head, warnings: merged.conflicts ? [say.requestConflicts(merged.conflicts)] : [] };
}
