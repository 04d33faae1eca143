/** A job's dealings with its worktree, and whose fault it is when they go wrong. */
import {
  type Ask,
  asT2aError,
  type Collected,
  canMakeWorktree,
  causeOf,
  collectWork,
  commitAt,
  isT2aError,
  type LandOptions,
  prepareWorktree,
  type Repository,
  type RunLine,
  Scratch,
  type Start,
  setUpOnce,
  T2aError,
  type Taken,
  treeOf,
  trialFolders,
  type Worktree,
} from '../../index.ts';
import type { RunContext } from '../context.ts';
import * as say from '../../../commands/run/wording.ts';

type Git = NonNullable<RunContext['git']>;

/** A fault that stops one task alone. Any other error would meet the next task too, and stops the run. */
export class TaskFault extends Error {
  override readonly cause: T2aError;

  constructor(cause: T2aError) {
    super(cause.message);
    this.cause = cause;
  }
}

/** A fault is one task's if another task could still be given a worktree. The board's own troubles never are. */
async function blame(error: unknown, repository: Repository, tip: string, taskId: number): Promise<never> {
  const cause = asT2aError(error);
  const isBoards = isT2aError(error, 'BUSY') || isT2aError(error, 'REMOTE') || isT2aError(error, 'STORAGE');
  throw !isBoards && (await canMakeWorktree(repository, tip, taskId)) ? new TaskFault(cause) : cause;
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
  const worktree = await prepareWorktree({ repository, ask }, brief, start, target).catch((error: unknown) =>
    blame(error, repository, target.tip, brief.id),
  );
  return { ...worktree, target: target.name };
}

export function collectFrom(worktree: Worktree): Promise<Collected> {
  const { repository, tip, task } = worktree;
  return collectWork(worktree).catch((error: unknown) => blame(error, repository, tip, task.id));
}

/** Runs `--setup`, unless it has succeeded here. A conflict may well break it, so then the agent starts without. */
export async function setUpWorktree(worktree: Worktree, line: string, runLine: RunLine): Promise<void> {
  const result = await setUpOnce(worktree, () => runLine(line, worktree.cwd));
  if (!result || result.passed || worktree.conflict) return;
  const error = new T2aError('RUN_FAILED', say.setupFailed(causeOf(result.output) || line));
  throw worktree.startTree === (await treeOf(worktree.top, worktree.tip)) ? error : new TaskFault(error);
}

/** Whether the check also fails on what the task started from. It only explains a failure, so trouble here means no. */
export async function failsAtStart(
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
