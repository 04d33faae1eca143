/**
 * A private clone: a repository with its own refs, stash, index and config, which borrows the user's objects.
 * The functions here reset and clean files, so they are only ever given a folder that t2a made.
 */

import {
  appendFileSync,
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { commitAt } from './commits.ts';
import type { ConfigEntry } from './config.ts';
import { configText, readGitConfig, settingIn, subsectionsWith } from './config.ts';
import { changeRefs, readRefs } from './refs.ts';
import type { GitRepository } from './repository.ts';
import { askGit, git, gitError, tryGit } from './run.ts';

const NETWORK_TIMEOUT_MS = 10 * 60_000;

/** A push to this address always fails, and git's error then shows the address, which gives the reason. */
const NO_PUSH_URL = 'pushing-is-left-to-t2a://';

/**
 * The settings that a clone does not get. They describe the user's own checkout or disk, or are includes that have been
 * resolved already. If `core.hooksPath` were copied, a tool that installs hooks in the clone could overwrite the
 * user's.
 */
const NOT_COPIED =
  /^(core\.(bare|worktree|repositoryformatversion|sparse\w*|filemode|ignorecase|symlinks|precomposeunicode|fsmonitor|splitindex|hookspath)$|(extensions|branch|include|includeif|index|maintenance)\.)/;

const COPIED_FILES = ['shallow', 'info/exclude', 'info/attributes', 'git-crypt'];

type Setting = Omit<ConfigEntry, 'scope'>;

/** An address such as `../shop.git` means a folder beside the user's checkout, not beside the clone. */
function withAbsoluteAddress(root: string, { key, value }: Setting): Setting {
  const isLocal = /^remote\..*\.(push)?url$/.test(key) && value !== undefined && /^[^:~]+$/.test(value);
  return { key, value: isLocal ? path.resolve(root, value) : value };
}

/**
 * The settings that apply in the user's checkout but not in the clone `top`, such as an identity that `includeIf`
 * picks.
 */
async function usersSettings({ root, gitFolder, config }: GitRepository, top: string): Promise<Setting[]> {
  const isConditional = config.some(({ key }) => key.startsWith('includeif.'));
  const inherited = isConditional ? await readGitConfig(top) : config;
  const valuesOf = (entries: ConfigEntry[], key: string): string =>
    JSON.stringify(entries.filter((one) => one.key === key && one.scope !== 'local').map(({ value }) => value));
  const copied = config.filter(
    ({ scope, key }) =>
      !NOT_COPIED.test(key) &&
      (scope === 'local' || scope === 'worktree' || valuesOf(config, key) !== valuesOf(inherited, key)),
  );
  const largeFiles = path.resolve(gitFolder, settingIn(config, 'lfs.storage') ?? 'lfs');
  return [...copied.map((entry) => withAbsoluteAddress(root, entry)), { key: 'lfs.storage', value: largeFiles }];
}

function withoutPushing(settings: Setting[], remotes: string[]): Setting[] {
  return [
    ...settings.filter(({ key }) => !/^remote\..*\.pushurl$/.test(key)),
    ...remotes.map((name) => ({ key: `remote.${name}.pushurl`, value: NO_PUSH_URL })),
    // The empty prefix matches every address, so this also covers a path that is typed out, and a remote added later.
    { key: `url.${NO_PUSH_URL}.pushinsteadof`, value: '' },
    { key: 'lfs.pushurl', value: NO_PUSH_URL },
    // Nobody is there to unlock a key, and none of the commits that are made here will land.
    ...['commit.gpgsign', 'tag.gpgsign', 'maintenance.auto'].map((key) => ({ key, value: 'false' })),
    { key: 'gc.auto', value: '0' },
  ];
}

/** Replaces the clone's config, and so undoes whatever was set there. Only the lander's own push uses `mayPush`. */
export async function configureClone(repository: GitRepository, top: string, mayPush = false): Promise<void> {
  const file = path.join(top, '.git', 'config');
  const initial = readFileSync(`${file}.initial`, 'utf8');
  writeFileSync(file, initial);
  const settings = await usersSettings(repository, top);
  const remotes = subsectionsWith(repository.config, 'remote', 'url');
  writeFileSync(file, initial + configText(mayPush ? settings : withoutPushing(settings, remotes)));
}

/** Makes `top` a clone with no files and no branch yet. It has the user's tags, which `git describe` needs. */
export async function initClone(repository: GitRepository, top: string, target: string): Promise<void> {
  const { root, gitFolder, objectFormat, objectsFolder } = repository;
  const own = path.join(top, '.git');
  mkdirSync(top, { recursive: true });
  const [shared] = await Promise.all([
    readRefs(root, ['refs/tags', ...(target ? [`refs/remotes/*/${target}`] : [])]),
    git(top, 'init', '--quiet', '--template=', `--object-format=${objectFormat}`),
  ]);
  for (const folder of ['info', 'hooks']) mkdirSync(path.join(own, folder), { recursive: true });
  writeFileSync(path.join(own, 'objects', 'info', 'alternates'), `${objectsFolder}\n`);
  for (const name of COPIED_FILES.filter((one) => existsSync(path.join(gitFolder, one))))
    cpSync(path.join(gitFolder, name), path.join(own, name), { recursive: true, dereference: true });
  copyFileSync(path.join(own, 'config'), path.join(own, 'config.initial'));
  await configureClone(repository, top);
  await changeRefs(
    top,
    [...shared].map(([ref, { object }]) => ({ ref, to: object })),
  );
}

export async function initEmptyRepository(top: string): Promise<void> {
  await git(top, 'init', '--quiet', '--template=');
}

/** A git that was killed leaves its lock files. Call this only when nothing else can be working in the clone. */
export function removeStaleLocks(top: string, branch: string): void {
  for (const lock of ['index.lock', 'HEAD.lock', `refs/heads/${branch}.lock`, 'reftable/tables.list.lock']) {
    const file = path.join(top, '.git', lock);
    if (existsSync(file)) rmSync(file);
  }
}

/** Puts the clone on `branch` at `commit`, and discards all changes to tracked files. */
export async function checkOutBranch(top: string, branch: string, commit: string): Promise<void> {
  await git(top, 'checkout', '--quiet', '--force', '--no-track', '-B', branch, commit, '--');
}

/** Puts the clone on `branch` at `commit`, and leaves its files as they are. */
export async function attachBranch(top: string, branch: string, commit: string): Promise<void> {
  await git(top, 'symbolic-ref', 'HEAD', `refs/heads/${branch}`);
  await git(top, 'reset', '--quiet', '--mixed', commit, '--');
}

/** Gives the index and the files this tree, as if a commit of it were about to be made. */
export async function stageTree(top: string, tree: string): Promise<void> {
  await git(top, 'read-tree', '--reset', '-u', tree);
}

/** Deletes all that is not tracked, ignored files included. */
export async function removeUntracked(top: string): Promise<void> {
  await git(top, 'clean', '--quiet', '-ffdx');
  if (existsSync(path.join(top, '.gitmodules')))
    await tryGit(top, ['submodule', '--quiet', 'foreach', '--recursive', 'git reset -q --hard && git clean -qffdx']);
}

/** Forgets an unfinished merge, rebase or the like, and leaves the files as they are. */
export async function quitOperation(top: string, operation: string): Promise<void> {
  await tryGit(top, [operation, '--quit']);
}

/** Starts a merge, and leaves it unfinished whether it conflicts or not. */
export async function startMerge(top: string, identity: string[], commit: string, message: string): Promise<void> {
  const options = ['--quiet', '--no-ff', '--no-commit', '--no-squash', '--no-verify-signatures', '--no-autostash'];
  const result = await tryGit(top, [...identity, 'merge', ...options, `--message=${message}`, commit]);
  if (!(await commitAt(top, 'MERGE_HEAD'))) throw gitError(top, result);
}

/** Returns what git said, if it failed. A submodule borrows the objects of the user's copy too, and cannot push either. */
export async function updateSubmodules(top: string): Promise<string | undefined> {
  if (!existsSync(path.join(top, '.gitmodules'))) return undefined;
  const borrowing = ['-c', 'submodule.alternateLocation=superproject', '-c', 'submodule.alternateErrorStrategy=info'];
  const { ok, stderr } = await tryGit(top, [...borrowing, 'submodule', '--quiet', 'update', '--init', '--recursive'], {
    timeoutMs: NETWORK_TIMEOUT_MS,
  });
  const noPushing = `git config remote.origin.pushurl ${NO_PUSH_URL} && git config url.${NO_PUSH_URL}.pushInsteadOf ''`;
  await tryGit(top, ['submodule', '--quiet', 'foreach', '--recursive', noPushing]);
  return ok ? undefined : stderr;
}

/** Whether all of a nested repository's work is committed, and is on one of its remotes or tags. */
export async function isPublished(folder: string): Promise<boolean> {
  const unpublished = await askGit(folder, 'rev-list', '--max-count=1', 'HEAD', '--not', '--remotes', '--tags');
  return unpublished === '' && (await askGit(folder, 'status', '--porcelain')) === '';
}

/** Copies a commit's objects from the clone into the user's repository. No ref changes there. */
export async function fetchFromClone(root: string, top: string, commit: string, known: string): Promise<void> {
  const settings = ['protocol.file.allow=always', 'protocol.version=2'].flatMap((setting) => ['-c', setting]);
  const options = ['--quiet', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--no-auto-maintenance'];
  await git(root, ...settings, 'fetch', ...options, `--negotiation-tip=${known}`, '--', top, commit);
}

/** Has git ignore these files in the clone, so that an agent's `git add --all` does not take them along. */
export function ignoreInClone(top: string, files: readonly string[]): void {
  const patterns = files.map((file) => `\n/${file.replace(/[*?[\\ ]/g, '\\$&').replaceAll('\n', '?')}`);
  appendFileSync(path.join(top, '.git', 'info', 'exclude'), `${patterns.join('')}\n`);
}
