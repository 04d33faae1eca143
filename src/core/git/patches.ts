/** Asking git for a patch, in the same form whatever its configuration. */

import { cp, mkdtemp, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { shellWord } from '../base/text/plain.ts';
import { gitFolderOf } from './files.ts';
import { type GitOptions, tryGit } from './run.ts';

/**
 * Starts the last line of a patch that was cut short. It has no words, because the patch is stored and later read in
 * either language.
 */
export const CUT_MARK = '[...] ';

const FORMAT = ['-p', '-M', '--stat=72', '--no-color', '--no-ext-diff', '--no-textconv'];

/** A run's record may have been imported, and git must not take any of it for an option. */
export const isObjectId = (name: string): boolean => /^[\da-f]{40,64}$/.test(name);

const shortName = (name: string): string =>
  isObjectId(name) ? name.slice(0, 12) : shellWord(name.replace('refs/heads/', ''));

async function patch(
  folder: string,
  command: string,
  ends: string[],
  options: GitOptions,
): Promise<string | undefined> {
  if (!ends.every((end) => isObjectId(end) || end.startsWith('refs/heads/'))) return undefined;
  const { ok, stdout, cut } = await tryGit(folder, [command, ...FORMAT, ...ends, '--'], options);
  if (!ok) return undefined;
  const rest = `${CUT_MARK}git diff ${ends.map(shortName).join(' ')}\n`;
  return cut ? stdout.slice(0, stdout.lastIndexOf('\n') + 1) + rest : stdout;
}

/** A patch of at most about `most` characters, or nothing if either end is missing. */
export const patchBetween = (folder: string, from: string, to: string, most: number): Promise<string | undefined> =>
  patch(folder, 'diff-tree', [from, to], { most });

/** The patch to a worktree's files as they are now, new ones included. */
export async function patchToFiles(top: string, from: string, most: number): Promise<string | undefined> {
  // An agent is at work here, so its index is neither locked nor changed.
  const scratch = await mkdtemp(path.join(os.tmpdir(), 't2a-'));
  const env = { GIT_INDEX_FILE: path.join(scratch, 'index') };
  try {
    // Git compares files with the index's modification time to tell which it must read again, so the copy keeps that
    // time.
    await cp(path.join(await gitFolderOf(top), 'index'), env.GIT_INDEX_FILE, { preserveTimestamps: true });
    await tryGit(top, ['add', '--intent-to-add', '--ignore-errors', '.'], { env });
    return await patch(top, 'diff-index', [from], { most, env });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
