/** The user's repository, and the place outside it where t2a keeps its clones of it. */

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { T2aError } from '../../base/errors.ts';
import { ancestors, leadsInside } from '../../base/system/paths.ts';
import type { RepositoryPlace } from '../../board/projects/repositories.ts';
import { resolveAll } from '../../git/commits.ts';
import type { GitRepository } from '../../git/repository.ts';
import { describeRepository, gitVersion } from '../../git/repository.ts';
import { explainingFaults } from '../../store/database/faults.ts';
import { usersFolder } from '../../store/workspace/checkout.ts';
import type { Environment } from '../../store/workspace/environment.ts';
import { findProjectFile } from '../../store/workspace/project-file.ts';
import { cloneAround, stateFolderOf } from '../../store/workspace/state-folder.ts';
import type { Ask } from '../client.ts';
import * as say from './wording.ts';

export interface Repository extends GitRepository {
  /** How the board knows this repository. */
  place: RepositoryPlace;
  /** Holds this repository's clones, and what t2a remembers about it. */
  stateFolder: string;
}

/** The repository, and the board that its tasks are on. */
export interface GitAndBoard {
  repository: Repository;
  ask: Ask;
}

/** The first git that can merge without a checkout. */
const OLDEST_GIT = '2.38';

/** `gitFolder` is the real path of the git folder that all of the repository's worktrees share. */
export function stateFolderFor(gitFolder: string, env: Environment): string {
  // The name is for people, and has only characters that no build tool trips over. The digest tells repositories apart.
  const name =
    path
      .basename(gitFolder.replace(/[/\\]?\.git$/, ''))
      .replace(/[^\w.-]+/g, '')
      .slice(0, 40) || 'repository';
  const digest = createHash('sha256').update(gitFolder).digest('hex').slice(0, 8);
  return path.join(stateFolderOf(env), `${name}-${digest}`);
}

/** Refuses a folder in which no task could be given a worktree, or land. In a task's clone, it opens the user's checkout. */
export async function openRepository(folder: string, env: Environment = process.env): Promise<Repository> {
  const cwd = cloneAround(folder) ? (ancestors(usersFolder(folder)).find(existsSync) ?? folder) : folder;
  const [version = OLDEST_GIT, found] = await Promise.all([gitVersion(cwd), describeRepository(cwd)]);
  if (version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0)
    throw new T2aError('USAGE', say.gitTooOld(version, OLDEST_GIT));
  if ('refusal' in found) throw new T2aError('USAGE', say.notRepository(cwd, found.refusal));
  const [head, clashingBranch] = await resolveAll(cwd, ['HEAD', 'refs/heads/t2a']);
  if (!head) throw new T2aError('USAGE', say.NO_COMMITS);
  if (clashingBranch) throw new T2aError('USAGE', say.NAME_TAKEN);
  const gitFolder = realpathSync(found.gitFolder);
  return {
    ...found,
    place: { host: os.hostname(), path: gitFolder, named: findProjectFile(cwd)?.project },
    stateFolder: stateFolderFor(gitFolder, env),
  };
}

/** A clone inside the checkout would load the user's dependencies, and the user's tools would find the agents' files. */
export function makeStateFolder({ root, stateFolder }: Repository): void {
  if (leadsInside(root, stateFolder)) throw new T2aError('USAGE', say.stateInsideCheckout(stateFolder));
  explainingFaults(stateFolder, () => mkdirSync(stateFolder, { recursive: true, mode: 0o700 }));
}

/** These locks are in the git folder, so that they hold among all who use the repository. */
export const repositoryLock = ({ gitFolder }: Pick<Repository, 'gitFolder'>, name: string): string =>
  path.join(gitFolder, 't2a', name);
