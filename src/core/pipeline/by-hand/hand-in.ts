/** Brings what a person left in a task's folder to its branch and to the board, by the same rules as an agent's work. */

import { T2aError } from '../../base/errors.ts';
import type { Doubt } from '../../base/model.ts';
import { MINUTE_MS } from '../../base/model.ts';
import { pause } from '../../base/system/pause.ts';
import { callersMask } from '../../board/callers-mask.ts';
import { acceptsWork } from '../../board/runs/by-hand.ts';
import type { SavedFolder } from '../../board/runs/folder.ts';
import { retryWhileBusy, type Session } from '../../board/session.ts';
import { getTask } from '../../board/tasks/rows.ts';
import { peek, write } from '../../board/transaction.ts';
import { isUnderReview, type Verb } from '../../board/workflow/rules.ts';
import { amendSubmission, isStillRunning, lastWorkOn, recordHandWork } from '../../board/workflow/taking.ts';
import { patchBetween } from '../../git/patches.ts';
import { commandLanguage } from '../../store/workspace/environment.ts';
import { type Change, readChangedFiles } from '../doubts/changes.ts';
import { addedSecrets } from '../doubts/secret.ts';
import { waitForLock } from '../locks.ts';
import { withMaskedTitle } from '../masking.ts';
import { folderOfRun } from '../review/changes.ts';
import { MOST_STORED_DIFF } from '../steps/collect.ts';
import { TaskFault } from '../task-fault.ts';
import { type Folder, readFolder } from '../worktrees/folders.ts';
import { secretsWithinReach } from '../worktrees/reachable-secrets.ts';
import { openRepository, type Repository, repositoryLock } from '../worktrees/repository.ts';
import { hasUnsavedWork, type Saved, saveWork } from '../worktrees/save.ts';
import { flagged } from '../worktrees/wording.ts';
import * as say from './wording.ts';

const LOOK_AGAIN_MS = 100;
const LONGEST_STOP_MS = 2 * MINUTE_MS;

/** A runner ends its run only once the agent's processes are gone, and it touches the folder no more after that. */
export async function waitForRunner(session: Session, id: number, onWait?: () => void): Promise<void> {
  for (let waitedMs = 0; peek(session, (tx) => isStillRunning(tx, id)); waitedMs += LOOK_AGAIN_MS) {
    if (waitedMs === 0) onWait?.();
    if (waitedMs >= LONGEST_STOP_MS) throw new T2aError('BUSY', say.stillRunning(id));
    await pause(LOOK_AGAIN_MS);
  }
}

/** Keeps two of a person's commands from changing a folder at once. A fault of the folder becomes an ordinary error. */
export async function oneAtATime<Result>(repository: Repository, work: () => Promise<Result>): Promise<Result> {
  const unlock = await waitForLock(repositoryLock(repository, 'by-hand'), 'exclusive', new AbortController().signal);
  try {
    return await work();
  } catch (error) {
    throw error instanceof TaskFault ? error.cause : error;
  } finally {
    unlock();
  }
}

/**
 * Keeps an earlier doubt about a secret. The runner may have known a secret that the person's shell does not, and its
 * value is stored nowhere. The secret is certainly still there if the patch has every line that was added to one of the
 * doubted files.
 */
async function secretLeftIn(root: string, { notes }: Folder, changes: readonly Change[]): Promise<Doubt[]> {
  if (!notes.secretFound) return [];
  const { doubt, patch } = notes.secretFound;
  const isLeftIn = ({ file, before, after }: Change): boolean => {
    if (!after || !doubt.files.includes(file)) return false;
    const old = new Set(before?.text.split('\n'));
    const added = after.text.split('\n').filter((line) => !old.has(line));
    return changes.some((now) => added.every((line) => now.after?.text.includes(line.trim())));
  };
  return (await readChangedFiles(root, patch)).some(isLeftIn) ? [doubt] : [];
}

/** A person may change tests and the check as they see fit. Only what they can easily overlook is doubted. */
async function doubtsAboutHandIn(root: string, folder: Folder, saved: Saved): Promise<Doubt[]> {
  const language = commandLanguage(process.env);
  const risky = saved.flagged.filter(({ risk }) => risk !== 'ignored_link');
  const known = secretsWithinReach(root, folder, process.env);
  const changes = await readChangedFiles(root, saved);
  const secret = await addedSecrets(root, saved.base, changes, known);
  const doubts: Doubt[] = secret
    ? [{ kind: 'secret', message: secret.message[language], files: secret.files }]
    : await secretLeftIn(root, folder, changes);
  if (risky.length === 0) return doubts;
  const files = [...new Set(risky.map(({ file }) => file))];
  return [...doubts, { kind: 'left_out', message: flagged(risky, folder.top)[language], files }];
}

/** Saves the task's folder. If the task is in review, what was saved becomes the work that approving accepts. */
export async function saveFolder(session: Session, id: number): Promise<SavedFolder> {
  const { task, run } = peek(session, ({ db }) => ({ task: getTask(db, id), run: lastWorkOn(db, id) }));
  const top = run && folderOfRun(run);
  if (!top) return null;
  const repository = await openRepository(run.repository);
  return oneAtATime(repository, async () => {
    const { root } = repository;
    const { branch, target } = run;
    const folder = readFolder(top);
    const given = folder?.notes.handedOver;
    if (!folder || !given) return null;
    const isInReview = task.status === 'review' || isUnderReview(task);
    const isKnown = (isInReview || run.landed_commit !== null) && given.commit === (run.work_commit || given.base);
    if (isKnown && !(await hasUnsavedWork(root, folder))) return null;

    const named = withMaskedTitle(task, callersMask(process.env, root)());
    const saved = await saveWork({ ...folder, repository, task: named, branch }, given, {
      concludesMerge: true,
      byHand: true,
    });
    if (saved.unfit) throw new T2aError('RUN_FAILED', { message: saved.unfit });
    const found = await doubtsAboutHandIn(root, folder, saved);
    const isNew = ({ kind, files }: Doubt): boolean =>
      files.some((file) => !task.doubts.some((doubt) => doubt.kind === kind && doubt.files.includes(file)));
    const added = found.filter(isNew);
    if (isKnown && saved.commit === given.commit && !(isInReview && added.length > 0)) return null;
    const doubts = [...task.doubts.filter(({ kind }) => !added.some((doubt) => doubt.kind === kind)), ...added];

    const diff = (await patchBetween(root, saved.base, saved.commit, MOST_STORED_DIFF)) ?? '';
    const work_commit = diff ? saved.commit : '';
    // The subject of a small fix in review must not name the whole task's commit.
    const commit_subject = (!isInReview && saved.subject) || undefined;
    const work = { repository: root, folder: top, branch, target, base: saved.base, diff, work_commit, commit_subject };
    return retryWhileBusy(() =>
      write(session, (tx) => {
        const now = getTask(tx.db, id);
        if (lastWorkOn(tx.db, id)?.claim_id !== run.claim_id) throw new T2aError('CONFLICT', say.changedMeanwhile(id));
        const runId = recordHandWork(tx, now, work);
        if (now.status === 'review' || isUnderReview(now)) amendSubmission(tx, now, work_commit, doubts);
        return { runId, doubts };
      }),
    );
  });
}

export async function saveBeforeVerb(session: Session, id: number, verb: Verb): Promise<SavedFolder> {
  await waitForRunner(session, id);
  // Work that cannot be saved yet is no reason to keep the task. It stays in the folder, where the next run finds it.
  if (!acceptsWork(verb)) return saveFolder(session, id).catch(() => null);
  const seen = peek(session, ({ db }) => getTask(db, id).doubts.map(({ message }) => message));
  const saved = await saveFolder(session, id);
  const unseen = verb === 'approve' && saved?.doubts.find(({ message }) => !seen.includes(message));
  if (unseen) throw new T2aError('INVALID_STATUS', say.newDoubt(id, unseen.message));
  return saved;
}

export async function refuseIfUnsaved(checkout: string, top: string, host: string): Promise<void> {
  const folder = readFolder(top);
  if (folder && (await hasUnsavedWork(checkout, folder)))
    throw new T2aError('USAGE', say.boardIsElsewhere(top, checkout, host));
}
