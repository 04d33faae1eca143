/** A task's changes. They come from git where it has them, and otherwise from the copy that the run stored. */

import path from 'node:path';
import { callersMask } from '../../board/callers-mask.ts';
import type { Attempt, Submission } from '../../board/review/submission.ts';
import type { Run } from '../../board/runs/rows.ts';
import type { Session } from '../../board/session.ts';
import { peek } from '../../board/transaction.ts';
import { checkOutBranch, updateSubmodules } from '../../git/clone.ts';
import { commitAt, readLog } from '../../git/commits.ts';
import { applyPatch } from '../../git/merge.ts';
import { isObjectId, patchBetween, patchToFiles } from '../../git/patches.ts';
import type { Environment } from '../../store/workspace/environment.ts';
import { cloneAround } from '../../store/workspace/state-folder.ts';
import { workLandedBy } from '../landing/messages.ts';
import { nameOf, readBranch } from '../worktrees/branch.ts';
import { isFolderOf, openFolder, readFolder, updateNotes } from '../worktrees/folders.ts';
import { isOldWorktree } from '../worktrees/older-releases.ts';
import { openRepository } from '../worktrees/repository.ts';
import { copyFromCheckout, includedFiles } from '../worktrees/supplies.ts';
import { type ParsedPatch, parsePatch } from './parse.ts';

export interface Changes extends ParsedPatch {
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

/** The folder of a task's run, unless it has been removed or is on another machine. */
export function folderOfRun({ folder, branch }: Pick<Run, 'folder' | 'branch'>): string | undefined {
  return folder && isFolderOf(branch, path.basename(folder)) && cloneAround(folder) ? folder : undefined;
}

/** A run's patch: as it landed, or as it was handed in, or as its files are now if the run has not ended. */
async function patchOfRun(
  run: Attempt,
  from: string,
  to: string | null,
  most: number,
): Promise<{ text: string | undefined; isLive: boolean }> {
  const { repository, branch, landed_commit } = run;
  // A runner that was killed has left its agent's work uncommitted too.
  const folder = run.ended_at === null ? folderOfRun(run) : undefined;
  if (folder) return { text: await patchToFiles(folder, from, most), isLive: true };
  const [landing] =
    landed_commit && isObjectId(landed_commit) && from === run.base
      ? await readLog(repository, ['--max-count=1', landed_commit])
      : [];
  if (landing && workLandedBy(landing.message))
    return { text: await patchBetween(repository, landing.parent, landing.commit, most), isLive: false };
  // A run of the first release, or one that was killed, has recorded no commit.
  const end =
    to ?? (run.ended_at === null || run.work_commit === null ? `refs/heads/${branch}` : run.work_commit || run.base);
  return { text: await patchBetween(repository, from, end, most), isLive: false };
}

/**
 * Masks the secrets that this process knows. The runner may have known others, so its masked lines are taken from the
 * stored copy, for as long as the two are the same patch.
 */
function withoutSecrets(patch: string, stored: string, root: string): string {
  const lines = patch.split('\n');
  for (const [at, line] of stored.split('\n').slice(0, lines.length).entries()) {
    if (line.includes('[masked:')) lines[at] = line;
    else if (line !== lines[at]) break;
  }
  const mask = callersMask(process.env, root)();
  return mask.text(lines.join('\n'));
}

/** The patch that lands, or would land, with its secrets masked. */
export async function diffOfRun(run: Run, most: number): Promise<string> {
  const text = run.repository ? (await unlessItFails(patchOfRun(run, run.base, null, most)))?.text : undefined;
  return text === undefined ? run.diff : withoutSecrets(text, run.diff, run.repository);
}

/**
 * The files of the earlier attempt, had it started where the later one did. A diff from here leaves out what the
 * target gained in between. Where the two conflict the files hold markers, so the diff shows how that was resolved.
 */
export async function earlierOnSameBase(earlier: Attempt, { repository, base }: Attempt): Promise<string | undefined> {
  const work = earlier.work_commit === '' ? earlier.base : (earlier.work_commit ?? '');
  if (![work, earlier.base, base].every(isObjectId)) return undefined;
  if (earlier.base === base) return commitAt(repository, work);
  return (await applyPatch(await openRepository(repository), { base: earlier.base, commit: work }, base)).tree;
}

async function askGitFor(
  submission: Submission,
  attempt: Attempt,
  wantsSince: boolean,
  stored: string,
): Promise<Changes | undefined> {
  const { commit, sentBack } = submission;
  const { repository, branch } = attempt;
  const earlier = wantsSince && sentBack ? await unlessItFails(earlierOnSameBase(sentBack, attempt)) : undefined;
  const from = earlier ?? attempt.base;
  const tip = await commitAt(repository, `refs/heads/${branch}`);
  const { text, isLive } = await patchOfRun(attempt, from, commit, MOST_PATCH);
  if (text === undefined) return undefined;
  return {
    ...parsePatch(withoutSecrets(text, stored, repository)),
    source: isLive ? 'files' : 'commit',
    since: earlier !== undefined,
    branchMoved: commit !== null && isObjectId(commit) && tip !== undefined && tip !== commit,
  };
}

/** With `since`, only what changed after the attempt that was sent back, provided that git still has that attempt. */
export async function readSubmittedChanges(session: Session, submission: Submission, since: boolean): Promise<Changes> {
  const { attempt } = submission;
  const whole = { since: false, branchMoved: false };
  if (!attempt) return { ...parsePatch(''), ...whole, source: 'none' };
  const stored = peek(session, ({ db }) => db.value<string>('SELECT diff FROM runs WHERE id = ?', attempt.id)) ?? '';
  const found = attempt.repository ? await unlessItFails(askGitFor(submission, attempt, since, stored)) : undefined;
  if (found) return found;
  return { ...parsePatch(stored), ...whole, source: 'stored' };
}

/**
 * A folder in which a person can try a task's work. If the task's folder has been removed, one is made from its branch,
 * and stays until the task runs again or lands. Undefined if the branch is not on this machine.
 */
export async function openWorktreeOf(
  attempt: Attempt,
  env: Environment,
  board: Record<string, string>,
): Promise<string | undefined> {
  const existing = folderOfRun(attempt);
  if (existing || !attempt.repository) return existing;
  const { branch } = attempt;
  const repository = await openRepository(attempt.repository, env);
  const found = await readBranch(repository.root, branch);
  if (!found || isOldWorktree(found.checkedOutIn, branch)) return found?.checkedOutIn;
  const name = isFolderOf(branch, path.basename(attempt.folder)) ? path.basename(attempt.folder) : nameOf(branch);
  // A folder that is there already may hold somebody's edits.
  const earlier = readFolder(path.join(repository.stateFolder, name));
  if (earlier) return earlier.top;
  const folder = await openFolder(repository, name, '', board);
  await checkOutBranch(folder.top, branch, found.commit);
  await updateSubmodules(folder.top);
  await copyFromCheckout(repository, folder, await includedFiles(repository));
  updateNotes(folder, { handedOver: { base: found.base ?? attempt.base, commit: found.commit } });
  return folder.top;
}
