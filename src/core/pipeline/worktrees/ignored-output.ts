/** Ignored files that are a run's result. No patch carries them, so their folder must stay. */
import { lstatSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { ignoredPaths } from '../../git/files.ts';
import { stampOf } from './supplies.ts';

/** Whatever is in these can be installed or generated again. */
const REPRODUCIBLE = /(^|\/)(node_modules|\.venv|venv|vendor|__pycache__|\.\w*cache|\.git|\.DS_Store)(\/|$)/;
const MOST_NAMED = 20;

function* filesUnder(top: string, name: string): Generator<string> {
  const stat = REPRODUCIBLE.test(name) ? undefined : lstatSync(path.join(top, name), { throwIfNoEntry: false });
  if (stat?.isDirectory())
    for (const entry of readdirSync(path.join(top, name))) yield* filesUnder(top, `${name}/${entry}`);
  else if (stat) yield name;
}

/** Each ignored file of the clone, with its stamp. */
export async function ignoredFilesIn(top: string): Promise<Map<string, string>> {
  const files = (await ignoredPaths(top)).flatMap((name) => [...filesUnder(top, name)]);
  return new Map(files.map((file) => [file, stampOf(top, file)]));
}

/** Whether the text names the file, by its own name or by a folder that it is in, written with its slash. */
function isNamedIn(words: ReadonlySet<string>, file: string): boolean {
  const folders = [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
  const tails = [file, ...folders.map((folder) => file.slice(folder.length))];
  return [...tails, ...folders].some((name) => words.has(name)) || [...words].some((word) => word.endsWith(`/${file}`));
}

/**
 * The ignored files to keep, among those that the agent wrote: all of them if it produced no patch, and otherwise those
 * that its result names.
 */
export function outputAmong(
  before: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, string>,
  result: string,
  hasPatch: boolean,
): string[] {
  const written = [...after].flatMap(([file, stamp]) => (before.get(file) === stamp ? [] : file));
  if (!hasPatch) return written.slice(0, MOST_NAMED);
  const words = new Set(result.split(/[\s"'`()<>[\],;:，。：（）“”]+/).map((word) => word.replace(/^\.\/|\.$/g, '')));
  const hasSpaces = (file: string): boolean => file.includes(' ') && result.includes(path.basename(file));
  return written.filter((file) => isNamedIn(words, file) || hasSpaces(file)).slice(0, MOST_NAMED);
}
