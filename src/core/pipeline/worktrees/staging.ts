/** Stages what a command left in its worktree, less what must not be committed. */
import { git, gitWithInput, tryGit } from '../../git/run.ts';
import type { Folder } from './folders.ts';
import { isGarbled, type Risk, riskOf } from './guards.ts';
import { type Repository, splitNames } from './repository.ts';
import { changedPaths, copiesIn, suppliedTest } from './supplies.ts';

export interface Flagged {
  file: string;
  risk: Risk;
  /** The command committed it itself, and it is still on the branch. */
  committed: boolean;
}

/** Gone from the disk. `UD` is a conflict in which only the other side deleted the file. */
const DELETED = /^[^U]D/;

const names = (files: readonly string[]): string => files.map((file) => `${file}\0`).join('');

async function unstage(top: string, commit: string, files: readonly string[]): Promise<void> {
  const reset = ['--literal-pathspecs', 'reset', '--quiet', commit, '--pathspec-from-file=-', '--pathspec-file-nul'];
  if (files.length) await gitWithInput(top, names(files), ...reset);
}

/** Unlike `git add`, this takes exact paths, inside a sparse checkout or outside it. */
async function updateIndex(top: string, files: readonly string[], ...options: string[]): Promise<void> {
  if (files.length) await gitWithInput(top, names(files), 'update-index', ...options, '-z', '--stdin');
}

/** Returns what it left out, apart from the files that t2a supplied. */
export async function stageWork(repository: Repository, folder: Folder): Promise<Flagged[]> {
  const { top } = folder;
  const isSupplied = suppliedTest(folder);
  const flagged: Flagged[] = [];
  const toStage: string[] = [];
  const toRemove: string[] = [];
  const toUnstage: string[] = [];
  for (const { state, file } of await changedPaths(top)) {
    const isNew = /[?A]/.test(state);
    let risk = state[1] !== ' ' && isGarbled(top, file) ? 'name' : await riskOf(repository, top, file, isNew);
    // What a merge brings in is somebody else's file.
    if (risk && risk !== 'repository' && (await tryGit(top, ['cat-file', '-e', `MERGE_HEAD:${file}`])).ok)
      risk = undefined;
    const supplied = isSupplied(file);
    if (risk && !supplied) flagged.push({ file, risk, committed: false });
    if (!risk && !supplied && state[1] !== ' ') (DELETED.test(state) ? toRemove : toStage).push(file);
    if ((risk || supplied) && state !== '??') toUnstage.push(file);
  }
  await unstage(top, 'HEAD', toUnstage);
  // Git refuses to look for a deleted file whose folder has become a link.
  await updateIndex(top, toRemove, '--force-remove');
  await updateIndex(top, toStage, '--add', '--remove', '--replace');
  return flagged;
}

/**
 * Looks at what the command committed itself since `base`. That counts as asked for, and is only flagged. But a link
 * for an ignored folder would destroy the user's, and a nested repository would arrive empty, so those are taken out.
 */
export async function screenCommitted(repository: Repository, folder: Folder, base: string): Promise<Flagged[]> {
  const { top } = folder;
  const copies = copiesIn(folder);
  const entries = splitNames(await git(top, 'diff-tree', '-r', '-z', '--name-status', '--diff-filter=d', base, 'HEAD'));
  const flagged: Flagged[] = [];
  for (let at = 0; at < entries.length; at += 2) {
    const file = entries[at + 1] ?? '';
    const isNew = entries[at] === 'A';
    const risk = (await riskOf(repository, top, file, isNew)) ?? (isNew && copies.has(file) ? 'copy' : undefined);
    if (risk) flagged.push({ file, risk, committed: risk !== 'ignored_link' && risk !== 'repository' });
  }
  await unstage(
    top,
    base,
    flagged.filter(({ committed }) => !committed).map(({ file }) => file),
  );
  return flagged;
}
