/**
 * Keeps a task's branch and the branch of its pull request in step, though people may add commits to the second.
 * A ref holds the last commit whose changes both have: the accepted commit after a push, and the request's head once the
 * task has taken that in. Each merge of the two starts from there, so neither side undoes what the other did since.
 */

import type { Phrase } from '../../base/text/phrase.ts';
import { commitAt, commitTree, commonAncestor, isAncestor } from '../../git/commits.ts';
import type { Merged, Patch } from '../../git/merge.ts';
import { mergeTrees } from '../../git/merge.ts';
import { changeRefs } from '../../git/refs.ts';
import { fetchBranch, upstreamOf } from '../../git/remote.ts';
import { savedMessage } from '../landing/messages.ts';
import { sharedRefOf } from './branch.ts';
import type { Preparation } from './prepare.ts';
import type { Repository } from './repository.ts';
import * as say from './wording.ts';

export const markShared = (root: string, branch: string, commit: string): Promise<void> =>
  changeRefs(root, [{ ref: sharedRefOf(branch), to: commit }]);

/** Merges a task's work with the head of its request. `work.commit` may be a tree, and `work.base` is on the target. */
export async function mergeWithRequest(
  repository: Repository,
  branch: string,
  work: Patch,
  head: string,
): Promise<Merged> {
  const shared = await commitAt(repository.root, sharedRefOf(branch));
  const side = (files: string, parent: string): Promise<string> =>
    commitTree(repository, files, [...new Set([parent, shared ?? parent])], 'One side of a merge');
  return mergeTrees(repository.root, await side(work.commit, work.base), await side(head, head));
}

export interface RequestWork {
  work: Patch;
  head: string;
  warnings: Phrase[];
}

/** The task's work together with all that its open request has. Undefined if it has none, or that cannot be fetched. */
export async function withRequestWork(
  { repository, task, start, target }: Preparation,
  own: Patch | undefined,
): Promise<RequestWork | undefined> {
  const { root } = repository;
  const remote = upstreamOf(repository, target.name)?.pushRemote;
  if (!start.requestBranch || !remote) return undefined;
  const { commit: head } = await fetchBranch(root, { remote, branch: start.requestBranch });
  const fork = head && (await commonAncestor(root, [head, target.tip]));
  if (!head || !fork) return undefined;
  if (!own || own.commit === (await commitAt(root, sharedRefOf(start.branch))))
    return { work: { base: fork, commit: head }, head, warnings: [] };
  const { tree, conflicts } = await mergeWithRequest(repository, start.branch, own, head);
  const base = (await isAncestor(root, own.base, fork)) ? fork : own.base;
  const commit = await commitTree(repository, tree, [base], savedMessage(task));
  return { work: { base, commit }, head, warnings: conflicts ? [say.requestConflicts(conflicts)] : [] };
}
