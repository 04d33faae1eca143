/** Commits what the agent left in its worktree, whether it succeeded or not. */

import { ownsBranch } from '../keep-alive.ts';
import type { WorkFindings } from '../verdict.ts';
import { collectWork } from '../worktrees/collect.ts';
import type { Worktree } from '../worktrees/prepare.ts';
import { blame } from './prepare.ts';
import type { RunInProgress, RunStep } from './step.ts';

/** Does nothing if another run has taken the task meanwhile. */
export async function commitWork(run: RunInProgress, worktree: Worktree): Promise<WorkFindings | undefined> {
  const { repository, tip, task } = worktree;
  if (!(await ownsBranch(run.ask, run.ref))) return undefined;
  const work = await collectWork(worktree).catch((error: unknown) => blame(error, repository, tip, task.id));
  Object.assign(run.evidence, { diff: work.diff, work_commit: work.commit });
  if (work.trouble) run.capture.note(`\n${work.trouble[run.context.language]}\n`);
  return { changed: work.changed, unfit: work.trouble, leftOut: work.flagged };
}

export const collect: RunStep<'collect'> = {
  name: 'collect',
  runsAnyway: ({ findings }) => findings.agent !== undefined,
  async run(run) {
    const { worktree, findings } = run;
    if (!worktree) return;
    // A merge is concluded only for an agent that had the time to resolve it.
    const hadTime = !findings.stopped && !findings.agent?.failure;
    const work = await commitWork(run, hadTime ? worktree : { ...worktree, merging: undefined });
    if (work) findings.work = work;
    findings.moreConflicts = worktree.conflict?.more ?? false;
  },
};
