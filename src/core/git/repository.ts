/** What git says of the repository that a folder is in. */

import os from 'node:os';
import path from 'node:path';
import type { Committer } from './commits.ts';
import type { ConfigEntry } from './config.ts';
import { readGitConfig, settingIn, subsectionsWith } from './config.ts';
import { git, tryGit, turnOffConfiguredHooks } from './run.ts';

export interface GitRepository extends Committer {
  /** The top of the checkout. */
  root: string;
  /** The folder that was asked about, relative to `root`. */
  subfolder: string;
  /** The git folder that all of its checkouts share. */
  gitFolder: string;
  objectFormat: string;
  objectsFolder: string;
  hooksFolder: string;
  config: ConfigEntry[];
}

const FALLBACK_IDENTITY = { 'user.name': 't2a', 'user.email': 't2a@localhost' };

/** Such as "2.39". */
export async function gitVersion(folder: string): Promise<string | undefined> {
  return /\d+\.\d+/.exec(await git(folder, 'version'))?.[0];
}

/** `refusal` is what git said if the folder is not in a checkout that it can use. */
export async function describeRepository(folder: string): Promise<GitRepository | { refusal: string }> {
  const places = ['--show-toplevel', '--show-prefix', '--git-common-dir', '--git-path', 'objects'];
  const [found, config] = await Promise.all([
    tryGit(folder, ['rev-parse', '--path-format=absolute', ...places, '--show-object-format']),
    readGitConfig(folder).catch(() => []),
  ]);
  if (!found.ok) return { refusal: found.stderr };
  const [root = '', subfolder = '', gitFolder = '', objectsFolder = '', objectFormat = ''] = found.stdout.split('\n');
  turnOffConfiguredHooks(subsectionsWith(config, 'hook', 'event'));
  const identity = Object.entries(FALLBACK_IDENTITY).flatMap(([key, value]) =>
    settingIn(config, key) ? [] : ['-c', `${key}=${value}`],
  );
  const hooksPath = settingIn(config, 'core.hookspath')?.replace(/^~(?=\/|$)/, os.homedir());
  const hooksFolder = hooksPath === undefined ? path.join(gitFolder, 'hooks') : path.resolve(root, hooksPath);
  return { root, subfolder, gitFolder, objectFormat, objectsFolder, hooksFolder, config, identity };
}
