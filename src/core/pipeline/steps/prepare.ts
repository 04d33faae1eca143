/** Gives the task its worktree, and tells the board where the run's work and output will be. */

import { asT2aError, isT2aError } from '../../base/errors.ts';
import type { Evidence } from '../../board/runs/rows.ts';
import type { Start } from '../../board/runs/start.ts';
import type { RunnerContext } from '../context.ts';
import { prepareWorktree } from '../worktrees/prepare.ts';
import { canMakeWorktree } from '../worktrees/probe.ts';
import type { Repository } from '../worktrees/repository.ts';
import { commitAt } from '../worktrees/repository.ts';
import type { RunStep } from './step.ts';
import { TaskFault } from './step.ts';

/** A fault is one task's if another task could still be given a worktree. The board's own troubles never are. */
export async function blame(error: unknown, repository: Repository, tip: string, taskId: number): Promise<never> {
  const cause = asT2aError(error);
  const isBoards = isT2aError(error, 'BUSY') || isT2aError(error, 'REMOTE') || isT2aError(error, 'STORAGE');
  throw !isBoards && (await canMakeWorktree(repository, tip, taskId)) ? new TaskFault(cause) : cause;
}

/** A retry keeps the target of its earlier attempt, unless `--into` names one. */
async function targetFor(
  { repository, target }: NonNullable<RunnerContext['git']>,
  start: Start,
  into: string | undefined,
): Promise<{ name: string; tip: string }> {
  const keepsOwn = into === undefined && start.target !== '' && start.target !== target?.name;
  const own = keepsOwn ? await commitAt(repository.root, `refs/heads/${start.target}`) : undefined;
  if (own) return { name: start.target, tip: own };
  if (!target) return { name: '', tip: (await commitAt(repository.root, 'HEAD')) ?? 'HEAD' };
  const position = await target.position();
  return { name: target.name, tip: 'tip' in position ? position.tip : await target.localTip() };
}

export const prepare: RunStep<'prepare'> = {
  name: 'prepare',
  async run(run) {
    const { context, ask, ref, capture } = run;
    const { brief, start } = run.taken;
    let place: Partial<Evidence> = {};
    if (context.git && start) {
      const { repository } = context.git;
      const target = await targetFor(context.git, start, context.settings.into);
      const worktree = await prepareWorktree({ repository, ask }, brief, start, target).catch((error: unknown) =>
        blame(error, repository, target.tip, brief.id),
      );
      run.worktree = worktree;
      run.cwd = worktree.cwd;
      place = { repository: repository.root, branch: worktree.branch, base: worktree.base, target: target.name };
    }
    capture.open(context.language);
    for (const warning of run.worktree?.warnings ?? []) run.warn(warning);
    await ask('record', { ...ref, evidence: { output_path: capture.path, ...place } });
  },
};
