/** Reading and making commits. Nothing here touches a checkout or moves a branch. */
import { askGit, git, gitWithInput, splitLines, splitNames, tryGit } from './run.ts';

/** Where commits are made, and by whom. */
export interface Committer {
  root: string;
  /** Git options that supply whichever of a name and an address the user has not configured. */
  identity: string[];
}

export const commitAt = (folder: string, revision: string): Promise<string | undefined> =>
  askGit(folder, 'rev-parse', '--quiet', '--verify', `${revision}^{commit}`);

export const treeOf = (folder: string, commit: string): Promise<string> => git(folder, 'rev-parse', `${commit}^{tree}`);

/** The object that each revision names, or undefined where there is none. It starts git once, however many they are. */
export async function resolveAll(folder: string, revisions: readonly string[]): Promise<(string | undefined)[]> {
  if (revisions.length === 0) return [];
  const lines = await gitWithInput(folder, `${revisions.join('\n')}\n`, 'cat-file', '--batch-check=%(objectname)');
  return lines.split('\n').map((line) => (/^[\da-f]+$/.test(line) ? line : undefined));
}

/** Those of these commits that the repository has. */
export async function commitsPresent(folder: string, commits: readonly string[]): Promise<Set<string>> {
  const found = await resolveAll(
    folder,
    commits.map((commit) => `${commit}^{commit}`),
  );
  return new Set(commits.filter((_, index) => found[index]));
}

/** Whether `commit` is `descendant` or in its history. A commit that this repository lacks is not. */
export async function isAncestor(folder: string, commit: string, descendant: string): Promise<boolean> {
  return commit === descendant || (await tryGit(folder, ['merge-base', '--is-ancestor', commit, descendant])).ok;
}

/** The latest commit that all of these have in their history. */
export const commonAncestor = (folder: string, commits: readonly string[]): Promise<string | undefined> =>
  askGit(folder, 'merge-base', '--octopus', ...commits);

/** Newest first. `selection` is revisions and options, as `git rev-list` takes them. */
export async function listCommits(folder: string, selection: readonly string[]): Promise<string[]> {
  return splitLines(await git(folder, 'rev-list', ...selection, '--'));
}

/** Those of these commits that are not in the history of `tip`. It starts git twice, however many they are. */
export async function commitsLacking(folder: string, tip: string, commits: readonly string[]): Promise<Set<string>> {
  if (commits.length === 0) return new Set();
  const here = await commitsPresent(folder, commits);
  const range = [...here, `^${tip}`, ''].join('\n');
  const beyond = new Set(splitLines(await gitWithInput(folder, range, 'rev-list', '--stdin')));
  return new Set(commits.filter((commit) => !here.has(commit) || beyond.has(commit)));
}

export interface LoggedCommit {
  commit: string;
  /** Its first parent, or "". */
  parent: string;
  message: string;
}

/** As `listCommits`, with each commit's message. */
export async function readLog(folder: string, selection: readonly string[]): Promise<LoggedCommit[]> {
  const format = ['--no-commit-header', '--encoding=UTF-8', '--format=%H %P%n%B%x00'];
  return splitNames(await git(folder, 'rev-list', ...format, ...selection, '--')).map((entry) => {
    const [, commit = '', parent = '', message = ''] = /^\s*(\w+) (\w*)[^\n]*\n(.*)$/s.exec(entry) ?? [];
    return { commit, parent, message };
  });
}

export interface ChangedFile {
  /** Git's letter: `A` for added, `D` for deleted, and `M` or `T` for changed. */
  status: string;
  file: string;
}

export function parseChanges(output: string): ChangedFile[] {
  const entries = splitNames(output);
  return entries.flatMap((status, at) => (at % 2 === 0 ? { status, file: entries[at + 1] ?? '' } : []));
}

/** A renamed file counts as one deleted and one added. */
export async function changesBetween(folder: string, from: string, to: string): Promise<ChangedFile[]> {
  return parseChanges(await git(folder, 'diff-tree', '-r', '-z', '--name-status', from, to));
}

export async function filesChanged(folder: string, from: string, to: string): Promise<string[]> {
  return (await changesBetween(folder, from, to)).map(({ file }) => file);
}

/**
 * The commits in `log` that differ from their first parent in any of these files. Git's own path filter is not used,
 * because it skips some merges.
 */
export async function commitsChanging(
  folder: string,
  log: LoggedCommit[],
  files: readonly string[],
): Promise<LoggedCommit[]> {
  if (log.length === 0) return [];
  const pairs = log.map(({ commit, parent }) => `${commit} ${parent}\n`).join('');
  const [commits, wanted, changed] = [new Set(log.map(({ commit }) => commit)), new Set(files), new Set<string>()];
  let current = '';
  for (const entry of splitNames(
    await gitWithInput(folder, pairs, 'diff-tree', '--stdin', '-r', '-z', '--name-only'),
  )) {
    if (commits.has(entry)) current = entry;
    else if (wanted.has(entry)) changed.add(current);
  }
  return log.filter(({ commit }) => changed.has(commit));
}

/** A file's bytes as they would be checked out, one character for each. Undefined if the commit has no such file. */
export async function checkedOutBytes(folder: string, commit: string, file: string): Promise<string | undefined> {
  const { ok, stdout } = await tryGit(folder, ['cat-file', '--filters', `${commit}:${file}`], { encoding: 'latin1' });
  return ok ? stdout : undefined;
}

const commitTreeArgs = ({ identity }: Committer, tree: string, parents: readonly string[]): string[] => [
  ...[...identity, '-c', 'i18n.commitEncoding=UTF-8', 'commit-tree'],
  ...[...parents.flatMap((parent) => ['-p', parent]), `${tree}^{tree}`],
];

/** Makes a commit that no branch points to yet. `tree` may also be a commit, whose files are then used. */
export function commitTree(by: Committer, tree: string, parents: readonly string[], message: string): Promise<string> {
  return gitWithInput(by.root, `${message.trimEnd()}\n`, ...commitTreeArgs(by, tree, parents));
}

/** A signing program that has not answered within this time is waiting for a person. */
const SIGNING_TIMEOUT_MS = 20_000;

/** As `commitTree`, with the user's signature. `refusal` is what the signer said, and is empty if it only waited. */
export async function commitSigned(
  by: Committer,
  tree: string,
  parents: readonly string[],
  message: string,
): Promise<{ commit: string } | { refusal: string }> {
  const options = { input: `${message.trimEnd()}\n`, timeoutMs: SIGNING_TIMEOUT_MS };
  const { ok, stdout, stderr, timedOut } = await tryGit(by.root, [...commitTreeArgs(by, tree, parents), '-S'], options);
  return ok ? { commit: stdout.trim() } : { refusal: timedOut ? '' : stderr };
}
