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
import type { Repository } from '../worktrees/repository.ts';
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

/** A scratch clone for this run. The output of commands that are run there is not added to the run's output. */
export const scratchFor = (run: RunInProgress, repository: Repository): Scratch =>
  new Scratch({
    repository,
    setup: run.context.settings.setup,
    runLine: lineRunner(run.processes),
    tearDown: tearDownFor(run),
  });

/** Whether the check also fails on what the task started from. It only explains a failure, so trouble here means no. */
async function failsAtStart(
  run: RunInProgress,
  { repository, base, branch }: Worktree,
  line: string,
  timeoutMs: number,
): Promise<boolean> {
  const scratch = scratchFor(run, repository);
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

/**
 * Tries a check beside the others and, if it fails, once more alone. Returns the failure that counts, if there is one.
 * `explain` is called after a second failure, while no other check is running.
 */
export async function checkInTurns(
  run: RunInProgress,
  attempt: () => Promise<Checked>,
  explain?: (failure: Checked) => Promise<void>,
): Promise<Checked | undefined> {
  const { context, processes } = run;
  const repository = context.git?.repository ?? context.sharedRepository;
  const takeTurn = async (how: 'beside others' | 'alone'): Promise<Unlock> =>
    repository ? waitToCheck(repository, how, processes.stop) : (): void => {};
  // Waiting for a turn while holding one would deadlock with a check that is waiting to run alone.
  run.endCheckTurn?.();
  run.endCheckTurn = await takeTurn('beside others');
  // The turn lasts until the task is in the queue, so that a lander which is waiting takes it into its batch.
  run.afterwards.unshift(run.endCheckTurn);
  const first = await attempt();
  if (first.passed) return undefined;
  run.endCheckTurn();
  if (first.timedOut && first.limitMs === context.settings.timeoutMs) return first;
  const endTurn = await takeTurn('alone');
  try {
    const second = await attempt();
    if (second.passed) {
      const cause = first.timedOut
        ? say.timedOut(first.limitMs)[context.language]
        : causeOf(first.output) || first.line;
      return void (await reportFlake(
        { ask: run.ask, emit: context.emit },
        { task_id: run.ref.id, cause: plainLine(cause, 200), lost_ms: first.ms },
      ));
    }
    await explain?.(second);
    return second;
  } finally {
    endTurn();
  }
}

/** Returns the failure, if there is one. */
async function judge(run: RunInProgress, line: string): Promise<FailureText | undefined> {
  const { worktree } = run;
  let what = say.checkFailed;
  const failure = await checkInTurns(
    run,
    () => runCheck(run, line),
    async ({ timedOut, limitMs }) => {
      if (worktree && !timedOut && (await failsAtStart(run, worktree, line, limitMs))) what = say.checkFailedBefore;
    },
  );
  return failure && failureOf(what, failure);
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
