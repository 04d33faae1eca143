/** A dry run: the commits that landing would make, one on top of the other, with no check and no change. */

import type { TaskRef } from '../../base/model.ts';
import { fileList } from '../../base/text/plain.ts';
import type { WorkAndBlockers } from '../../board/queue/queue.ts';
import { commitTree } from '../../git/commits.ts';
import { applyPatch } from '../../git/merge.ts';
import type { LandingEvent } from '../events.ts';
import { checkBelonging } from '../worktrees/belonging.ts';
import type { GitAndBoard } from '../worktrees/repository.ts';
import { landingMessage } from './messages.ts';
import { groupByTarget, heldOutcome, holdBeforeMerging, holdForRequest, othersInFiles } from './queue-reader.ts';
import { findLandings } from './recognise.ts';
import type { LandingOutcome, LandResult } from './result.ts';
import { resultOf } from './result.ts';
import type { TargetChoice } from './target.ts';

export async function previewLanding(
  place: GitAndBoard,
  ids: TaskRef[],
  { into, pr }: Pick<TargetChoice, 'into' | 'pr'>,
  emit?: (event: LandingEvent) => void,
): Promise<LandResult> {
  const { repository, ask } = place;
  const queue = await ask('queue', { ids, withReview: true, pr: pr ?? false });
  await checkBelonging(place, { projectIds: queue.projectIds });
  const groups = await groupByTarget(repository, queue, { into, pr, push: false, dryRun: true });
  const outcomes: LandingOutcome[] = queue.landed.map((landed) => ({ event: 'landed', ...landed }));
  const wouldLand: number[] = [];
  for (const group of groups) {
    const { target, works } = group;
    const position = await target.position();
    let tip = 'tip' in position ? position.tip : '';
    const already = await findLandings(repository.root, 'tip' in position ? works : [], tip);

    const outcomeFor = async (work: WorkAndBlockers): Promise<LandingOutcome> => {
      const { id } = work;
      if (already.has(id)) return { event: 'landed', id, commit: already.get(id) ?? null };
      const hold =
        'reason' in position
          ? position
          : (holdForRequest(work, { pr: pr === true, direct: pr === false }) ??
            (await holdBeforeMerging(repository, work, group, { name: target.name, tip }, wouldLand)));
      if (hold) return heldOutcome(id, hold);
      const { tree, conflicts: files } = await applyPatch(repository, work, tip);
      if (files) {
        const others = await othersInFiles(place, work, tip, files);
        return {
          event: 'returned',
          id,
          reason: 'conflict',
          files,
          with: others,
          detail: fileList(files),
          blocked: false,
        };
      }
      // Each request starts from the target, whatever the others hold.
      if (pr) return { event: 'proposed', id, url: work.openRequest ?? '', updated: work.openRequest !== null };
      tip = await commitTree(repository, tree, [tip], landingMessage(work));
      wouldLand.push(id);
      return { event: 'landed', id, commit: null };
    };
    wouldLand.push(...already.keys());
    for (const { id } of works.filter((one) => queue.asked.includes(one.id))) {
      const work = await ask('work', { id });
      if (!work) continue;
      const outcome = await outcomeFor(work);
      outcomes.push(outcome);
      emit?.({ ...outcome, title: work.title, into: target.name, inReview: work.status === 'review' });
    }
  }
  return resultOf(groups[0]?.target.name ?? '', outcomes);
}
