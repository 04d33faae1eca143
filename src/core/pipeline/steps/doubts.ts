/** Looks at finished work for signs that its passing check does not mean much. */

import { messageOf } from '../../base/errors.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import type { Patch } from '../../git/merge.ts';
import { limitForCheck } from '../checks/memory.ts';
import { readChangedFiles } from '../doubts/changes.ts';
import { doubtsAbout } from '../doubts/index.ts';
import { commitWithOldTests } from '../doubts/old-tests.ts';
import * as say from '../doubts/wording.ts';
import { causeOf } from '../output/cause.ts';
import { secretsWithinReach } from '../worktrees/reachable-secrets.ts';
import type { Repository } from '../worktrees/repository.ts';
import { checkInTurns, scratchFor } from './check.ts';
import { throwAsFault } from './prepare.ts';
import type { RunInProgress, RunStep } from './step.ts';

/** Runs the check on `commit` in a scratch clone, so that a kill at any moment leaves the task's own folder as it is. */
async function whyOldTestsFail(
  run: RunInProgress,
  repository: Repository,
  commit: string,
  line: string,
): Promise<Phrase | undefined> {
  const scratch = scratchFor(run, repository);
  const timeoutMs = limitForCheck(repository, line, run.context.settings.timeoutMs);
  // No other check should have to wait for this clone's setup.
  run.endCheckTurn?.();
  try {
    const brokenSetup = await scratch.checkOut(
      commit,
      run.context.git?.target?.name ?? run.worktree?.branch ?? 'old-tests',
    );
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

/** `root` is the repository that holds the patch's commits. */
async function findDoubts(
  run: RunInProgress,
  repository: Repository,
  root: string,
  { base, commit }: Patch,
): Promise<void> {
  const { settings, language, env } = run.context;
  const { worktree } = run;
  const { subfolder } = repository;
  const { check } = settings;
  const changes = await readChangedFiles(root, { base, commit });
  const secrets = secretsWithinReach(repository.root, worktree, env);
  const work = {
    root,
    base,
    commit,
    check,
    subfolder,
    secrets,
    beforeConflict: worktree?.notes.beforeConflict,
    language,
  };
  run.findings.doubts.push(...(await doubtsAbout(work, changes)));
  if (check === undefined) return;
  const old = await commitWithOldTests({ ...repository, root }, commit, changes);
  const why = old && (await whyOldTestsFail(run, repository, old.commit, check));
  if (why) run.findings.doubts.push({ kind: 'old_tests_fail', message: why[language], files: old.files });
}

export const doubts: RunStep<'doubts'> = {
  name: 'doubts',
  async run(run) {
    const { worktree, inCheckout, findings } = run;
    if (inCheckout?.patch) {
      await findDoubts(run, inCheckout.repository, inCheckout.top, inCheckout.patch);
      // Doubted changes are remembered, because they are still in the checkout after a rejection.
      if (findings.doubts.length === 0) inCheckout.forget();
    }
    const { base, work_commit } = run.evidence;
    if (!worktree || !base || !work_commit) return;
    await findDoubts(run, worktree.repository, worktree.repository.root, { base, commit: work_commit }).catch(
      (error: unknown) => {
        run.processes.stop.throwIfAborted();
        return throwAsFault(error, worktree.repository, worktree.tip, run.runLine);
      },
    );
  },
};
