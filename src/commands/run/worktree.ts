/** A job's dealings with its worktree, and whose fault it is when they go wrong. */
import {
  type Ask,
  asT2aError,
  causeOf,
  commitAt,
  prepareWorktree,
  type RunLine,
  type Start,
  setUpOnce,
  T2aError,
  type Taken,
  treeOf,
  type Worktree,
} from '../../core/index.ts';
import type { RunContext } from './context.ts';
import * as say from './wording.ts';

type Git = NonNullable<RunContext['git']>;

/** A fault that stops one task alone. Any other error would meet the next task too, and stops the run. */
export class TaskFault extends Error {
  override readonly cause: T2aError;

  constructor(cause: T2aError) {
    super(cause.message);
    this.cause = cause;
  }
}

/** The board's own troubles are never one task's. */
export function blameTask(error: unknown): never {
  const cause = asT2aError(error);
  throw ['BUSY', 'REMOTE', 'STORAGE'].includes(cause.code) ? cause : new TaskFault(cause);
}

/** A retry keeps the target of its earlier attempt, unless `--into` names one. */
async function targetFor(
  { repository, target }: Git,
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

export async function openWorktree(
  git: Git,
  ask: Ask,
  { brief }: Taken,
  start: Start,
  into: string | undefined,
): Promise<Worktree & { target: string }> {
  const { repository } = git;
  const target = await targetFor(git, start, into);
  const hasOwnHistory = start.pending.length > 0 || (await commitAt(repository.root, `refs/heads/${start.branch}`));
  const preparing = prepareWorktree({ repository, ask }, brief, start, target);
  return { ...(await (hasOwnHistory ? preparing.catch(blameTask) : preparing)), target: target.name };
}

/** Runs `--setup`. A conflict may well break it, so then the agent starts without. */
export async function setUpWorktree(worktree: Worktree, line: string, runLine: RunLine): Promise<void> {
  const result = await setUpOnce(worktree, () => runLine(line, worktree.cwd));
  if (!result || result.passed || worktree.conflict) return;
  const error = new T2aError('RUN_FAILED', say.setupFailed(causeOf(result.output) || line));
  throw worktree.startTree === (await treeOf(worktree.top, worktree.tip)) ? error : new TaskFault(error);
}
