/** What the lander and its dry run both ask of a task: what holds it, and whom it conflicts with. */

import { idList } from '../../base/text/phrase.ts';
import { fileList } from '../../base/text/plain.ts';
import type { Hold } from '../../board/queue/hold.ts';
import type { Work, WorkAndBlockers } from '../../board/queue/queue.ts';
import type { GitAndBoard } from '../worktrees/ancestry.ts';
import { commitAt } from '../worktrees/repository.ts';
import { tasksThatChanged } from './messages.ts';
import type { LandingOutcome, Returned } from './result.ts';

export async function holdBeforeMerging(root: string, work: WorkAndBlockers): Promise<Hold | undefined> {
  if (!(await commitAt(root, work.commit))) return { reason: 'missing', detail: work.host };
  return work.blockers.length ? { reason: 'prerequisite', detail: idList(work.blockers) } : undefined;
}

export const heldOutcome = (id: number, { reason, detail, files = [], check }: Hold): LandingOutcome => ({
  event: 'held',
  id,
  reason,
  files,
  detail,
  ...(check !== undefined && { check }),
});

export async function conflictWith(
  { repository, ask }: GitAndBoard,
  work: Work,
  tip: string,
  files: string[],
): Promise<Omit<Returned, 'blocked'>> {
  const codes = await tasksThatChanged(repository.root, [tip, `^${work.commit}`], files);
  const others = await ask('summaries', { codes: [...new Set(codes)].filter((code) => code !== work.code) });
  return {
    id: work.id,
    reason: 'conflict',
    files,
    with: others.map(({ id }) => id),
    detail: fileList(files),
  };
}
