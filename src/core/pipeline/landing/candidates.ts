/** The commits that land a task, and that undo one. Building them touches no checkout and no branch. */

import type { Landings, Work } from '../../board/queue/queue.ts';
import { type GitAndBoard, mergeOwnChanges } from '../worktrees/ancestry.ts';
import { commitAt, commitTree, type Repository, replayChange, treeOf } from '../worktrees/repository.ts';
import type { Candidate } from './gate.ts';
import { landingMessage, landsCommit, messagesOn, revertMessage, revertsLanding } from './messages.ts';
import { findLanding } from './recognise.ts';

export async function landingCandidate(
  both: GitAndBoard,
  work: Work,
  tip: string,
  squash: boolean,
): Promise<Candidate> {
  const { root } = both.repository;
  const found = await findLanding(root, work, tip);
  if (found) return { already: found.commit };
  const { tree, conflicts, dropped } = await mergeOwnChanges(both, tip, work);
  if (conflicts) return { conflicts };
  // Even if it adds nothing it gets a commit, so that each landing has one of its own to be found and reverted by.
  const parents = squash || dropped ? [tip] : [tip, work.commit];
  return { commit: await commitTree(both.repository, tree, parents, landingMessage(work, work.commit)) };
}

/** The two commits between which a landing's changes lie. The user's own merge may hold more than this task, or less. */
async function changesOf(root: string, run: Landings['runs'][number]): Promise<[before: string, after: string]> {
  const { base, work_commit, landed_commit } = run;
  const [landing] = await messagesOn(root, ['--max-count=1', landed_commit]);
  const byHand = !landsCommit(landing?.message ?? '', work_commit ?? '');
  const known = byHand && work_commit && (await commitAt(root, base)) && (await commitAt(root, work_commit));
  return known ? [base, work_commit] : [`${landed_commit}^`, landed_commit];
}

export async function revertCandidate(
  repository: Repository,
  task: Landings,
  reason: string,
  tip: string,
): Promise<Candidate> {
  const { root } = repository;
  const latest = task.runs[0]?.landed_commit ?? '';
  const since = await messagesOn(root, ['--first-parent', tip, `^${latest}`]);
  const earlier = since.find(({ message }) => revertsLanding(message, latest));
  if (earlier) return { already: earlier.commit };
  let tree = await treeOf(root, tip);
  for (const run of task.runs) {
    const [before, after] = await changesOf(root, run);
    const merged = await replayChange(repository, after, before, tree);
    if (merged.conflicts) return { conflicts: merged.conflicts };
    tree = merged.tree;
  }
  return { commit: await commitTree(repository, tree, [tip], revertMessage(task, latest, reason)) };
}
