/** The repository that a caller works in, which decides its project when nothing names one. */
import { realpathSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { commitsPresentSync, sharedCommit } from '../../git/sync.ts';
import { type Checkout, findCheckout, usersFolder } from '../../store/workspace/checkout.ts';
import type { RemoteRepository, Workspace } from '../../store/workspace/workspace.ts';

export interface CallersRepository {
  host: string;
  /** The git folder that all of its worktrees share. */
  path: string;
  name: string;
  /** Returns the given commits that exist in this repository. Git is asked only once about each. */
  having(commits: readonly string[]): string[];
  /**
   * A commit that the repository's clones also have, and by which they can be recognised. It is "" if there is none.
   */
  knownCommit(): string;
}

export const repositoryName = ({ main, isBare }: Checkout): string => path.basename(main, isBare ? '.git' : '');

function asDescribed({ commits: present = [], knownCommit = '', ...place }: RemoteRepository): CallersRepository {
  return {
    ...place,
    having: (commits) => commits.filter((commit) => present.includes(commit)),
    knownCommit: () => knownCommit,
  };
}

/** On the caller's machine, adds what a board on another machine has asked about the repository. */
export const withCommits = (repository: RemoteRepository, asked: readonly string[]): RemoteRepository => ({
  ...repository,
  commits: commitsPresentSync(repository.path, asked),
  knownCommit: sharedCommit(repository.path),
});

export function callersRepository({
  cwd,
  hasRemoteCaller,
  remoteRepository,
}: Workspace): CallersRepository | undefined {
  // The folder in which ssh starts t2a says nothing about where the caller works.
  if (hasRemoteCaller) return remoteRepository && asDescribed(remoteRepository);
  const checkout = findCheckout(usersFolder(cwd));
  if (!checkout?.gitFolder) return undefined;
  const gitFolder = realpathSync(checkout.gitFolder);
  const has = new Map<string, boolean>();
  return {
    host: os.hostname(),
    path: gitFolder,
    name: repositoryName(checkout),
    knownCommit: () => sharedCommit(gitFolder),
    having(commits: readonly string[]): string[] {
      const unknown = commits.filter((commit) => !has.has(commit));
      const present = commitsPresentSync(gitFolder, unknown);
      for (const commit of unknown) has.set(commit, present.includes(commit));
      return commits.filter((commit) => has.get(commit));
    },
  };
}
