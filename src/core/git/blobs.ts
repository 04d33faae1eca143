/**
 * Reads files as the repository stores them. Git attributes, filters and diff drivers do not affect what is read here.
 */

import { mkdtemp, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { GitOptions } from './run.ts';
import { git, gitError, gitWithInput, joinNames, splitLines, splitNames, tryGit } from './run.ts';

export interface Entry {
  file: string;
  mode: string;
  id: string;
}

/** An added file has nothing `before`, and a deleted one nothing `after`. A renamed file has a different path in each. */
export interface EntryChange {
  before: Entry | undefined;
  after: Entry | undefined;
}

const LARGEST_READ_BYTES = 10_000_000;
const BYTES_AT_ONCE = 100_000_000;
/** The id of an empty file, in repositories that use SHA-1 and in those that use SHA-256. */
const EMPTY_BLOB = /^(e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda118543)/;

export const isEmptyFile = ({ id }: Entry): boolean => EMPTY_BLOB.test(id);

async function gitWith(folder: string, args: string[], options: GitOptions): Promise<string> {
  const result = await tryGit(folder, args, options);
  if (!result.ok || result.cut) throw gitError(folder, result);
  return result.stdout;
}

export async function entriesChanged(folder: string, from: string, to: string): Promise<EntryChange[]> {
  const fields = splitNames(await git(folder, 'diff-tree', '-r', '-z', '-M', '--raw', from, to));
  const changes: EntryChange[] = [];
  for (let at = 0; at < fields.length; ) {
    const [oldMode = '', mode = '', oldId = '', id = '', status = ''] = (fields[at++] ?? '').slice(1).split(' ');
    const oldFile = fields[at++] ?? '';
    const file = status.startsWith('R') ? (fields[at++] ?? '') : oldFile;
    changes.push({
      before: status === 'A' ? undefined : { file: oldFile, mode: oldMode, id: oldId },
      after: status === 'D' ? undefined : { file, mode, id },
    });
  }
  return changes;
}

/** The id of each file of a commit, by its path. */
export async function filesOf(folder: string, commit: string): Promise<Map<string, string>> {
  const lines = splitNames(await git(folder, 'ls-tree', '-r', '-z', '--full-tree', commit));
  return new Map(lines.map((line) => [line.slice(line.indexOf('\t') + 1), line.split(/[ \t]/, 3)[2] ?? '']));
}

/** The text of each blob, by its id. One of over 10 MB is left out, and so is a submodule's commit. */
export async function readBlobs(folder: string, ids: readonly string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (ids.length === 0) return texts;
  const batches: string[][] = [];
  let total = 0;
  for (const line of splitLines(
    await gitWithInput(folder, [...new Set(ids)].join('\n'), 'cat-file', '--batch-check'),
  )) {
    const [id = '', type, size] = line.split(' ');
    if (type !== 'blob' || Number(size) > LARGEST_READ_BYTES) continue;
    total += Number(size);
    const index = Math.floor(total / BYTES_AT_ONCE);
    batches[index] ??= [];
    batches[index].push(id);
  }
  for (const batch of batches) {
    const options = { input: batch.join('\n'), encoding: 'latin1' } as const;
    const output = await gitWith(folder, ['cat-file', '--batch=%(objectsize)'], options);
    let at = 0;
    for (const id of batch) {
      const start = output.indexOf('\n', at) + 1;
      const end = start + Number(output.slice(at, start));
      texts.set(id, Buffer.from(output.slice(start, end), 'latin1').toString());
      at = end + 1;
    }
  }
  return texts;
}

export const writeBlob = (folder: string, text: string): Promise<string> =>
  gitWithInput(folder, text, 'hash-object', '-w', '--no-filters', '--stdin');

/**
 * Whether any file of the commit contains this line. The text may be a secret, so it goes to git on stdin, where a list
 * of processes cannot show it.
 */
export async function commitHasText(folder: string, commit: string, text: string): Promise<boolean> {
  return (await tryGit(folder, ['grep', '--quiet', '--fixed-strings', '-f', '-', commit, '--'], { input: text })).ok;
}

/** The text of each `wanted` file of the commit that has any of these lines of text. */
export async function readFilesWithText(
  folder: string,
  commit: string,
  texts: readonly string[],
  wanted: (file: string) => boolean,
): Promise<string[]> {
  if (texts.length === 0) return [];
  const args = ['grep', '-lz', '--no-color', '--fixed-strings', '-f', '-', commit, '--'];
  const found = splitNames((await tryGit(folder, args, { input: texts.join('\n') })).stdout);
  const files = found.map((name) => name.slice(commit.length + 1)).filter(wanted);
  if (files.length === 0) return [];
  const ids = await filesOf(folder, commit);
  const blobs = await readBlobs(
    folder,
    files.flatMap((file) => ids.get(file) ?? []),
  );
  return [...blobs.values()];
}

/** The tree of `commit` after each of these calls to `update-index`, which are made on a throw-away index. */
async function updatedTree(
  folder: string,
  commit: string,
  updates: readonly { options: string[]; lines: readonly string[] }[],
  variables: Record<string, string> = {},
): Promise<string> {
  const scratch = await mkdtemp(path.join(os.tmpdir(), 't2a-'));
  const env = { ...variables, GIT_INDEX_FILE: path.join(scratch, 'index') };
  const whole = ['-c', 'core.sparseCheckout=false', '-c', 'core.splitIndex=false'];
  try {
    await gitWith(folder, [...whole, 'read-tree', commit], { env });
    for (const { options, lines } of updates)
      if (lines.length > 0)
        await gitWith(folder, [...whole, 'update-index', '-z', ...options], { env, input: joinNames(lines) });
    return (await gitWith(folder, [...whole, 'write-tree'], { env })).trim();
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Makes the tree that `commit` would have without the `removed` files and with the `added` ones. No checkout is touched. */
export function treeWith(
  folder: string,
  commit: string,
  removed: readonly Entry[],
  added: readonly Entry[],
): Promise<string> {
  const entries = [...removed.map((entry) => ({ ...entry, mode: '0' })), ...added];
  const lines = entries.map(({ mode, id, file }) => `${mode} ${id}\t${file}`);
  return updatedTree(folder, commit, [{ options: ['--index-info'], lines }]);
}

/** Makes the tree of `commit` with these files as they are on disk. It is stored in the `objectsFolder` of a private clone. */
export function treeOfCheckout(
  root: string,
  objectsFolder: string,
  commit: string,
  present: readonly string[],
  deleted: readonly string[],
): Promise<string> {
  const updates = [
    { options: ['--force-remove', '--stdin'], lines: deleted },
    { options: ['--add', '--remove', '--replace', '--stdin'], lines: present },
  ];
  return updatedTree(root, commit, updates, { GIT_OBJECT_DIRECTORY: objectsFolder });
}
