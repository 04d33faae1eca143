/** Which branch each task in the queue lands on. */

import type { Queue, Work } from '../../board/queue/queue.ts';
import type { GitAndBoard } from '../worktrees/ancestry.ts';
import { checkBelonging } from '../worktrees/belonging.ts';
import { commitAt, currentBranch } from '../worktrees/repository.ts';
import { Target, type TargetChoice } from './target.ts';

export interface Group {
  target: Target;
  works: Work[];
}

/** Refuses a wrong repository or branch name before anything has changed. An empty queue still gives one group. */
export async function groupByTarget(
  { repository, ask }: GitAndBoard,
  queue: Queue,
  choice: TargetChoice,
): Promise<Group[]> {
  const { root } = repository;
  await checkBelonging({ repository, ask }, { projectIds: queue.projectIds });
  const current = await currentBranch(root);
  const byName = new Map<string | undefined, Work[]>();
  for (const work of queue.work) {
    const known = byName.has(work.target) || (await commitAt(root, work.commit));
    // Work from another repository may have started from a branch that this one lacks.
    const name = choice.into ?? ((known && work.target) || current);
    byName.get(name)?.push(work) ?? byName.set(name, [work]);
  }
  if (byName.size === 0) byName.set(choice.into ?? current, []);
  const groups: Group[] = [];
  for (const [name, works] of byName) {
    const from = choice.into === undefined ? name : works[0]?.target;
    // With nothing to land, a new branch is not worth creating.
    groups.push({
      target: await Target.open(repository, { ...choice, from, dryRun: choice.dryRun || works.length === 0 }),
      works,
    });
  }
  return groups;
}
