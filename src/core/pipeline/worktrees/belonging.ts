/** Whether a project's work may be committed in this repository. */

import { isT2aError } from '../../base/errors.ts';
import { commitAt } from '../../git/commits.ts';
import type { GitAndBoard } from './repository.ts';

/** Refuses another repository's project, unless this is a clone. Returns the projects that belong nowhere yet. */
export async function checkBelonging(
  { repository, ask }: GitAndBoard,
  scope: { projectIds?: number[] } = {},
): Promise<string[]> {
  const input = { ...repository.place, ...scope };
  try {
    return await ask('checkRepository', input);
  } catch (error) {
    if (!isT2aError(error, 'USAGE')) throw error;
    const commits: string[] = [];
    for (const commit of await ask('projectCommits', scope))
      if (await commitAt(repository.root, commit)) commits.push(commit);
    return ask('checkRepository', { ...input, commits });
  }
}
