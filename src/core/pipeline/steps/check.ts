/** Runs `--check` on the agent's work. A failure counts only if the check fails again when it runs alone. */

import type { Phrase } from '../../base/text/phrase.ts';
import { plainLine } from '../../base/text/plain.ts';
import { limitForCheck, noteCheckTime, reportFlake } from '../checks/memory.ts';
import { waitToCheck } from '../checks/turns.ts';
import type { Unlock } from '../locks.ts';
import { causeOf } from '../output/cause.ts';
import type { LineResult } from '../shell-line.ts';
import { lineRunner } from '../shell-line.ts';
import type { FailureText } from '../verdict.ts';
import * as say from '../wording.ts';
import type { Worktree } from '../worktrees/prepare.ts';
import { hasUnsavedWork } from '../worktrees/save.ts';
import { Scratch } from '../worktrees/scratch.ts';
import { commitWork } from './collect.ts';
import { tearDownFor } from './prepare.ts';
import { bringSetupUpToDate } from './setup.ts';
import type { RunInProgress, RunStep } from './step.ts';

type Checked = LineResult & { limitMs: number };

async function runCheck(run: RunInProgress, line: string): Promise<Checked> {
  const { settings, git } = run.context;
  const usualMs = git ? limitForCheck(git.repository, line, settings.timeoutMs) : settings.timeoutMs;
  // Earlier passes may all have come from a cache, so each further attempt is allowed four times as long.
  const limitMs = Math.min(usualMs * 4 ** run.taken.brief.attempts, settings.timeoutMs);
  const result = await run.runLine(line, run.cwd, { timeoutMs: limitMs });
  if (git && result.passed) noteCheckTime(git.repository, line, result.ms);
  run.evidence.check_ms = (run.evidence.check_ms ?? 0) + result.ms;
  return { ...result, limitMs };
}

/** Whether the check also fails on what the task started from. It only explains a failure, so trouble here means no. */
async function failsAtStart(
  run: RunInProgress,
  { repository, base, branch }: Worktree,
  line: string,
  timeoutMs: number,
): Promise<boolean> {
  const scratch = new Scratch({
    repository,
    setup: run.context.settings.setup,
    runLine: lineRunner(run.processes),
    tearDown: tearDownFor(run),
  });
  const fails = async (): Promise<boolean> =>
    !(await scratch.checkOut(base, run.context.git?.target?.name ?? branch)) &&
    !(await scratch.run(line, { timeoutMs })).passed;
  return fails()
    .finally(() => scratch.remove())
    .catch(() => false);
}

function failureOf(
  what: (how: Phrase, cause: string) => Phrase,
  { timedOut, how, output, limitMs }: Checked,
): FailureText {
  const cause = timedOut ? '' : causeOf(output);
  return {
    summary: what(timedOut ? say.timedOut(limitMs) : say.exited(how), cause),
    output: output === cause ? '' : output,
  };
}

/** Returns the failure, if there is one. */
async function judge(run: RunInProgress, line: string): Promise<FailureText | undefined> {
  const { worktree, context, processes } = run;
  const repository = context.git?.repository ?? context.sharedRepository;
  const takeTurn = async (how: 'beside others' | 'alone'): Promise<Unlock> =>
    repository ? waitToCheck(repository, how, processes.stop) : (): void => {};
  const endSharedTurn = await takeTurn('beside others');
  // The turn lasts until the task is in the queue, so that a lander which is waiting takes it into its batch.
  run.afterwards.unshift(endSharedTurn);
  const first = await runCheck(run, line);
  if (first.passed) return undefined;
  endSharedTurn();
  if (first.timedOut && first.limitMs === context.settings.timeoutMs) return failureOf(say.checkFailed, first);
  const endTurn = await takeTurn('alone');
  try {
    const second = await runCheck(run, line);
    if (second.passed) {
      const cause = first.timedOut ? say.timedOut(first.limitMs)[context.language] : causeOf(first.output) || line;
      return void (await reportFlake(
        { ask: run.ask, emit: context.emit },
        { task_id: run.ref.id, cause: plainLine(cause, 200), lost_ms: first.ms },
      ));
    }
    const failedBefore = worktree && !second.timedOut && (await failsAtStart(run, worktree, line, second.limitMs));
    return failureOf(failedBefore ? say.checkFailedBefore : say.checkFailed, second);
  } finally {
    endTurn();
  }
}

export const check: RunStep<'check'> = {
  name: 'check',
  async run(run) {
    const { worktree, findings } = run;
    const { check: line, timeoutMs } = run.context.settings;
    if (line === undefined) return;
    // The agent may have changed the dependencies, or resolved a conflict that had broken the setup.
    const brokenSetup = worktree && (await bringSetupUpToDate(run, worktree));
    const failure = brokenSetup
      ? failureOf(say.setupFailedOnWork(brokenSetup.line), { ...brokenSetup, limitMs: timeoutMs })
      : await judge(run, line);
    findings.check = failure ? { passed: false, failure } : { passed: true };
    // A check may format or generate files. They are committed, but do not count as the agent's change.
    if (!worktree || !findings.work || !(await hasUnsavedWork(worktree.repository.root, worktree))) return;
    const work = await commitWork(run, worktree, false);
    if (work) findings.work = { ...findings.work, unfit: work.unfit, leftOut: work.leftOut };
  },
};
