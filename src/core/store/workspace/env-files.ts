/** The secrets in `.env` files. */

import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { parseEnv } from 'node:util';
import { encodingAtStart } from '../../base/system/decoding.ts';
import { ancestors, isInside } from '../../base/system/paths.ts';
import { type Secret, secretValuesIn } from '../../base/text/secrets.ts';
import { findCheckout, usersFolder } from './checkout.ts';

/** `.env`, `.env.local`, `prod.env`, `.envrc` and `.dev.vars`, but not the examples that a project publishes. */
const ENV_FILE = /^(?!.*\.(example|sample|template|dist|defaults)\b)(\.env(rc|\..+)?|.+\.env|\.dev\.vars)$/;

export const isEnvFile = (file: string): boolean => ENV_FILE.test(path.basename(file));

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
  return checkout ? [...ancestors(folder).filter((each) => isInside(checkout.root, each)), checkout.main] : [folder];
}

/**
 * Reads the `.env` files of this folder, and of those above it in the repository. From a task's clone or a linked
 * worktree, it also reads those of the user's checkout.
 */
export function secretsInEnvFilesAround(cwd: string): Secret[] {
  const folders = new Set([...new Set([cwd, usersFolder(cwd)])].flatMap(foldersUpToCheckout));
  return [...folders].flatMap((folder) => unlessUnreadable(() => secretsInEnvFiles(folder, readdirSync(folder))));
}
