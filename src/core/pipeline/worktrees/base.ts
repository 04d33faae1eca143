/** What a task starts from: the target, with the accepted work of its prerequisites that the target does not have yet. */

import type { LandedWork } from '../../board/queue/queue.ts';
import type { Start } from '../../board/runs/start.ts';
import { commitsLacking, commitsPresent, commitTree } from '../../git/commits.ts';
import { applyPatch } from '../../git/merge.ts';
import { prerequisiteMessage } from '../landing/messages.ts';
import type { TargetTip } from '../landing/recognise.ts';
import { latestLandingOf, recogniseLanded } from '../landing/recognise.ts';
import type { GitAndBoard, Repository } from './repository.ts';

export interface Base {
  commit: string;
  /** The files in which a prerequisite's work conflicts with the rest. The commit holds their markers. */
  conflicts: string[];
  /** The codes of those prerequisites. */
  conflicting: string[];
  /** The ids of the prerequisites whose work is not in this repository. */
  missing: number[];
}

/** Those of the landed prerequisites that went to another branch, and that this one has not received since. */
export async function landedElsewhere(
  { root }: Repository,
  landed: readonly LandedWork[],
  target: TargetTip,
): Promise<LandedWork[]> {
  // Work that landed on this same target is left out: if the target lacks it now, the user removed it on purpose.
  const elsewhere = landed.filter((work) => work.target !== target.name);
  const lacking = await commitsLacking(
    root,
    target.tip,
    elsewhere.map(({ landed_commit }) => landed_commit),
  );
  const absent: LandedWork[] = [];
  for (const work of elsewhere)
    if (lacking.has(work.landed_commit) && !(await latestLandingOf(root, work, target.tip))) absent.push(work);
  return absent;
}

export async function baseFor(place: GitAndBoard, { pending, landed }: Start, target: TargetTip): Promise<Base> {
  const { repository } = place;
  const recognised = await recogniseLanded(place, pending, target);
  const wanted = [
    ...(await landedElsewhere(repository, landed, target)),
    ...pending.filter(({ id }) => !recognised.has(id)),
  ];
  const present = await commitsPresent(
    repository.root,
    wanted.flatMap(({ base, commit }) => [base, commit]),
  );
  const base: Base = { commit: target.tip, conflicts: [], conflicting: [], missing: [] };
  for (const work of wanted) {
    if (!present.has(work.commit) || !present.has(work.base)) {
      base.missing.push(work.id);
      continue;
    }
    const { tree, conflicts } = await applyPatch(repository, work, base.commit);
    base.commit = await commitTree(repository, tree, [base.commit], prerequisiteMessage(work));
    base.conflicts.push(...(conflicts ?? []));
    if (conflicts) base.conflicting.push(work.code);
  }
  return base;
}
