/** A task's changes. They come from git where it has them, and otherwise from the copy that the run stored. */

import type { Attempt, Submission } from '../../board/review/submission.ts';
import type { Run } from '../../board/runs/rows.ts';
import type { Session } from '../../board/session.ts';
import { peek } from '../../board/transaction.ts';
import type { Folder } from '../worktrees/folders.ts';
import { checkouts, folderAt } from '../worktrees/folders.ts';
import { checkRepository, commitAt, replayChange } from '../worktrees/repository.ts';
import { type Patch, parsePatch } from './parse.ts';
import { branchDiff, isObjectId, patchBetween, patchToFiles } from './patches.ts';

export interface Changes extends Patch {
  /** `files` takes in what is not committed yet. `none` means that the task has no branch. */
  source: 'commit' | 'files' | 'stored' | 'none';
  /** Whether it has only what changed since the attempt that was sent back. */
  since: boolean;
  /** The branch has moved since the work was handed in, and approving does not take that along. */
  branchMoved: boolean;
}

/** In characters: about 200,000 lines. */
const MOST_PATCH = 8 * 2 ** 20;

/** Git may be missing here, or the repository moved. */
const unlessItFails = <T>(work: Promise<T>): Promise<T | undefined> => work.catch(() => undefined);

/** The patch of a run's branch as it stands. */
export async function diffOfRun(run: Run, most: number): Promise<string> {
  const isLive = run.repository && !run.landed_commit;
  return (isLive ? await unlessItFails(branchDiff(run.repository, run, most)) : undefined) ?? run.diff;
}

/**
 * The files of the earlier attempt, had it started where the later one did. A diff from here leaves out what the
 * target gained in between. Where the two conflict the files hold markers, so the diff shows how that was resolved.
 */
async function earlierOnSameBase(earlier: Attempt, { repository, base }: Attempt): Promise<string | undefined> {
  const work = earlier.work_commit === '' ? earlier.base : (earlier.work_commit ?? '');
  if (![work, earlier.base, base].every(isObjectId)) return undefined;
  if (earlier.base === base) return commitAt(repository, work);
  return (await replayChange(await checkRepository(repository), earlier.base, work, base)).tree;
}

async function askGitFor(submission: Submission, attempt: Attempt, wantsSince: boolean): Promise<Changes | undefined> {
  const { commit, sentBack } = submission;
  const { repository, branch, work_commit } = attempt;
  const earlier = wantsSince && sentBack ? await unlessItFails(earlierOnSameBase(sentBack, attempt)) : undefined;
  const from = earlier ?? attempt.base;
  const tip = await commitAt(repository, `refs/heads/${branch}`);
  const to = commit ?? (attempt.landed_commit ? undefined : tip) ?? work_commit ?? '';
  // A runner that was killed has left its command's work uncommitted too.
  const folder = attempt.ended_at === null ? await worktreeOf(attempt) : undefined;
  const text = await (folder ? patchToFiles(folder, from, MOST_PATCH) : patchBetween(repository, from, to, MOST_PATCH));
  if (text === undefined) return undefined;
  return {
    ...parsePatch(text),
    source: folder ? 'files' : 'commit',
    since: earlier !== undefined,
    branchMoved: commit !== null && isObjectId(commit) && tip !== undefined && tip !== commit,
  };
}

/** With `since`, only what changed after the attempt that was sent back, provided that git still has that attempt. */
export async function readChanges(session: Session, submission: Submission, since: boolean): Promise<Changes> {
  const { attempt } = submission;
  const whole = { since: false, branchMoved: false };
  if (!attempt) return { ...parsePatch(''), ...whole, source: 'none' };
  const found = attempt.repository ? await unlessItFails(askGitFor(submission, attempt, since)) : undefined;
  if (found) return found;
  const stored = peek(session, ({ db }) => db.value<string>('SELECT diff FROM runs WHERE id = ?', attempt.id));
  return { ...parsePatch(stored ?? ''), ...whole, source: 'stored' };
}

/** The folder in which an attempt's branch is checked out, unless it is gone or on another machine. */
export async function worktreeOf({ repository, branch }: Attempt): Promise<Folder | undefined> {
  const all = repository ? await checkouts(repository).catch(() => []) : [];
  const checkout = all.find((each) => each.branch === branch);
  return checkout && folderAt(checkout.top);
}
