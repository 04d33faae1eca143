/** What the lander and its dry run both ask of the queue: which branch each task lands on, and what holds it. */

import { idList } from '../../base/text/phrase.ts';
import type { Hold } from '../../board/queue/hold.ts';
import type { Queue, Work, WorkAndBlockers } from '../../board/queue/queue.ts';
import { commitsPresent } from '../../git/commits.ts';
import { currentBranch } from '../../git/refs.ts';
import { landedElsewhere } from '../worktrees/base.ts';
import type { GitAndBoard, Repository } from '../worktrees/repository.ts';
import { tasksThatChanged } from './messages.ts';
import type { TargetTip } from './recognise.ts';
import type { LandingOutcome } from './result.ts';
import type { TargetChoice } from './target.ts';
import { Target } from './target.ts';

export interface Group {
  target: Target;
  works: Work[];
  /** Those of the works' commits and bases that this repository has. */
  present: Set<string>;
}

/** Refuses a wrong branch name before anything has changed. An empty queue still gives one group. */
export async function groupByTarget(repository: Repository, queue: Queue, choice: TargetChoice): Promise<Group[]> {
  const { root } = repository;
  const present = await commitsPresent(root, [...new Set(queue.work.flatMap(({ commit, base }) => [commit, base]))]);
  // Work from another repository may have started from a branch that this one lacks.
  const nameOf = ({ commit, target }: Work): string | undefined =>
    choice.into ?? ((present.has(commit) && target) || undefined);
  const needsCurrent =
    choice.into === undefined && (queue.work.length === 0 || queue.work.some((work) => !nameOf(work)));
  const current = needsCurrent ? await currentBranch(root) : undefined;
  const byName = new Map<string | undefined, Work[]>();
  for (const work of queue.work) {
    const name = nameOf(work) ?? current;
    byName.get(name)?.push(work) ?? byName.set(name, [work]);
  }
  if (byName.size === 0) byName.set(choice.into ?? current, []);
  const groups: Group[] = [];
  for (const [name, works] of byName) {
    const from = choice.into === undefined ? name : works[0]?.target;
    // With nothing to land, a new branch is not worth creating.
    const dryRun = choice.dryRun || works.length === 0;
    groups.push({ target: await Target.open(repository, { ...choice, from, dryRun }), works, present });
  }
  return groups;
}

/** Work that is meant for a pull request lands directly only under `--no-pr`, and never while its request is open. */
export function holdForRequest(
  work: WorkAndBlockers,
  { pr, direct }: { pr: boolean; direct: boolean },
): Hold | undefined {
  const isHeld = !pr && (work.openRequest || (work.destination === 'pr' && !direct));
  return isHeld ? { reason: 'pull_request', detail: work.openRequest ?? '' } : undefined;
}

/** `ahead` are the tasks that will land just before it. */
export async function holdBeforeMerging(
  repository: Repository,
  work: WorkAndBlockers,
  { present }: Group,
  target: TargetTip,
  ahead: readonly number[],
): Promise<Hold | undefined> {
  if (!present.has(work.commit) || !present.has(work.base)) return { reason: 'missing', detail: work.host };
  const elsewhere = (await landedElsewhere(repository, work.landedBelow, target)).map(({ id }) => id);
  const blockers = [...work.blockers.filter((id) => !ahead.includes(id)), ...elsewhere];
  return blockers.length ? { reason: 'prerequisite', detail: idList(blockers) } : undefined;
}

export const heldOutcome = (id: number, { reason, detail, files = [], check }: Hold): LandingOutcome => ({
  event: 'held',
  id,
  reason,
  files,
  detail,
  ...(check !== undefined && { check }),
});

/** The other tasks that have changed these files on the target since the work's base. */
export async function othersInFiles(
  { repository, ask }: GitAndBoard,
  work: Pick<Work, 'code' | 'base'>,
  tip: string,
  files: string[],
): Promise<number[]> {
  const codes = await tasksThatChanged(repository.root, [tip, `^${work.base}`], files);
  const others = await ask('summaries', { codes: [...new Set(codes)].filter((code) => code !== work.code) });
  return others.map(({ id }) => id);
}
