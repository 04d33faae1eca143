/** Removes the task's folder once its work is on the branch, and ends what the setup left running. */

import { ownsBranch } from '../keep-alive.ts';
import { startRemoving, updateNotes } from '../worktrees/folders.ts';
import type { Worktree } from '../worktrees/prepare.ts';
import { hasAnythingToLose } from '../worktrees/save.ts';
import { tearDownFor } from './prepare.ts';
import type { RunInProgress, RunStep } from './step.ts';

/** A task that will soon run again keeps its folder, and with it the dependencies that are installed there. */
function runsAgainSoon({ verdict, taken, context }: RunInProgress): boolean {
  return verdict.verb === 'release' || (verdict.verb === 'fail' && taken.brief.attempts + 1 < context.settings.max);
}

async function removeFolderIfSaved(run: RunInProgress, { repository, top, notes }: Worktree): Promise<boolean> {
  // Without findings the work was not saved, or the folder may be another run's by now.
  if (!run.findings.work || run.context.settings.keep || runsAgainSoon(run)) return false;
  // The folder's notes record edits to the user's checkout that no doubt has reported yet, and the next run needs them.
  if (notes.editedCheckout) return false;
  if ((await hasAnythingToLose(repository.root, top)) || !(await ownsBranch(run.ask, run.ref))) return false;
  const { deleted } = await startRemoving(top, tearDownFor(run));
  run.afterwards.push(() => deleted);
  return true;
}

export const tidy: RunStep<'tidy'> = {
  name: 'tidy',
  runsAnyway: () => true,
  async run(run) {
    const { worktree, services } = run;
    if (!worktree) return;
    if (run.verdict.doubts.some(({ kind }) => kind === 'outside')) updateNotes(worktree, { editedCheckout: undefined });
    // A folder that cannot be removed now is no reason to lose the verdict. It goes when the task has landed.
    const isGone = await removeFolderIfSaved(run, worktree).catch(() => false);
    const hadServices = (await services.endAll()) > 0;
    if (hadServices && !isGone) updateNotes(worktree, { setUpFor: undefined });
  },
};
