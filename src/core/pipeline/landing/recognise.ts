/** Finding out from git that work is already on the target: a killed lander put it there, or the user did. */
import type { Task } from '../../base/model.ts';
import { DAY_MS } from '../../base/model.ts';
import type { Work } from '../../board/queue/queue.ts';
import type { LoggedCommit } from '../../git/commits.ts';
import {
  commitsChanging,
  commitsPresent,
  commonAncestor,
  filesChanged,
  isAncestor,
  listCommits,
  readLog,
  treeOf,
} from '../../git/commits.ts';
import { mergeTrees } from '../../git/merge.ts';
import type { GitAndBoard } from '../worktrees/repository.ts';
import { taskCodeIn, workIncludedBy, workLandedBy } from './messages.ts';

export interface TargetTip {
  name: string;
  tip: string;
}

/** Git keeps whole seconds, and clocks differ. The date only saves reading all of a long history. */
const sinceCreationOf = ({ created_at }: Pick<Task, 'created_at'>): string =>
  `--since=${new Date(Math.max(0, created_at - DAY_MS)).toISOString()}`;

/** The latest commit by which t2a landed or reverted this task. */
export async function latestLandingOf(
  root: string,
  task: Pick<Task, 'code' | 'created_at'>,
  tip: string,
): Promise<LoggedCommit | undefined> {
  const log = await readLog(root, [
    sinceCreationOf(task),
    '--fixed-strings',
    `--grep=T2a-Task: ${task.code}`,
    '--topo-order',
    tip,
  ]);
  return log.find(({ message }) => taskCodeIn(message) === task.code);
}

/** Whether this commit landed work of which the board has no record, as happens once a backup is restored. */
export function isForgottenLanding({ message }: LoggedCommit, known: readonly string[]): boolean {
  const work = workLandedBy(message);
  return work !== undefined && !known.includes(work);
}

/** The first commit on the target's own line that has `commit` in its history. */
async function mergePoint(root: string, commit: string, tip: string, since: LoggedCommit[]): Promise<string> {
  const oldest = since.at(-1);
  if (!oldest || oldest.parent === commit) return commit;
  const descendants = await listCommits(root, ['--ancestry-path', `${commit}..${tip}`]);
  return since.findLast((one) => descendants.includes(one.commit))?.commit ?? tip;
}

/**
 * The first of the user's commits that already has all of the branch's changes. The tip is not compared, because later
 * commits may have changed those lines again.
 */
async function squashPoint(
  root: string,
  { commit }: Work,
  tip: string,
  byUser: LoggedCommit[],
): Promise<string | undefined> {
  const fork = await commonAncestor(root, [tip, commit]);
  const files = fork ? await filesChanged(root, fork, commit) : [];
  for (const candidate of await commitsChanging(root, byUser.toReversed(), files)) {
    // `git merge --squash` lists the commits in its message, which also covers a squash that had conflicts.
    if (candidate.message.includes(`\ncommit ${commit}\n`)) return candidate.commit;
    const { tree, conflicts } = await mergeTrees(root, candidate.commit, commit);
    if (!conflicts && tree === (await treeOf(root, candidate.commit))) return candidate.commit;
  }
  return undefined;
}

async function mergedByHand(root: string, work: Work, tip: string): Promise<string | undefined> {
  const [since, isMerged] = await Promise.all([
    readLog(root, ['--first-parent', tip, `^${work.commit}`]),
    isAncestor(root, work.commit, tip),
  ]);
  if (isMerged) return mergePoint(root, work.commit, tip, since);
  return squashPoint(
    root,
    work,
    tip,
    since.filter(({ message }) => !taskCodeIn(message)),
  );
}

/** If this repository lacks the work's commit, its landing can be recognised only by a commit message that names it. */
async function mentionPoint(root: string, work: Work, tip: string): Promise<string | undefined> {
  const { id, code, branch, commit } = work;
  // The task's name could stand for an earlier attempt, so it serves only where the first release recorded no commit.
  const names = commit.startsWith('refs/')
    ? [`Task #${id} (${code})`, branch]
    : [`T2a-Commit: ${commit}`, `commit ${commit}`];
  const named = ['--fixed-strings', ...names.map((name) => `--grep=${name}`)];
  return (await listCommits(root, ['--max-count=1', sinceCreationOf(work), ...named, tip]))[0];
}

/**
 * Where each piece of work is on the target, by task id. `works` has prerequisites first. `alreadySearched` saves searching
 * the user's commits for the same work twice.
 */
export async function findLandings(
  root: string,
  works: readonly Work[],
  tip: string,
  alreadySearched = new Set<string>(),
): Promise<Map<number, string>> {
  const landings = new Map<number, string>();
  const present = await commitsPresent(
    root,
    works.map(({ commit }) => commit),
  );
  // The search starts one parent further back, because the user may have fast-forwarded to the work's own commit.
  const fork =
    present.size > 0 ? await commonAncestor(root, [tip, ...[...present].map((commit) => `${commit}^`)]) : tip;
  const log =
    fork === tip
      ? []
      : await readLog(root, ['--first-parent', tip, fork ? `^${fork}` : sinceCreationOf(works[0] as Work)]);
  const latestByUser = log.find(({ message }) => !taskCodeIn(message))?.commit;
  // Squashing the last branch of a chain brings all of the chain, though no commit matches its earlier tasks.
  const broughtAlong = new Map<string, string>();

  const byT2a = ({ code, commit, known }: Work): string | undefined => {
    const own = log.filter(({ message }) => taskCodeIn(message) === code);
    const landing = own.find(({ message }) => workLandedBy(message) === commit);
    return (landing ?? (own[0] && isForgottenLanding(own[0], known) ? own[0] : undefined))?.commit;
  };
  const byHand = async (work: Work): Promise<string | undefined> => {
    const search = `${work.commit} ${latestByUser}`;
    if (!latestByUser || alreadySearched.has(search)) return undefined;
    const found = await mergedByHand(root, work, tip);
    if (!found) return void alreadySearched.add(search);
    for (const { commit, message } of await readLog(root, [work.commit, `^${fork ?? found}`]))
      for (const included of [commit, workIncludedBy(message) ?? commit]) broughtAlong.set(included, found);
    return found;
  };
  for (const work of works.toReversed()) {
    const found = present.has(work.commit)
      ? (byT2a(work) ?? (await byHand(work)))
      : await mentionPoint(root, work, tip);
    const landed = found ?? broughtAlong.get(work.commit);
    if (landed) landings.set(work.id, landed);
  }
  return landings;
}

/** As `findLandings`, and tells the board. */
export async function recogniseLanded(
  { repository, ask }: GitAndBoard,
  works: readonly Work[],
  target: TargetTip,
  { keep = false, alreadySearched = new Set<string>() } = {},
): Promise<Map<number, string>> {
  const landings = await findLandings(repository.root, works, target.tip, alreadySearched);
  for (const { id, commit } of works) {
    const landed = landings.get(id);
    if (landed) await ask('recordLanding', { id, commit, landed, into: target.name, keep });
  }
  return landings;
}
