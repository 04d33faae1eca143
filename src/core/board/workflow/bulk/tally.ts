/** What the faces say about a bulk change. */

import type { Task } from '../../../base/model.ts';
import { type Hint, joinHints } from '../../../base/text/hint.ts';
import type { Phrase } from '../../../base/text/phrase.ts';
import { madeReady } from '../../relations/subtasks/wording.ts';
import type { Session } from '../../session.ts';
import { archiveCaveat, finishCaveat, together } from '../caveats.ts';
import { wasOnlyRecorded } from '../outcomes.ts';
import type { Bulk } from './change.ts';
import * as say from './wording.ts';

export const MOST_CAVEATS = 3;

/** How many tasks changed, which needed no change, and which others changed with them. */
export function tallyOf({ outcomes, others, unblocked, dryRun, removes }: Bulk<unknown>): Phrase {
  if (outcomes.length === 0 && !dryRun) return say.NONE_SELECTED;
  const same = outcomes.filter(({ changed }) => !changed).map(({ task }) => task.id);
  return [
    say.changed(outcomes.length - same.length, { dryRun, removes }),
    ...(same.length > 0 ? [say.alreadySo(same)] : []),
    ...(others.length > 0 ? [say.alsoChanged(others, dryRun)] : []),
    ...(unblocked.length > 0 ? [madeReady(unblocked, dryRun)] : []),
  ].reduce(joinHints);
}

/** The first few of the warnings that the tasks would have got if they had been changed one at a time. */
export function bulkCaveat(session: Session, { outcomes, dryRun }: Bulk<Task>): Hint | undefined {
  if (dryRun) return undefined;
  const moved = outcomes
    .filter(({ task, result, changed }) => changed && (task.moved_at === task.updated_at || wasOnlyRecorded(result)))
    .map(({ result }) => result);
  const caveats: Hint[] = [];
  for (const task of moved) {
    const caveat = finishCaveat(task);
    if (caveat && caveats.push(caveat) === MOST_CAVEATS) break;
  }
  return caveats.reduce(together, archiveCaveat(session, moved));
}
