/** Puts what a command left on the task's branch or, if it is unfit for that, where it cannot be lost. */
import { rmSync } from 'node:fs';
import path from 'node:path';
import type { Task } from '../../base/model.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import { plainLine } from '../../base/text/plain.ts';
import { askGit, git, tryGit } from '../../git/run.ts';
import { type Folder, removeStaleLocks, unfinishedOperation } from './folders.ts';
import { filesWithMarkers } from './guards.ts';
import { commitAt, commitTree, currentBranch, isAncestor, mergeTrees, type Repository, treeOf } from './repository.ts';
import { type Flagged, screenCommitted, stageWork } from './staging.ts';
import * as say from './wording.ts';

export interface TaskFolder extends Folder {
  repository: Repository;
  task: Pick<Task, 'id' | 'code' | 'title'>;
  branch: string;
  /** The target's tip when the attempt began. */
  tip: string;
  /** The commit from which the branch differs by the task's own changes only. */
  base?: string;
  /** The commit of a merge that t2a started, and handed to the agent with its conflicts. */
  merging?: string | undefined;
}

export interface Saved {
  flagged: Flagged[];
  /** Why the attempt has failed, whatever the command reported. */
  trouble?: Phrase | undefined;
}

export const nameOf = (branch: string): string => branch.replace('t2a/', '');

/** Keeps a commit under a ref of its own, which t2a never deletes, and returns that ref. */
export async function keepAside({ top, branch }: TaskFolder, commit: string): Promise<string> {
  const ref = `refs/t2a/kept/${nameOf(branch)}/${commit.slice(0, 8)}`;
  await git(top, 'update-ref', ref, commit);
  return ref;
}

async function returnToBranch({ top, branch }: TaskFolder): Promise<void> {
  await git(top, 'symbolic-ref', 'HEAD', `refs/heads/${branch}`);
  await git(top, 'reset', '--quiet', '--hard');
}

/** Takes everything uncommitted out of the folder. Returns where it is kept, unless there was nothing of the command's. */
async function setAside(folder: TaskFolder, tree: string, operation: string | undefined): Promise<string | undefined> {
  const { repository, top, task, branch } = folder;
  const head = await git(top, 'rev-parse', 'HEAD');
  const untouched =
    head === (await commitAt(top, `refs/heads/${branch}`)) &&
    tree === (await askGit(top, 'rev-parse', '--verify', 'AUTO_MERGE'));
  const message = `Unfinished work of task #${task.id} (${task.code})`;
  const ref = untouched ? undefined : await keepAside(folder, await commitTree(repository, tree, [head], message));
  if (operation) await tryGit(top, [operation, '--quit']);
  await returnToBranch(folder);
  return ref;
}

async function commitStaged({ repository, top, task }: TaskFolder): Promise<void> {
  const message = `--message=${plainLine(task.title, 200)}\n\nTask #${task.id} (${task.code})`;
  await git(top, ...repository.identity, 'commit', '--quiet', '--cleanup=whitespace', message);
}

/** Brings back work that a command did on another branch. */
async function rejoin(folder: TaskFolder): Promise<Phrase | undefined> {
  const { repository, top, branch } = folder;
  const ref = `refs/heads/${branch}`;
  const head = await git(top, 'rev-parse', 'HEAD');
  const earlier = (await commitAt(top, ref)) ?? head;
  // Unrelated histories cannot be merged at all.
  const merged = await mergeTrees(top, earlier, head).catch(() => undefined);
  const trouble = merged && !merged.conflicts ? undefined : say.strayed(await keepAside(folder, head));
  if (merged && !trouble) {
    const joined = (await isAncestor(top, earlier, head))
      ? head
      : await commitTree(repository, merged.tree, [earlier, head], `Merge into ${branch}`);
    await git(top, 'update-ref', ref, joined);
  }
  await returnToBranch(folder);
  return trouble;
}

/** Leaves the worktree on the task's branch, with no unfinished git command, and nothing uncommitted but what is flagged. */
export async function saveWork(folder: TaskFolder): Promise<Saved> {
  const { repository, top, branch, tip, base, merging } = folder;
  const ref = `refs/heads/${branch}`;
  removeStaleLocks(folder);
  rmSync(path.join(repository.gitFolder, `${ref}.lock`), { force: true });
  const strayed = (await currentBranch(top)) !== branch;
  // The command may have switched to one of the user's branches, which must not get this commit.
  if (strayed) await git(top, 'update-ref', '--no-deref', 'HEAD', (await commitAt(top, 'HEAD')) ?? ref);

  const operation = unfinishedOperation(folder);
  const concludes = operation === 'merge' && merging !== undefined && (await commitAt(top, 'MERGE_HEAD')) === merging;
  const flagged = await stageWork(repository, folder);
  if (base && !operation) flagged.push(...(await screenCommitted(repository, folder, base)));
  const tree = await git(top, 'write-tree');
  if (operation && !concludes)
    return { flagged, trouble: say.leftUnfinished(operation, await setAside(folder, tree, operation)) };

  const marked = await filesWithMarkers(top, tip, tree);
  const uncommitted = marked.length ? await filesWithMarkers(top, 'HEAD', tree) : [];
  if (marked.some((file) => uncommitted.includes(file))) {
    return { flagged, trouble: say.leftMarkers(marked, await setAside(folder, tree, operation)) };
  }
  if (concludes || tree !== (await treeOf(top, 'HEAD'))) await commitStaged(folder);
  const trouble = strayed ? await rejoin(folder) : undefined;
  return { flagged, trouble: trouble ?? (marked.length ? say.committedMarkers(marked) : undefined) };
}
