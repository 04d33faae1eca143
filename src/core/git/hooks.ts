/** The user's own git hooks. They can take as long as a test suite, so these are shell lines for the caller to run. */

import { statSync } from 'node:fs';
import path from 'node:path';
import { shellWord } from '../base/text/plain.ts';
import type { GitRepository } from './repository.ts';
import { git } from './run.ts';

export type HookName = 'pre-commit' | 'prepare-commit-msg' | 'commit-msg' | 'pre-push';

export function hasHook({ hooksFolder, config }: GitRepository, name: HookName): boolean {
  const file = statSync(path.join(hooksFolder, name), { throwIfNoEntry: false });
  const isExecutable = file?.isFile() && (process.platform === 'win32' || (file.mode & 0o111) !== 0);
  return isExecutable || config.some(({ key, value }) => /^hook\..+\.event$/.test(key) && value === name);
}

/** The hooks are taken from the user's checkout, so that a task's changes cannot turn them off. */
export const gitLineWithHooks = ({ hooksFolder, identity }: GitRepository, args: readonly string[]): string =>
  ['git', '-c', `core.hooksPath=${hooksFolder}`, ...identity, ...args].map(shellWord).join(' ');

export const hookLine = (repository: GitRepository, name: HookName, ...args: string[]): string =>
  gitLineWithHooks(repository, ['hook', 'run', '--ignore-missing', name, '--', ...args]);

/** The variables that `git commit` gives to its hooks. */
export async function commitHookVariables({ root, identity }: GitRepository): Promise<Record<string, string>> {
  const [, name = '', email = ''] = /^(.*) <(.*)>/.exec(await git(root, ...identity, 'var', 'GIT_AUTHOR_IDENT')) ?? [];
  return { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_EDITOR: ':' };
}
