/** Runs `--check` on the agent's work. */

import type { LandOptions } from '../landing/lander.ts';
import { Scratch } from '../landing/scratch.ts';
import { causeOf } from '../output/cause.ts';
import type { RunLine } from '../shell-line.ts';
import { lineRunner } from '../shell-line.ts';
import * as say from '../wording.ts';
import { trialFolders } from '../worktrees/folders.ts';
import type { Worktree } from '../worktrees/prepare.ts';
import { commitWork } from './collect.ts';
import { setup } from './setup.ts';
import type { RunStep } from './step.ts';

/** Whether the check also fails on what the task started from. It only explains a failure, so trouble here means no. */
async function failsAtStart(
  { repository, base, task }: Worktree,
  lines: LandOptions,
  runLine: RunLine,
): Promise<boolean> {
  const scratch = new Scratch(repository, lines, runLine, trialFolders(task.id).start);
  const failure = await scratch
    .check(base, task.id)
    .finally(() => scratch.remove())
    .catch(() => undefined);
  return failure !== undefined && failure.line === lines.check;
}

export const check: RunStep<'check'> = {
  name: 'check',
  async run(run) {
    const { worktree, findings } = run;
    const { settings } = run.context;
    if (settings.check === undefined) return;
    // If the conflict broke the setup, it can succeed now.
    if (worktree?.conflict) await setup.run(run);
    const checked = await run.runLine(settings.check, run.cwd);
    // A check may format or generate files. They are committed, but do not count as the agent's change.
    const work = worktree && (await commitWork(run, { ...worktree, merging: undefined }));
    if (work) findings.work = { ...work, changed: findings.work?.changed ?? work.changed };
    if (checked.passed) {
      findings.check = { passed: true };
      return;
    }
    const failedBefore =
      worktree && !checked.timedOut && (await failsAtStart(worktree, settings, lineRunner(run.processes)));
    const cause = checked.timedOut ? '' : causeOf(checked.output);
    const how = checked.timedOut ? say.timedOut(settings.timeoutMs) : say.exited(checked.how);
    const summary = (failedBefore ? say.checkFailedBefore : say.checkFailed)(how, cause);
    findings.check = { passed: false, failure: { summary, output: checked.output === cause ? '' : checked.output } };
  },
};
