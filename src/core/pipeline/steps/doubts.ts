/** Looks at finished work for signs that its passing check does not mean much. */

import { messageOf } from '../../base/errors.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import { limitForCheck } from '../checks/memory.ts';
import { readChanges } from '../doubts/changes.ts';
import { doubtsAbout } from '../doubts/index.ts';
import { commitWithOldTests } from '../doubts/old-tests.ts';
import * as say from '../doubts/wording.ts';
import { causeOf } from '../output/cause.ts';
import { secretsWithinReach } from '../worktrees/env-files.ts';
import type { Worktree } from '../worktrees/prepare.ts';
import { checkInTurns, scratchFor } from './check.ts';
import { blame } from './prepare.ts';
import type { RunInProgress, RunStep } from './step.ts';

/** Runs the check on `commit` in a scratch clone, so that a kill at any moment leaves the task's own folder as it is. */
async function whyOldTestsFail(
  run: RunInProgress,
  { repository, branch }: Worktree,
  commit: string,
  line: string,
): Promise<Phrase | undefined> {
  const scratch = scratchFor(run, repository);
  const timeoutMs = limitForCheck(repository, line, run.context.settings.timeoutMs);
  // No other check should have to wait for this clone's setup.
  run.endCheckTurn?.();
  try {
    const brokenSetup = await scratch.checkOut(commit, run.context.git?.target?.name ?? branch);
    if (brokenSetup) return say.oldTestsNotRun(causeOf(brokenSetup.output));
    const failure = await checkInTurns(run, async () => ({
      ...(await scratch.run(line, { timeoutMs })),
      limitMs: timeoutMs,
    }));
    return failure && say.oldTestsFail(failure.timedOut ? '' : causeOf(failure.output));
  } catch (error) {
    run.processes.stop.throwIfAborted();
    return say.oldTestsNotRun(messageOf(error));
  } finally {
    await scratch.remove();
  }
}

async function findDoubts(run: RunInProgress, worktree: Worktree, base: string, commit: string): Promise<void> {
  const { settings, language, env } = run.context;
  const { repository, notes } = worktree;
  const { root, subfolder } = repository;
  const { check } = settings;
  const changes = await readChanges(root, { base, commit });
  const secrets = secretsWithinReach(root, worktree, env);
  const work = { root, base, commit, check, subfolder, secrets, beforeConflict: notes.beforeConflict, language };
  run.findings.doubts.push(...(await doubtsAbout(work, changes)));
  if (check === undefined) return;
  const old = await commitWithOldTests(repository, commit, changes);
  const why = old && (await whyOldTestsFail(run, worktree, old.commit, check));
  if (why) run.findings.doubts.push({ kind: 'old_tests_fail', message: why[language], files: old.files });
}

export const doubts: RunStep<'doubts'> = {
  name: 'doubts',
  async run(run) {
    const { worktree } = run;
    const { base, work_commit } = run.evidence;
    if (!worktree || !base || !work_commit) return;
    await findDoubts(run, worktree, base, work_commit).catch((error: unknown) => {
      run.processes.stop.throwIfAborted();
      return blame(error, worktree.repository, worktree.tip, run.runLine);
    });
  },
};
