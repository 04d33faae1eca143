/** Which branches bring a task the work that it builds on, and whose work cannot be found in this repository. */
import { type Ancestor, askGit, git } from '../../core/index.ts';

/** A branch is usually deleted because it has been merged, and then a commit message in HEAD names it or its task. */
async function isMerged(root: string, { id, code, created_at, branch }: Ancestor): Promise<boolean> {
  // Git keeps whole seconds. The date saves reading all of a long history.
  const since = `--since=${new Date(Math.max(0, created_at - 1000)).toISOString()}`;
  const named = ['--fixed-strings', `--grep=Task #${id} (${code})`, `--grep=${branch}`];
  return Boolean(await askGit(root, 'rev-list', '--max-count=1', since, ...named, 'HEAD', '--'));
}

/** A branch holds its own prerequisites' work, so the search goes further back only past a task without one. */
export async function findPrerequisites(
  root: string,
  taskId: number,
  ancestors: readonly Ancestor[],
): Promise<{ branches: string[]; missing: number[] }> {
  const branches: string[] = [];
  const missing: number[] = [];
  if (ancestors.length === 0) return { branches, missing };
  const here = new Set((await git(root, 'for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads/t2a')).split('\n'));
  const byDependent = new Map<number, Ancestor[]>(ancestors.map(({ dependent }) => [dependent, []]));
  for (const ancestor of ancestors) byDependent.get(ancestor.dependent)?.push(ancestor);
  const seen = new Set<number>();
  const queue = [taskId];
  for (const dependent of queue) {
    for (const ancestor of byDependent.get(dependent) ?? []) {
      const { id, branch } = ancestor;
      if (seen.has(id)) continue;
      seen.add(id);
      if (branch === null) queue.push(id);
      else if (here.has(branch)) branches.push(branch);
      else if (!(await isMerged(root, ancestor))) {
        missing.push(id);
        queue.push(id);
      }
    }
  }
  return { branches, missing };
}
