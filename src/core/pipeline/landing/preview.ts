/** A dry run: the merges that landing would make, one on top of the other, with no check and no change. */
import type { TaskRef } from '../../base/model.ts';
import type { GitAndBoard } from '../worktrees/ancestry.ts';
import { commitAt } from '../worktrees/repository.ts';
import { landingCandidate } from './candidates.ts';
import { conflictWith, heldOutcome, holdBeforeMerging } from './obstacles.ts';
import { findLandings } from './recognise.ts';
import { type LandingOutcome, type LandResult, type OnOutcome, resultOf } from './result.ts';
import { groupByTarget } from './targets.ts';

export async function previewLanding(
  both: GitAndBoard,
  ids: TaskRef[],
  into: string | undefined,
  onOutcome?: OnOutcome,
): Promise<LandResult> {
  const { root } = both.repository;
  const queue = await both.ask('queue', { ids, withReview: true });
  const groups = await groupByTarget(both, queue, { into, push: false, dryRun: true });
  const outcomes: LandingOutcome[] = queue.landed.map((landed) => ({ event: 'landed', ...landed }));
  const wouldLand = new Set<number>();
  for (const { target, works } of groups) {
    const position = await target.position();
    const targetHold = 'reason' in position ? position : undefined;
    let tip = 'tip' in position ? position.tip : '';
    const already = await findLandings(root, targetHold ? [] : works, tip);
    for (const queued of works) {
      const { id } = queued;
      if (already.has(id)) wouldLand.add(id);
      if (!queue.asked.includes(id)) continue;
      const blockers = ((await both.ask('work', { id }))?.blockers ?? []).filter((blocker) => !wouldLand.has(blocker));
      const work = { ...queued, blockers, commit: (await commitAt(root, queued.commit)) ?? queued.commit };
      const hold = already.has(id) ? undefined : (targetHold ?? (await holdBeforeMerging(root, work)));
      // Merge commits stand in for squashes too, because the board has no record of these landings to pass over.
      const candidate = hold || already.has(id) ? undefined : await landingCandidate(both, work, tip, false);
      let outcome: LandingOutcome = { event: 'landed', id, commit: already.get(id) ?? null };
      if (hold) outcome = heldOutcome(id, hold);
      else if (candidate && 'conflicts' in candidate)
        outcome = { event: 'returned', ...(await conflictWith(both, work, tip, candidate.conflicts)), blocked: false };
      else wouldLand.add(id);
      if (candidate && 'commit' in candidate) tip = candidate.commit;
      outcomes.push(outcome);
      onOutcome?.(outcome, work, target.name);
    }
  }
  return resultOf(groups[0]?.target.name ?? '', outcomes);
}
