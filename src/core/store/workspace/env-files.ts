/** The secrets in `.env` files. */

import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { parseEnv } from 'node:util';
import { encodingAtStart } from '../../base/system/decoding.ts';
import { ancestors } from '../../base/system/paths.ts';
import { type Secret, secretValuesIn } from '../../base/text/secrets.ts';
import { findCheckout, usersFolder } from './checkout.ts';

const PUBLISHED_EXAMPLE = /\.(example|sample|template|dist|defaults)\b/;

export function isEnvFile(file: string): boolean {
  const name = path.basename(file);
  const hasEnvName = name.endsWith('.env') || name.startsWith('.env.') || name === '.envrc' || name === '.dev.vars';
  return hasEnvName && !PUBLISHED_EXAMPLE.test(name);
}

/** What has gone, or what a sandbox hides, holds no secret that this process could have been given. */
function unlessUnreadable<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function secretsInFile(file: string): Secret[] {
  // Python's virtual environments are often folders named `.env`. A password manager may put a named pipe there, and
  // reading that would wait for its owner.
  if (!statSync(file).isFile()) return [];
  const bytes = readFileSync(file);
  const text = new TextDecoder(encodingAtStart(bytes)).decode(bytes);
  const variables = Object.entries(parseEnv(text.replace(/\r\n?/g, '\n')));
  // Node 20 takes a line that sets nothing, such as a command in `.envrc`, for the start of the next variable's name.
  return variables.flatMap(([name, value]) => secretValuesIn({ [name.split(/\s/).at(-1) ?? name]: value }));
}

/** Reads those of these files under `top` that are `.env` files. */
export const secretsInEnvFiles = (top: string, files: readonly string[]): Secret[] =>
  files.filter(isEnvFile).flatMap((file) => unlessUnreadable(() => secretsInFile(path.join(top, file))));

function foldersUpToCheckout(folder: string): string[] {
  const checkout = findCheckout(folder);
  if (!checkout) return [folder];
  const folders = ancestors(folder);
  return [...folders.slice(0, folders.indexOf(checkout.root) + 1), checkout.main];
}

/**
 * Reads the `.env` files of this folder, and of those above it in the repository. From a task's clone or a linked
 * worktree, it also reads those of the user's checkout.
 */
export function secretsInEnvFilesAround(cwd: string): Secret[] {
  const folders = new Set([...new Set([cwd, usersFolder(cwd)])].flatMap(foldersUpToCheckout));
  return [...folders].flatMap((folder) => unlessUnreadable(() => secretsInEnvFiles(folder, readdirSync(folder))));
}
