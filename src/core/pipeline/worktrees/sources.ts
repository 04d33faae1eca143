/** What a task's branch must have merged in before an agent starts on it. */

import type { Start } from '../../board/runs/start.ts';
import { git } from '../../git/run.ts';
import { messagesOn, restoreMessage, restoresRevert } from '../landing/messages.ts';
import { recogniseLanded } from '../landing/recognise.ts';
import { type GitAndBoard, readyToMerge } from './ancestry.ts';
import { commitAt, commitsLacking, commitTree, isAncestor, mergeTrees, type Repository } from './repository.ts';

export interface Source {
  commit: string;
  /** What the merge's message and the agent's brief call it. */
  name: string;
  /** The code of the prerequisite whose work it is. */
  code?: string;
}

/** The accepted work of the prerequisites that the target lacks, and the ids of those whose work is not in this repository. */
export async function prerequisiteSources(
  both: GitAndBoard,
  { pending, landed }: Start,
  target: { name: string; tip: string },
): Promise<{ sources: Source[]; missing: number[] }> {
  const { root } = both.repository;
  const recognised = await recogniseLanded(both, pending, target);
  const wanted: { id: number; code: string; commit: string }[] = pending.filter(({ id }) => !recognised.has(id));
  // A prerequisite may have landed on another branch.
  const landings = landed.map(({ landed_commit }) => landed_commit);
  const lacking = await commitsLacking(root, target.tip, landings);
  for (const task of landed) if (lacking.has(task.landed_commit)) wanted.push(task);
  const sources: Source[] = [];
  const missing: number[] = [];
  for (const { id, code, commit } of wanted) {
    if (await commitAt(root, commit)) sources.push({ commit, name: `task #${id}`, code });
    else missing.push(id);
  }
  if (sources.length < 2) return { sources, missing };
  // A task's commit holds the work of its own prerequisites.
  const latest = await git(root, 'merge-base', '--independent', ...sources.map(({ commit }) => commit));
  return { sources: sources.filter(({ commit }) => latest.includes(commit)), missing };
}

/** The target with the prerequisites merged in. The task's diff starts here. */
export async function baseOf(both: GitAndBoard, tip: string, sources: readonly Source[]): Promise<string> {
  let base = tip;
  for (const { commit } of sources) {
    const { tree } = await mergeTrees(both.repository.root, await readyToMerge(both, base, commit), commit);
    base = await commitTree(both.repository, tree, [base, commit], 'Prerequisites');
  }
  return base;
}

/** A commit that undoes `revert`. Merging a reverted task's old commits again would bring nothing, as git has seen them. */
export async function restoreSource(
  repository: Repository,
  revert: string,
  head: string,
  tip: string,
): Promise<Source | undefined> {
  const { root } = repository;
  if (!(await isAncestor(root, revert, tip))) return undefined;
  const restored = (await messagesOn(root, [head, `^${tip}`])).some(({ message }) => restoresRevert(message, revert));
  if (restored) return undefined;
  return {
    commit: await commitTree(repository, `${revert}^`, [revert], restoreMessage(revert)),
    name: 'the reverted work',
  };
}
