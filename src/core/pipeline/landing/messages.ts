/** The messages of the commits that t2a makes on a target. They let a later lander find out what an earlier one did. */
import type { Task } from '../../base/model.ts';
import { plainLine } from '../../base/text/plain.ts';
import { git, gitWithInput } from '../../git/run.ts';
import { splitNames } from '../worktrees/repository.ts';

type Named = Pick<Task, 'id' | 'code' | 'title'>;

export interface Logged {
  commit: string;
  /** Its first parent, or "". */
  parent: string;
  message: string;
}

export const landingMessage = ({ id, code, title }: Named, commit: string): string =>
  `${plainLine(title, 200)} (task ${id})\n\nT2a-Task: ${code}\nT2a-Commit: ${commit}`;

export const revertMessage = ({ id, code, title }: Named, landed: string, reason: string): string =>
  `Revert "${plainLine(title, 200)}" (task ${id})\n\nReason: ${plainLine(reason)}\n\nT2a-Task: ${code}\nT2a-Reverts: ${landed}`;

export const restoreMessage = (revert: string): string => `Restore the reverted work\n\nT2a-Restores: ${revert}`;

const trailer = (message: string, name: string): string | undefined =>
  new RegExp(`^T2a-${name}: (\\S+)$`, 'm').exec(message)?.[1];

/** The code of the task that this commit landed or reverted, if t2a made it. */
export const taskCodeIn = (message: string): string | undefined => trailer(message, 'Task');
export const landsCommit = (message: string, commit: string): boolean => trailer(message, 'Commit') === commit;
export const revertsLanding = (message: string, landed: string): boolean => trailer(message, 'Reverts') === landed;
export const restoresRevert = (message: string, revert: string): boolean => trailer(message, 'Restores') === revert;

/** Newest first. `selection` is revisions and options, as `git rev-list` takes them. */
export async function messagesOn(root: string, selection: string[]): Promise<Logged[]> {
  const output = await git(root, 'rev-list', '--no-commit-header', '--format=%H %P%n%B%x00', ...selection, '--');
  return splitNames(output).map((entry) => {
    const [, commit = '', parent = '', message = ''] = /^\s*(\w+) (\w*)[^\n]*\n(.*)$/s.exec(entry) ?? [];
    return { commit, parent, message };
  });
}

/** Those that differ from their first parent in any of these files. Git's own path filter skips some merges. */
export async function thatChanged(root: string, logged: Logged[], files: string[]): Promise<Logged[]> {
  const pairs = logged.map(({ commit, parent }) => `${commit} ${parent}\n`).join('');
  const [commits, wanted, changed] = [new Set(logged.map(({ commit }) => commit)), new Set(files), new Set<string>()];
  let current = '';
  for (const entry of splitNames(await gitWithInput(root, pairs, 'diff-tree', '--stdin', '-r', '-z', '--name-only'))) {
    if (commits.has(entry)) current = entry;
    else if (wanted.has(entry)) changed.add(current);
  }
  return logged.filter(({ commit }) => changed.has(commit));
}

/** The codes of the tasks whose landings, in this range, changed any of these files. */
export async function tasksThatChanged(root: string, range: string[], files: string[]): Promise<string[]> {
  const landings = (await messagesOn(root, ['--first-parent', ...range])).filter(({ message }) => taskCodeIn(message));
  return (await thatChanged(root, landings, files)).flatMap(({ message }) => taskCodeIn(message) ?? []);
}
