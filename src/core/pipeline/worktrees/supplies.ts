/** What a worktree needs besides its commit: submodules, copies of ignored files, and whatever `--setup` makes. */
import { existsSync, lstatSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { git, tryGit } from '../../git/run.ts';
import { isInside } from '../../store/workspace/project-file.ts';
import type { Folder } from './folders.ts';
import { type Repository, splitNames } from './repository.ts';

const INCLUDE_FILE = '.worktreeinclude';
const NETWORK_TIMEOUT_MS = 10 * 60_000;
/** Stands in for a file's stamp, because a copy stays out of the commit even if it was edited. */
const COPIED = 'copied';

/** The files that t2a put into a worktree, each with its stamp at the time. */
type Supplied = Record<string, string>;

const recordIn = ({ gitFolder }: Folder): string => path.join(gitFolder, 't2a-supplied.json');
const setupMarkIn = ({ gitFolder }: Folder): string => path.join(gitFolder, 't2a-set-up');

function stampOf(top: string, file: string): string {
  const stat = lstatSync(path.join(top, file), { throwIfNoEntry: false });
  return stat ? `${stat.size} ${stat.mtimeMs}` : 'deleted';
}

function suppliedIn(folder: Folder): Supplied {
  return existsSync(recordIn(folder)) ? JSON.parse(readFileSync(recordIn(folder), 'utf8')) : {};
}

function remember(folder: Folder, more: [file: string, stamp: string][]): void {
  if (more.length)
    writeFileSync(recordIn(folder), JSON.stringify({ ...suppliedIn(folder), ...Object.fromEntries(more) }));
}

export function copiesIn(folder: Folder): Set<string> {
  return new Set(Object.entries(suppliedIn(folder)).flatMap(([file, stamp]) => (stamp === COPIED ? file : [])));
}

/** Tells the files that t2a supplied from the task's own work. */
export function suppliedTest(folder: Folder): (file: string) => boolean {
  const supplied = suppliedIn(folder);
  return (file) => supplied[file] === COPIED || (file in supplied && supplied[file] === stampOf(folder.top, file));
}

/** The paths that differ from `HEAD`, each with git's two letters for its state in the index and on disk. */
export async function changedPaths(
  top: string,
  untracked: 'all' | 'no' = 'all',
): Promise<{ state: string; file: string }[]> {
  const options = ['--porcelain', '-z', '--no-renames', `--untracked-files=${untracked}`, '--ignore-submodules=none'];
  const entries = splitNames(await git(top, '--no-optional-locks', 'status', ...options));
  return entries.map((entry) => ({ state: entry.slice(0, 2), file: entry.slice(3).replace(/\/$/, '') }));
}

/** Returns what git said, if it failed. */
export async function updateSubmodules({ top }: Folder): Promise<string | undefined> {
  if (!existsSync(path.join(top, '.gitmodules'))) return undefined;
  const update = ['submodule', '--quiet', 'update', '--init', '--recursive'];
  const { ok, stderr } = await tryGit(top, update, { timeoutMs: NETWORK_TIMEOUT_MS });
  return ok ? undefined : stderr;
}

/** Copies the ignored files that `.worktreeinclude` lists. A link would let an agent change the user's own. */
export async function copyIncluded({ root }: Repository, folder: Folder): Promise<void> {
  const list = path.join(root, INCLUDE_FILE);
  if (!existsSync(list)) return;
  const input = await git(root, 'ls-files', '-z', '--others', '--ignored', `--exclude-from=${list}`, '--', ':!.t2a');
  const ignored = splitNames((await tryGit(root, ['check-ignore', '-z', '--stdin'], { input })).stdout);
  const absent = ignored.filter((file) => !lstatSync(path.join(folder.top, file), { throwIfNoEntry: false }));
  const { cp } = await import('node:fs/promises');
  remember(
    folder,
    absent.map((file) => [file, COPIED]),
  );
  for (const file of absent) {
    const source = path.join(root, file);
    if (!existsSync(source)) continue;
    // Links among the copied files, as in `node_modules/.bin`, only work as links.
    const link = lstatSync(source).isSymbolicLink() ? readlinkSync(source) : undefined;
    const staysInside =
      link !== undefined && !path.isAbsolute(link) && isInside(root, path.resolve(source, '..', link));
    await cp(
      source,
      path.join(folder.top, file),
      staysInside ? { verbatimSymlinks: true } : { dereference: true, recursive: true },
    );
  }
}

/** Runs `setUp` unless it has already succeeded in this worktree, and notes the files that it made. */
export async function setUpOnce<Result extends { passed: boolean }>(
  folder: Folder,
  setUp: () => Promise<Result>,
): Promise<Result | undefined> {
  if (existsSync(setupMarkIn(folder))) return undefined;
  // What a failed setup left is not the task's work, and this one may write it again.
  const isSupplied = suppliedTest(folder);
  const work = (await changedPaths(folder.top)).map(({ file }) => file).filter((file) => !isSupplied(file));
  const before = new Set([...work, ...copiesIn(folder)]);
  const result = await setUp();
  const made = (await changedPaths(folder.top)).filter(({ file }) => !before.has(file));
  remember(
    folder,
    made.map(({ file }) => [file, stampOf(folder.top, file)]),
  );
  if (result.passed) writeFileSync(setupMarkIn(folder), '');
  return result;
}
