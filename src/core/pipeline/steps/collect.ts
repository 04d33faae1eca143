/** Saves what the agent left in its clone to the task's branch, whether it succeeded or not. */

import { mkdirSync } from 'node:fs';
import type { Phrase } from '../../base/text/phrase.ts';
import { entriesChanged, isEmptyFile } from '../../git/blobs.ts';
import { commitAt } from '../../git/commits.ts';
import { changedPaths } from '../../git/files.ts';
import { patchBetween } from '../../git/patches.ts';
import { ownsBranch } from '../keep-alive.ts';
import type { WorkFindings } from '../verdict.ts';
import { updateNotes } from '../worktrees/folders.ts';
import { ignoredFilesIn, outputAmong } from '../worktrees/ignored-output.ts';
import type { Worktree } from '../worktrees/prepare.ts';
import { saveWork } from '../worktrees/save.ts';
import { stampOf } from '../worktrees/supplies.ts';
import * as say from '../worktrees/wording.ts';
import { throwAsFault } from './prepare.ts';
import type { RunInProgress, RunStep } from './step.ts';

export const MOST_STORED_DIFF = 200_000;

/**
 * What a patch will not show, each with a stamp. In a task's clone that is the ignored files. In a shared checkout
 * nothing is committed, so it is every changed file, and `HEAD`.
 */
export async function filesOutsideGit({ worktree, context }: RunInProgress): Promise<Map<string, string> | undefined> {
  if (worktree) return ignoredFilesIn(worktree.top);
  const root = context.sharedRepository?.root;
  if (!root) return undefined;
  const [changed, head = ''] = await Promise.all([changedPaths(root), commitAt(root, 'HEAD')]);
  return new Map([['.git/HEAD', head], ...changed.map(({ file }): [string, string] => [file, stampOf(root, file)])]);
}

/** An empty dotfile is what some agent programs leave wherever they start, unless its name shows that it is meant. */
const STRAY_DOTFILE = /(^|\/)\.(?!(gitkeep|keep|nojekyll)$)/;

async function hasChanged({ top, startTree }: Worktree, tree: string): Promise<boolean> {
  if (tree === startTree) return false;
  const changes = await entriesChanged(top, startTree, tree);
  return changes.some(
    ({ before, after }) => before || !after || !isEmptyFile(after) || !STRAY_DOTFILE.test(after.file),
  );
}

/** Commits the work in the clone. Does nothing if another run has taken the task meanwhile. */
export async function commitWork(
  run: RunInProgress,
  worktree: Worktree,
  concludesMerge: boolean,
): Promise<(WorkFindings & { hasPatch: boolean }) | undefined> {
  const { repository, top, tip, notes } = worktree;
  if (!notes.handedOver || !(await ownsBranch(run.ask, run.ref))) return undefined;
  const saved = await saveWork(worktree, notes.handedOver, { concludesMerge, tip }).catch((error: unknown) =>
    throwAsFault(error, repository, tip, run.runLine),
  );
  mkdirSync(run.cwd, { recursive: true });
  const diff = (await patchBetween(repository.root, saved.base, saved.commit, MOST_STORED_DIFF)) ?? '';
  Object.assign(
    run.evidence,
    { diff, base: saved.base, work_commit: diff ? saved.commit : '' },
    saved.subject && { commit_subject: saved.subject },
  );
  if (saved.unfit) run.capture.note(`\n${saved.unfit[run.context.language]}\n`);
  const flagged = saved.flagged.filter(({ risk }) => risk !== 'ignored_link');
  const files = [...new Set(flagged.map(({ file }) => file))];
  const leftOut = flagged.length > 0 ? { message: say.flagged(flagged, top), files } : undefined;
  return { changed: await hasChanged(worktree, saved.tree), hasPatch: diff !== '', unfit: saved.unfit, leftOut };
}

/** Keeps the folder for the sake of ignored files that are the run's result, and returns the note that says so. */
async function keepIgnoredOutput(
  run: RunInProgress,
  worktree: Worktree,
  hasPatch: boolean,
): Promise<Phrase | undefined> {
  const { top, notes } = worktree;
  const [before = new Map(), after] = [run.filesBefore, await ignoredFilesIn(top)];
  if (after.size === 0) return undefined;
  const result = (await run.ask('reportedResult', run.ref)) || (run.findings.agent?.lastWords ?? '');
  const keptFiles = [...new Set([...(notes.keptFiles ?? []), ...outputAmong(before, after, result, hasPatch)])].filter(
    (file) => after.has(file),
  );
  if (keptFiles.length === 0) return undefined;
  updateNotes(worktree, { keptFiles });
  return say.keptOutput(keptFiles, top);
}

export const collect: RunStep<'collect'> = {
  name: 'collect',
  runsAnyway: ({ findings }) => findings.agent !== undefined,
  async run(run) {
    const { worktree, findings, filesBefore } = run;
    if (!worktree) {
      await run.inCheckout?.finish();
      const now = await filesOutsideGit(run);
      if (now && filesBefore)
        findings.work = { changed: JSON.stringify([...now]) !== JSON.stringify([...filesBefore]) };
      return;
    }
    // A merge is concluded only for an agent that had the time to resolve it.
    const work = await commitWork(
      run,
      worktree,
      !findings.stopped && !findings.agent?.failure && !findings.agent?.question,
    );
    if (work) findings.work = { ...work, kept: await keepIgnoredOutput(run, worktree, work.hasPatch) };
  },
};
