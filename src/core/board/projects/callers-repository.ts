/** The repository that a caller works in, which decides its project when nothing names one. */
import { realpathSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { commitsPresentNow } from '../../git/identity.ts';
import { type Checkout, findCheckout, usersFolder } from '../../store/workspace/checkout.ts';
import type { Workspace } from '../../store/workspace/workspace.ts';

export interface CallersRepository {
  host: string;
  /** The git folder that all of its worktrees share. */
  path: string;
  name: string;
  /** Those of the commits that it has. Git is asked once about each. */
  having(commits: readonly string[]): string[];
}

export const repositoryName = ({ main, isBare }: Checkout): string => path.basename(main, isBare ? '.git' : '');

/** A remote caller has none here: the folder in which ssh starts t2a says nothing about where that caller works. */
export function callersRepository({ cwd, hasRemoteCaller }: Workspace): CallersRepository | undefined {
  const checkout = hasRemoteCaller ? undefined : findCheckout(usersFolder(cwd));
  if (!checkout?.gitFolder) return undefined;
  const gitFolder = realpathSync(checkout.gitFolder);
  const has = new Map<string, boolean>();
  return {
    host: os.hostname(),
    path: gitFolder,
    name: repositoryName(checkout),
    having(commits: readonly string[]): string[] {
      const unknown = commits.filter((commit) => !has.has(commit));
      const present = commitsPresentNow(gitFolder, unknown);
      for (const commit of unknown) has.set(commit, present.includes(commit));
      return commits.filter((commit) => has.get(commit));
    },
  };
}
