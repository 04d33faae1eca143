/** Makes a task's worktree ready for an attempt: on its branch, up to date with the target, and with accepted work only. */
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Phrase } from '../../base/text/phrase.ts';
import type { Summary } from '../../board/queue/queue.ts';
import type { Start } from '../../board/runs/start.ts';
import { git, gitError, tryGit } from '../../git/run.ts';
import { tasksThatChanged } from '../landing/messages.ts';
import { type GitAndBoard, ownersIn, readyToMerge, unlandedOthers } from './ancestry.ts';
import { openFolder } from './folders.ts';
import { commitAt, isAncestor, splitNames } from './repository.ts';
import { keepAside, nameOf, saveWork, type TaskFolder } from './save.ts';
import { baseOf, prerequisiteSources, restoreSource, type Source } from './sources.ts';
import { copyIncluded, updateSubmodules } from './supplies.ts';
import * as say from './wording.ts';

/** A merge that was left in the worktree for the agent to resolve. */
export interface Conflict {
  source: Source;
  files: string[];
  /** The tasks on the other side. */
  tasks: Summary[];
  /** Further merges wait for this one. */
  more: boolean;
}

export interface Worktree extends TaskFolder {
  /** Where the command starts: the runner's own subfolder, under `top`. */
  cwd: string;
  base: string;
  /** The files as the agent gets them. */
  startTree: string;
  conflict: Conflict | undefined;
  /** What the agent and the person should know about how it was prepared. */
  warnings: Phrase[];
}

const MERGE = [
  'merge',
  '--quiet',
  '--ff',
  '--commit',
  '--no-squash',
  '--no-edit',
  '--no-verify-signatures',
  '--no-autostash',
];

export const baseRefOf = (branch: string): string => `refs/t2a/base/${nameOf(branch)}`;

/** Returns the files that conflict, and leaves such a merge unfinished. */
async function merge(both: GitAndBoard, { repository, top }: TaskFolder, source: Source): Promise<string[]> {
  const head = await git(top, 'rev-parse', 'HEAD');
  if (await isAncestor(top, source.commit, head)) return [];
  const ours = await readyToMerge(both, head, source.commit);
  // It has the same files, so only the branch moves.
  if (ours !== head) await git(top, 'update-ref', 'HEAD', ours, head);
  const theirs = await readyToMerge(both, source.commit, ours);
  const result = await tryGit(top, [...repository.identity, ...MERGE, `--message=Merge ${source.name}`, theirs]);
  if (result.ok) return [];
  const files = splitNames(await git(top, 'diff-files', '-z', '--name-only', '--diff-filter=U'));
  if (files.length === 0) throw gitError(top, result);
  return [...new Set(files)];
}

/** Merges all that merges cleanly, and then leaves the first conflict in place. */
async function mergeAll(
  both: GitAndBoard,
  folder: TaskFolder,
  sources: Source[],
  restore: Source | undefined,
): Promise<Conflict | undefined> {
  const { top, tip } = folder;
  const postponed: Source[] = [];
  for (const source of sources) {
    if ((await merge(both, folder, source)).length === 0) continue;
    await git(top, 'merge', '--abort');
    postponed.push(source);
  }
  // Reverted work can come back only on top of the target, which holds the revert.
  if (restore) postponed.push(restore);
  for (const source of postponed) {
    const files = await merge(both, folder, source);
    if (files.length === 0) continue;
    const others = source.commit === tip ? [tip, '^HEAD'] : ['HEAD', `^${source.commit}`];
    const codes = [source.code ?? [], await tasksThatChanged(top, others, files)].flat();
    const tasks = await both.ask('summaries', {
      codes: [...new Set(codes)].filter((code) => code !== folder.task.code),
    });
    return { source, files, tasks, more: source !== postponed.at(-1) };
  }
  return undefined;
}

/** Work that was built on a prerequisite's withdrawn work would carry that along, so the branch starts again. */
async function restartIfTainted(both: GitAndBoard, folder: TaskFolder, sources: Source[]): Promise<Phrase | undefined> {
  const { top, tip, task } = folder;
  const head = await git(top, 'rev-parse', 'HEAD');
  const owners = await ownersIn(both, head, [tip, ...sources.map(({ commit }) => commit)]);
  const withdrawn = [...new Set(unlandedOthers(owners, task.id).map(({ task_id }) => task_id))];
  const warning = withdrawn.length ? say.restarted(withdrawn, await keepAside(folder, head)) : undefined;
  // Without a restart this only discards what `--setup` changed, which could be in the way of a merge.
  await git(top, 'reset', '--quiet', '--hard', warning ? tip : head);
  return warning;
}

/** A task that has run before continues where it stopped. */
export async function prepareWorktree(
  both: GitAndBoard,
  task: TaskFolder['task'],
  start: Start,
  target: { name: string; tip: string },
): Promise<Worktree> {
  const { repository } = both;
  const { root, subfolder } = repository;
  const { branch } = start;
  const { tip } = target;
  const isNew = !(await commitAt(root, `refs/heads/${branch}`));
  if (isNew) await git(root, 'branch', '--no-track', branch, tip);
  const folder = { ...(await openFolder(repository, nameOf(branch), branch)), repository, task, branch, tip };
  const { top } = folder;

  // A killed runner leaves its command's work uncommitted.
  const left = isNew ? undefined : await saveWork(folder);
  const { sources, missing } = await prerequisiteSources(both, start, target);
  const restarted = isNew ? undefined : await restartIfTainted(both, folder, sources);
  const restore = start.revert ? await restoreSource(repository, start.revert, `refs/heads/${branch}`, tip) : undefined;
  const conflict = await mergeAll(both, folder, [{ commit: tip, name: target.name || 'HEAD' }, ...sources], restore);
  const base = await baseOf(both, tip, sources);
  await git(top, 'update-ref', baseRefOf(branch), base);

  // Updating would move a submodule away from the work that an agent left in it.
  const submoduleError = left?.flagged.some(({ risk }) => risk === 'repository')
    ? undefined
    : await updateSubmodules(folder);
  await copyIncluded(repository, folder);
  const cwd = resolve(top, subfolder);
  mkdirSync(cwd, { recursive: true });
  const warnings = [
    left?.trouble,
    restarted,
    missing.length ? say.workMissing(task.id, missing) : undefined,
    submoduleError ? say.submodulesFailed(submoduleError) : undefined,
  ];
  return {
    ...folder,
    cwd,
    base,
    conflict,
    merging: conflict && (await commitAt(top, 'MERGE_HEAD')),
    startTree: await git(top, 'rev-parse', conflict ? 'AUTO_MERGE' : 'HEAD^{tree}'),
    warnings: warnings.filter((warning) => warning !== undefined),
  };
}
