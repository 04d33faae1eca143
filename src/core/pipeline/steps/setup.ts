/** Makes the task's clone ready to work in, with `--setup` or else with the line that the project's files give. */

import { T2aError } from '../../base/errors.ts';
import { forgetSandboxStore } from '../agents/sandbox/caches.ts';
import { causeOf } from '../output/cause.ts';
import type { LineResult } from '../shell-line.ts';
import { TaskFault } from '../task-fault.ts';
import * as say from '../wording.ts';
import { updateNotes } from '../worktrees/folders.ts';
import type { Worktree } from '../worktrees/prepare.ts';
import { setupLineFor, setupStamp } from '../worktrees/setup-line.ts';
import { noteSetupStart, noteWhatSetupWrote } from '../worktrees/supplies.ts';
import type { RunInProgress, RunStep } from './step.ts';

/** Does nothing if the setup has succeeded here, and no file that says what to install has changed since. Returns a failure. */
export async function bringSetupUpToDate(run: RunInProgress, worktree: Worktree): Promise<LineResult | undefined> {
  const { context, evidence, cwd } = run;
  const { top, notes } = worktree;
  const line = await setupLineFor(context.settings.setup, top, cwd);
  if (line === undefined) return undefined;
  const setUpFor = await setupStamp(line, top);
  if (notes.setUpFor === setUpFor) return undefined;
  if (context.settings.setup === undefined) context.emit({ event: 'setup', line });
  forgetSandboxStore(top, cwd);
  await noteSetupStart(worktree, notes.handedOver?.commit ?? worktree.base);
  const result = await run.runLine(line, cwd, { tag: run.services }).finally(() => noteWhatSetupWrote(worktree));
  evidence.setup_ms = (evidence.setup_ms ?? 0) + result.ms;
  if (!result.passed) return result;
  updateNotes(worktree, { setUpFor });
  return undefined;
}

export const setup: RunStep<'setup'> = {
  name: 'setup',
  async run(run) {
    const { worktree } = run;
    const failed = worktree && (await bringSetupUpToDate(run, worktree));
    if (!failed) return;
    const cause = causeOf(failed.output);
    // If the task's own work or a conflict has broken the setup, then mending that is the agent's job.
    if (worktree.conflict || worktree.hasEarlierWork) {
      const warning = say.setupBrokenByWork(failed.line, cause);
      worktree.warnings.push(warning);
      return run.warn(warning);
    }
    const error = new T2aError('RUN_FAILED', say.setupFailed(failed.line, cause));
    throw worktree.base === worktree.tip ? error : new TaskFault(error);
  },
};
