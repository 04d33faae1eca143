/** The user's own checkout of the target. It is only ever fast-forwarded, and only when nothing of theirs is in the way. */

import { existsSync, lstatSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { plainLine } from '../../base/text/plain.ts';
import type { Hold } from '../../board/queue/hold.ts';
import { inTheWay } from '../../board/queue/hold.ts';
import type { ChangedFile } from '../../git/commits.ts';
import { changesBetween, checkedOutBytes, resolveAll } from '../../git/commits.ts';
import {
  changedPaths,
  fastForwardCheckout,
  gitFolderOf,
  isRebasing,
  rewriteFromIndex,
  stagedChanges,
  stateOfCheckout,
} from '../../git/files.ts';
import { isOnBranchAt, listCheckouts } from '../../git/refs.ts';
import { gitError, isOutOfSpace } from '../../git/run.ts';
import { explainingFaults } from '../../store/database/faults.ts';
import { stampOf } from '../worktrees/supplies.ts';

export interface UsersCheckout {
  top: string;
  /** The git folder of this checkout alone. */
  gitFolder: string;
}

export async function checkoutOf(root: string, branch: string): Promise<UsersCheckout | undefined> {
  for (const { top, branch: current } of await listCheckouts(root)) {
    if ((current ?? branch) !== branch || !existsSync(path.join(top, '.git'))) continue;
    const gitFolder = await gitFolderOf(top);
    // A rebase ends by moving its branch, and fails if t2a has moved it meanwhile.
    if (current === branch || isRebasing(gitFolder, branch)) return { top, gitFolder };
  }
  return undefined;
}

const foldersAbove = (file: string): string[] => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));

/**
 * The file that records a fast-forward. It exists only while one is under way, or after one that could not write all of
 * its files.
 */
const moveNoteOf = ({ gitFolder }: UsersCheckout): string => path.join(gitFolder, 't2a-moving-to');

/**
 * Puts back the files that a fast-forward wrote before the disk filled up. A file is put back only if it is missing, or
 * holds just the start of the new or the old version, so no text of the user's can be lost. The start of the old
 * version is what an earlier repair leaves if the disk was still full.
 */
export async function mendUnfinishedMove(checkout: UsersCheckout): Promise<void> {
  const { top } = checkout;
  const note = moveNoteOf(checkout);
  if (!existsSync(note)) return;
  const [from = '', to = ''] = readFileSync(note, 'utf8').split(' ');
  const [head, destination] = await resolveAll(top, ['HEAD', to || 'HEAD']);
  const damaged: ChangedFile[] = [];
  for (const change of head === from && destination ? await changesBetween(top, from, to) : []) {
    const isMissing = stampOf(top, change.file) === 'deleted';
    const full = path.join(top, change.file);
    const written = !isMissing && lstatSync(full).isFile() ? readFileSync(full, 'latin1') : undefined;
    const isStartOf = async (commit: string): Promise<boolean | undefined> =>
      written !== undefined && (await checkedOutBytes(top, commit, change.file))?.startsWith(written);
    if (isMissing || (await isStartOf(to)) || (await isStartOf(from))) damaged.push(change);
  }
  // A file that is staged, or that lies outside a sparse checkout, is as it should be.
  const states = new Map(damaged.length ? (await changedPaths(top, 'no')).map(({ file, state }) => [file, state]) : []);
  for (const { file } of damaged.filter(({ status, file }) => status === 'A' && !states.has(file)))
    rmSync(path.join(top, file), { force: true });
  await rewriteFromIndex(
    top,
    damaged.flatMap(({ file }) => (/^[^U][MD]$/.test(states.get(file) ?? '') ? file : [])),
  );
  rmSync(note);
}

/** What keeps the checkout from moving between two commits. */
export async function obstacleIn(checkout: UsersCheckout, from: string, to: string): Promise<Hold | undefined> {
  const { top, gitFolder } = checkout;
  await mendUnfinishedMove(checkout);
  const [{ operation }, changes, edits] = await Promise.all([
    stateOfCheckout(top, gitFolder),
    changesBetween(top, from, to),
    changedPaths(top, 'no'),
  ]);
  // A squash or a `stash pop` that conflicts leaves no other sign than its unmerged files.
  if (operation || edits.some(({ state }) => /U|AA|DD/.test(state))) return { reason: 'checkout_busy', detail: top };
  const states = new Map(edits.map(({ file, state }) => [file, state]));
  const withStatus = (letter: string): string[] =>
    changes.flatMap(({ status, file }) => (status === letter ? file : []));
  const deleted = withStatus('D');
  const occupied = withStatus('A').filter(
    (file) =>
      !states.has(file) && stampOf(top, file) !== 'deleted' && !deleted.some((other) => other.startsWith(`${file}/`)),
  );
  // Git would drop a newly staged file from a folder that a file replaces, so a shared start of the path counts too.
  const changed = new Set(changes.map(({ file }) => file));
  const changedFolders = new Set([...changed].flatMap(foldersAbove));
  const edited = [...states.keys()].filter(
    (file) => changed.has(file) || changedFolders.has(file) || foldersAbove(file).some((folder) => changed.has(folder)),
  );
  // A fast-forward that was cut short leaves the new files staged. Those are not the user's edits.
  const differing = edited.length ? (await stagedChanges(top, to)).map(({ file }) => file) : [];
  const files = [...occupied, ...edited.filter((file) => states.get(file)?.[1] !== ' ' || differing.includes(file))];
  return files.length ? inTheWay(files) : undefined;
}

/** Git looks again for itself, under its own lock, so an edit made since `obstacleIn` is safe too. */
export async function fastForward(
  checkout: UsersCheckout,
  branch: string,
  from: string,
  to: string,
): Promise<Hold | 'moved' | undefined> {
  const { top, gitFolder } = checkout;
  const note = moveNoteOf(checkout);
  explainingFaults(note, () => writeFileSync(note, `${from} ${to}`));
  const result = await fastForwardCheckout(top, gitFolder, { branch, from, to });
  if (!result.ok && isOutOfSpace(result.stderr)) {
    // While the disk is still full this fails too, and the next landing does it.
    await mendUnfinishedMove(checkout).catch(() => {});
    throw gitError(top, result);
  }
  rmSync(note, { force: true });
  if (result.ok) return undefined;
  if (!(await isOnBranchAt(top, branch, from))) return 'moved';
  const files = [...result.stderr.matchAll(/^\t(.+)$/gm)].map(([, file = '']) => file);
  return files.length ? inTheWay(files) : { reason: 'git_failed', detail: plainLine(result.stderr, 500) };
}
