/** Gives the task its clone, and tells the board where the run's work and output will be. */

import { asT2aError, isT2aError, messageOf, systemCode, T2aError } from '../../base/errors.ts';
import type { Evidence } from '../../board/runs/rows.ts';
import type { Start } from '../../board/runs/start.ts';
import { commitAt } from '../../git/commits.ts';
import { diskFull } from '../../git/wording.ts';
import type { RunnerContext } from '../context.ts';
import { workLandedBy } from '../landing/messages.ts';
import type { TargetTip } from '../landing/recognise.ts';
import { isForgottenLanding, latestLandingOf } from '../landing/recognise.ts';
import { maskFileOf, shareFingerprints, withMaskedTitle } from '../masking.ts';
import type { RunLine } from '../shell-line.ts';
import { tearDownWith } from '../shell-line.ts';
import { TaskFault } from '../task-fault.ts';
import * as say from '../wording.ts';
import type { TearDown } from '../worktrees/folders.ts';
import { cwdOf, variablesOf } from '../worktrees/folders.ts';
import { prepareWorktree } from '../worktrees/prepare.ts';
import { secretsWithinReach } from '../worktrees/reachable-secrets.ts';
import type { Repository } from '../worktrees/repository.ts';
import { Scratch } from '../worktrees/scratch.ts';
import type { RunInProgress, RunStep } from './step.ts';

/** Whether a new task could be given a clone at `tip`. It finds out by making one, and removing it again. */
async function canMakeClone(repository: Repository, tip: string, runLine: RunLine): Promise<boolean> {
  const scratch = new Scratch({ repository, setup: '', runLine, tearDown: async () => {} });
  return scratch
    .checkOut(tip, 'probe')
    .finally(() => scratch.remove())
    .then(
      () => true,
      () => false,
    );
}

/**
 * Throws the error as a `TaskFault` if another task could still be given a clone, and otherwise as it is, which stops
 * the runner. An error of the board or a full disk is never one task's fault.
 */
export async function throwAsFault(
  error: unknown,
  repository: Repository,
  tip: string,
  runLine: RunLine,
): Promise<never> {
  if (error instanceof TaskFault) throw error;
  if (/^(ENOSPC|EDQUOT)$/.test(systemCode(error)))
    throw new T2aError('STORAGE', diskFull(repository.stateFolder, messageOf(error)));
  const isGeneral = isT2aError(error, 'BUSY') || isT2aError(error, 'REMOTE') || isT2aError(error, 'STORAGE');
  throw !isGeneral && (await canMakeClone(repository, tip, runLine)) ? new TaskFault(asT2aError(error)) : error;
}

export function tearDownFor(run: RunInProgress): TearDown {
  return tearDownWith(run.context.settings.teardown, run.processes, (cause) => run.warn(say.teardownFailed(cause)));
}

/** The tip of this runner's target, which is used even for a task that first ran with another target. */
async function targetTipOf({ repository, target }: NonNullable<RunnerContext['git']>): Promise<TargetTip> {
  if (!target) return { name: '', tip: (await commitAt(repository.root, 'HEAD')) ?? 'HEAD' };
  const position = await target.position();
  return { name: target.name, tip: 'tip' in position ? position.tip : await target.localTip() };
}

/** Records a landing of this task that the board has forgotten, if the target has one. */
async function recordForgottenLanding(
  { ask, ref, taken, findings }: RunInProgress,
  root: string,
  start: Start,
  target: TargetTip,
): Promise<boolean> {
  const landing = await latestLandingOf(root, taken.brief, target.tip);
  const commit = landing && isForgottenLanding(landing, start.known) ? workLandedBy(landing.message) : undefined;
  if (!landing || !commit) return false;
  await ask('record', {
    ...ref,
    evidence: { repository: root, branch: start.branch, target: target.name, work_commit: commit },
  });
  await ask('recordLanding', { id: ref.id, commit, landed: landing.commit, into: target.name, keep: false });
  findings.alreadyLanded = landing.commit;
  return true;
}

async function openWorktree(
  run: RunInProgress,
  git: NonNullable<RunnerContext['git']>,
  start: Start,
): Promise<Partial<Evidence>> {
  const { context, ask, taken } = run;
  const { repository } = git;
  const target = await targetTipOf(git);
  if (await recordForgottenLanding(run, repository.root, start, target)) return {};
  const board = { ...context.client.childEnv, T2A_PROJECT: taken.brief.project_name };
  const preparation = {
    repository,
    ask,
    task: withMaskedTitle(taken.brief, context.mask),
    start,
    target,
    claim: taken.claim,
    board,
    tearDown: tearDownFor(run),
  };
  const worktree = await prepareWorktree(preparation).catch((error: unknown) =>
    throwAsFault(error, repository, target.tip, run.runLine),
  );
  run.worktree = worktree;
  run.cwd = cwdOf(worktree);
  run.processes.env = { ...run.processes.env, ...variablesOf(worktree) };
  const { branch, base, top: folder, conflict } = worktree;
  return {
    repository: repository.root,
    branch,
    base,
    folder,
    target: target.name,
    conflicted: Number(conflict !== undefined),
  };
}

export const prepare: RunStep<'prepare'> = {
  name: 'prepare',
  async run(run) {
    const { context, ask, ref, capture, taken } = run;
    const place = context.git && taken.start ? await openWorktree(run, context.git, taken.start) : {};
    // A runner may have been waiting for days, while the user added keys.
    context.mask.learn(secretsWithinReach(context.git?.repository.root ?? context.cwd, run.worktree, context.env));
    capture.open(context.language);
    run.afterwards.push(shareFingerprints(context.mask, maskFileOf(capture)));
    for (const warning of run.worktree?.warnings ?? []) run.warn(warning);
    await ask('record', { ...ref, evidence: { output_path: capture.path, ...place } });
  },
};
