/** The few git calls that are made during a call to the board, and must therefore be synchronous. */

import { withoutGitRedirection } from './run.ts';

const TIMEOUT_MS = 5000;

function askGitSync(gitFolder: string, args: string[], input = ''): string {
  // Loading this module costs start-up time, and most commands never come here.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  // A partial clone would otherwise ask its remote for each commit that it lacks.
  const offline = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };
  const env = { ...withoutGitRedirection(process.env), ...offline };
  const options = { env, input, encoding: 'utf8', timeout: TIMEOUT_MS } as const;
  const { status, stdout } = spawnSync('git', ['--git-dir', gitFolder, ...args], options);
  return status === 0 ? stdout.trim() : '';
}

/**
 * The latest commit that other clones are likely to have too, or "" if there is no commit yet. It tells a clone of this
 * repository from an unrelated one.
 */
export function sharedCommit(gitFolder: string): string {
  return (
    askGitSync(gitFolder, ['merge-base', 'HEAD', '@{upstream}']) ||
    askGitSync(gitFolder, ['rev-parse', '--quiet', '--verify', 'HEAD^{commit}'])
  );
}

/** Those of the commits that the repository has. Only a full id counts, since a name such as `main` is found anywhere. */
export function commitsPresentSync(gitFolder: string, commits: readonly string[]): string[] {
  const ids = commits.filter((commit) => /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(commit));
  if (ids.length === 0) return [];
  const found = askGitSync(gitFolder, ['cat-file', '--batch-check'], `${ids.join('\n')}\n`);
  return ids.filter((id) => found.includes(`${id} commit `));
}

/** What the last commit has in these files, as one text. It is "" if git cannot say. */
export const committedText = (gitFolder: string, files: readonly string[]): string =>
  askGitSync(gitFolder, ['cat-file', '--batch'], files.map((file) => `HEAD:${file}\n`).join(''));
