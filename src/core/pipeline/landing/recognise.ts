/** Finding out from git that work is already on the target: a killed lander put it there, or the user did. */

import type { Work } from '../../board/queue/queue.ts';
import { git } from '../../git/run.ts';
import { commitsIn, type GitAndBoard } from '../worktrees/ancestry.ts';
import { isAncestor, mergeTrees, splitNames, treeOf } from '../worktrees/repository.ts';
import { type Logged, landsCommit, messagesOn, taskCodeIn, thatChanged } from './messages.ts';

export interface Found {
  commit: string;
  byHand: boolean;
}

/** The first commit on the target's own line that has `commit` in its history. */
async function mergePoint(root: string, commit: string, tip: string, since: Logged[]): Promise<string> {
  const oldest = since.at(-1);
  if (!oldest || oldest.parent === commit) return commit;
  const descendants = await git(root, 'rev-list', '--ancestry-path', `${commit}..${tip}`);
  return since.findLast((one) => descendants.includes(one.commit))?.commit ?? tip;
}

/** The first of the user's commits to which the work would add nothing. Later commits may have changed it again. */
async function squashPoint(root: string, commit: string, tip: string, byUser: Logged[]): Promise<string | undefined> {
  const files = splitNames(
    await git(root, 'diff', '--name-only', '--no-renames', '--no-relative', '-z', `${tip}...${commit}`),
  );
  for (const candidate of await thatChanged(root, byUser.toReversed(), files)) {
    // `git merge --squash` lists the commits in its message, which also covers a squash that had conflicts.
    if (candidate.message.includes(`\ncommit ${commit}\n`)) return candidate.commit;
    const { tree, conflicts } = await mergeTrees(root, candidate.commit, commit);
    if (!conflicts && tree === (await treeOf(root, candidate.commit))) return candidate.commit;
  }
  return undefined;
}

/** Work whose commit is not here can only be known by a message that names it. */
async function mentionPoint(
  root: string,
  { id, code, branch, commit, created_at }: Work,
  tip: string,
): Promise<string | undefined> {
  // Git keeps whole seconds. The date saves reading all of a long history.
  const since = `--since=${new Date(Math.max(0, created_at - 1000)).toISOString()}`;
  // The task's name could stand for an earlier attempt, so it serves only where format 1 recorded no commit.
  const names = commit.startsWith('refs/')
    ? [`Task #${id} (${code})`, branch]
    : [`T2a-Commit: ${commit}`, `commit ${commit}`];
  const named = ['--fixed-strings', ...names.map((name) => `--grep=${name}`)];
  return (await git(root, 'rev-list', '--max-count=1', since, ...named, tip, '--')) || undefined;
}

export async function findLanding(root: string, work: Work, tip: string): Promise<Found | undefined> {
  const { commit } = work;
  const byHand = (found: string | undefined): Found | undefined =>
    found ? { commit: found, byHand: true } : undefined;
  const [since, merged] = await Promise.all([
    messagesOn(root, ['--first-parent', tip, `^${commit}`]).catch(() => undefined),
    isAncestor(root, commit, tip),
  ]);
  if (!since) return byHand(await mentionPoint(root, work, tip));
  const own = since.find(({ message }) => landsCommit(message, commit));
  if (own) return { commit: own.commit, byHand: false };
  if (merged) return byHand(await mergePoint(root, commit, tip, since));
  const byUser = since.filter(({ message }) => !taskCodeIn(message));
  return byUser.length > 0 ? byHand(await squashPoint(root, commit, tip, byUser)) : undefined;
}

/** Where each piece of work is on the target, by task id. `works` has prerequisites first. */
export async function findLandings(root: string, works: readonly Work[], tip: string): Promise<Map<number, string>> {
  const landings = new Map<number, string>();
  // Squashing the last branch of a chain brings all of the chain, though no commit matches its earlier tasks.
  const broughtAlong = new Map<string, string>();
  for (const work of works.toReversed()) {
    // Unrelated histories cannot be compared. The lander reports that when it tries the merge.
    const found = await findLanding(root, work, tip).catch(() => undefined);
    const landed = found?.commit ?? broughtAlong.get(work.commit);
    if (landed) landings.set(work.id, landed);
    const held = found?.byHand ? await commitsIn(root, work.commit, [tip]).catch(() => []) : [];
    for (const commit of held) broughtAlong.set(commit, landed ?? tip);
  }
  return landings;
}

/** As `findLandings`, and tells the board. */
export async function recogniseLanded(
  { repository, ask }: GitAndBoard,
  works: readonly Work[],
  target: { name: string; tip: string },
  keep = false,
): Promise<Map<number, string>> {
  const landings = await findLandings(repository.root, works, target.tip);
  for (const { id, commit } of works) {
    const landed = landings.get(id);
    if (landed) await ask('recordLanding', { id, commit, landed, into: target.name, keep });
  }
  return landings;
}
