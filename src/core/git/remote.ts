/** Where a branch is pushed to, and fetching from and pushing to that place. */

import { commitAt } from './commits.ts';
import { isSet, settingIn, subsectionsWith } from './config.ts';
import type { GitRepository } from './repository.ts';
import { git, tryGit } from './run.ts';

const NETWORK = { timeoutMs: 10 * 60_000 };

export interface PushDestination {
  remote: string;
  /** The branch's name on the remote. */
  branch: string;
}

/** Why a bare `git push` would refuse. `upstream` is the branch that it tracks. */
export type PushRefusal =
  | { refused: 'no_remote' | 'no_upstream' | 'not_configured' }
  | { refused: 'other_upstream'; upstream: PushDestination };

/** The branch that `git pull` on this one would read, and the remote that new branches are pushed to, which may be a fork. */
export function upstreamOf(
  { config }: GitRepository,
  branch: string,
): (PushDestination & { pushRemote: string }) | undefined {
  const setting = (key: string): string | undefined => settingIn(config, key);
  const remotes = subsectionsWith(config, 'remote', 'url');
  const remote = setting(`branch.${branch}.remote`) ?? (remotes.length === 1 ? remotes[0] : 'origin');
  if (!remote || !remotes.includes(remote)) return undefined;
  return {
    remote,
    branch: setting(`branch.${branch}.merge`)?.replace('refs/heads/', '') ?? branch,
    pushRemote: setting(`branch.${branch}.pushremote`) ?? setting('remote.pushdefault') ?? remote,
  };
}

/**
 * Where a bare `git push` on this branch would go, by the rules of `push.default` in git-config(1). Git's own `@{push}`
 * gives no answer under the default setting when the push goes to another remote than the fetch.
 * `setsUpstream` lets a branch that tracks nothing go to one of the same name, as `git push -u` would.
 */
export async function pushDestinationOf(
  { root, config }: GitRepository,
  branch: string,
  setsUpstream: boolean,
): Promise<PushDestination | PushRefusal> {
  const setting = (key: string): string | undefined => settingIn(config, key);
  const remotes = subsectionsWith(config, 'remote', 'url');
  const fetchRemote = setting(`branch.${branch}.remote`) ?? (remotes.length === 1 ? remotes[0] : 'origin');
  const remote = setting(`branch.${branch}.pushremote`) ?? setting('remote.pushdefault') ?? fetchRemote;
  if (!remote || !remotes.includes(remote)) return { refused: 'no_remote' };
  if (setting(`remote.${remote}.push`) !== undefined) {
    if (setting(`remote.${remote}.push`) === 'HEAD') return { remote, branch };
    const mapped = await git(root, 'for-each-ref', '--format=%(push:remoteref)', `refs/heads/${branch}`);
    return mapped.startsWith('refs/heads/')
      ? { remote, branch: mapped.replace('refs/heads/', '') }
      : { refused: 'not_configured' };
  }
  const mode = setting('push.default') ?? 'simple';
  if (mode === 'nothing') return { refused: 'not_configured' };
  if (mode === 'current' || mode === 'matching' || (mode === 'simple' && remote !== fetchRemote))
    return { remote, branch };
  const tracked = setting(`branch.${branch}.merge`)?.replace('refs/heads/', '');
  if (tracked === undefined)
    return setsUpstream || isSet(config, 'push.autosetupremote') ? { remote, branch } : { refused: 'no_upstream' };
  if (remote === fetchRemote && (mode !== 'simple' || tracked === branch)) return { remote, branch: tracked };
  return { refused: 'other_upstream', upstream: { remote: fetchRemote ?? '', branch: tracked } };
}

/** `commit` is absent if the remote has no such branch. `failure` is what git said if the remote could not be asked. */
export async function fetchBranch(
  root: string,
  { remote, branch }: PushDestination,
): Promise<{ commit?: string | undefined; failure?: string }> {
  const tracking = `refs/remotes/${remote}/${branch}`;
  const options = ['--quiet', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--no-prune'];
  const { ok, stderr } = await tryGit(
    root,
    ['fetch', ...options, '--', remote, `+refs/heads/${branch}:${tracking}`],
    NETWORK,
  );
  // The ref is locked only when another fetch has just moved it.
  if (ok || stderr.includes('but expected')) return { commit: await commitAt(root, tracking) };
  return stderr.includes("couldn't find remote ref") ? {} : { failure: stderr };
}

/** The arguments that push this one commit and its history, never by force. */
export const pushArguments = (
  { remote, branch }: PushDestination,
  revision: string,
  ...options: string[]
): string[] => [
  ...['push', '--quiet', '--no-follow-tags', '--recurse-submodules=no', ...options],
  ...['--', remote, `${revision}:refs/heads/${branch}`],
];

/**
 * Git LFS uploads its files from a pre-push hook, which another tool's hook may have replaced. Then only pointers would
 * arrive, and nobody could clone. Returns what git said, if it failed.
 */
export async function uploadLargeFiles(
  { root, config }: GitRepository,
  remote: string,
  commit: string,
): Promise<string | undefined> {
  if (settingIn(config, 'filter.lfs.clean') === undefined) return undefined;
  const search = await tryGit(root, ['grep', '--quiet', 'filter=lfs', commit, '--', ':(glob)**/.gitattributes']);
  const upload = search.ok ? await tryGit(root, ['lfs', 'push', remote, commit], NETWORK) : undefined;
  return upload?.ok === false ? upload.stderr : undefined;
}

/** Pushes with no hooks. Returns what git said, if it failed. */
export async function pushCommit(root: string, to: PushDestination, commit: string): Promise<string | undefined> {
  const { ok, stderr } = await tryGit(root, pushArguments(to, commit), NETWORK);
  return ok ? undefined : stderr;
}
