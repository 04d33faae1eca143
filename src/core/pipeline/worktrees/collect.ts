/** What an attempt has put on its branch. */
import { existsSync, mkdirSync } from 'node:fs';
import { T2aError } from '../../base/errors.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import { git } from '../../git/run.ts';
import { branchDiff } from '../review/patches.ts';
import { folderAt, openFolder } from './folders.ts';
import type { Worktree } from './prepare.ts';
import { isAncestor, treeOf } from './repository.ts';
import { nameOf, saveWork } from './save.ts';
import * as say from './wording.ts';

const MOST_STORED_DIFF = 200_000;

export interface Collected {
  /** Empty if the branch has no changes of the task's own. */
  commit: string;
  diff: string;
  /** Whether this attempt changed anything. */
  changed: boolean;
  /** Why the attempt has failed, whatever the command reported. */
  trouble: Phrase | undefined;
  /** What a reviewer must know, because it was left out of the commit or should have been. */
  flagged: Phrase | undefined;
}

/** Commits what the command left, and says what the branch now holds. */
export async function collectWork(worktree: Worktree): Promise<Collected> {
  const { repository, top, branch, base, conflict } = worktree;
  // Whatever a command committed before it deleted its folder is still on the branch.
  const folder = existsSync(top) ? await folderAt(top) : await openFolder(repository, nameOf(branch), branch);
  if (folder?.gitFolder !== worktree.gitFolder) throw new T2aError('RUN_FAILED', say.notWorktree(top));
  const saved = await saveWork(worktree);
  mkdirSync(worktree.cwd, { recursive: true });

  const head = await git(top, 'rev-parse', 'HEAD');
  const tree = await treeOf(top, head);
  const abandoned = conflict && !(await isAncestor(top, conflict.source.commit, head));
  const flagged = saved.flagged.filter(({ risk }) => risk !== 'ignored_link');
  return {
    commit: tree === (await treeOf(top, base)) ? '' : head,
    diff: (await branchDiff(repository.root, worktree, MOST_STORED_DIFF)) ?? '',
    changed: tree !== worktree.startTree,
    trouble: saved.trouble ?? (abandoned ? say.mergeAbandoned(conflict.source.name) : undefined),
    flagged: flagged.length ? say.flagged(flagged, top) : undefined,
  };
}
