/** Finding the GitHub repository behind a remote. */
import { settingIn } from '../../../../git/config.ts';
import type { GitRepository } from '../../../../git/repository.ts';
import { askGit } from '../../../../git/run.ts';
import { api, GhError, tryGh } from './run.ts';

export interface RepositoryName {
  host: string;
  owner: string;
  name: string;
}

export interface GitHubRepository extends RepositoryName {
  defaultBranch: string;
  canPush: boolean;
  /** The repository that this one is a fork of. */
  parent?: RepositoryName;
}

export const pathOf = ({ owner, name }: RepositoryName): string => `repos/${owner}/${name}`;

async function hostBehindSshAlias(alias: string): Promise<string> {
  const { execFile } = await import('node:child_process');
  return new Promise((resolve) => {
    execFile('ssh', ['-G', '--', alias], { timeout: 5000 }, (_, settings) =>
      resolve(/^hostname (\S+)$/m.exec(settings)?.[1] ?? alias),
    );
  });
}

/**
 * Whether gh is set up for this host. Tokens in the environment are ignored, because gh would offer them to any host at
 * all.
 */
async function isKnownHost(host: string): Promise<boolean> {
  if (host === 'github.com' || host === process.env.GH_HOST?.toLowerCase()) return true;
  const noTokens = { GH_TOKEN: '', GITHUB_TOKEN: '', GH_ENTERPRISE_TOKEN: '', GITHUB_ENTERPRISE_TOKEN: '' };
  return (await tryGh(['auth', 'token', `--hostname=${host}`], '', noTokens)).code === 0;
}

const REMOTE_URL = /^(?:([a-z+]+):\/\/)?(?:[^/]*@)?(\w[\w.-]*)(?::\d+\/|:\/?|\/)([\w-]+)\/([\w.-]+?)(?:\.git)?\/?$/i;

async function repositoryAt(url: string): Promise<RepositoryName | undefined> {
  const [, scheme = 'ssh', written, owner, name] = REMOTE_URL.exec(url) ?? [];
  if (!written || !owner || !name || !url.includes(':')) return undefined;
  const known = async (address: string): Promise<RepositoryName | undefined> => {
    const host = address.toLowerCase().replace(/^(ssh|www)\.(?=github\.com$)/, '');
    return (await isKnownHost(host)) ? { host, owner, name } : undefined;
  };
  return (await known(written)) ?? (scheme.includes('ssh') ? known(await hostBehindSshAlias(written)) : undefined);
}

/** The repository in a remote's address, if that is on a GitHub host that gh knows. GitHub itself is not asked. */
export async function repositoryNamedBy(
  { root, config }: Pick<GitRepository, 'root' | 'config'>,
  remote: string,
  use: 'fetch' | 'push' = 'fetch',
): Promise<RepositoryName | undefined> {
  const pushUrl = use === 'push' ? settingIn(config, `remote.${remote}.pushurl`) : undefined;
  // Git's `insteadOf` may turn an address on GitHub into a mirror's, or a short name into an address on GitHub.
  const rewritten = await askGit(root, 'remote', 'get-url', ...(use === 'push' ? ['--push'] : []), '--', remote);
  return (
    (await repositoryAt(rewritten ?? '')) ??
    (await repositoryAt(pushUrl ?? settingIn(config, `remote.${remote}.url`) ?? ''))
  );
}

export interface RestRepository {
  name: string;
  owner: { login: string };
  default_branch: string;
  permissions?: { push: boolean };
  parent?: RestRepository;
  allow_squash_merge?: boolean;
  allow_merge_commit?: boolean;
}

/**
 * The repository behind a remote, under its present name. It also proves that gh is installed and signed in.
 * With `use` set to `push`, it is the one that a push to that remote reaches.
 */
export async function findRepository(
  repository: Pick<GitRepository, 'root' | 'config'>,
  remote: string,
  use: 'fetch' | 'push' = 'fetch',
): Promise<GitHubRepository> {
  const named = await repositoryNamedBy(repository, remote, use);
  if (!named) throw new GhError('not_github', remote);
  const found = await api<RestRepository>(named.host, pathOf(named));
  const nameOf = ({ owner, name }: RestRepository): RepositoryName => ({ host: named.host, owner: owner.login, name });
  return {
    ...nameOf(found),
    defaultBranch: found.default_branch,
    canPush: found.permissions?.push ?? true,
    ...(found.parent && { parent: nameOf(found.parent) }),
  };
}
