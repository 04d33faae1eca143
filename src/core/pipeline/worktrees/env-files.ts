/** The secrets in `.env` files. */

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseEnv } from 'node:util';
import { type Secret, secretValuesIn } from '../../base/text/secrets.ts';
import type { Environment } from '../../store/workspace/environment.ts';
import type { Folder } from './folders.ts';

/** `.env`, `.env.local`, `prod.env`, `.envrc` and `.dev.vars`, but not the examples that a project publishes. */
const ENV_FILE = /^(?!.*\.(example|sample|template|dist|defaults)\b)(\.env(rc|\..+)?|.+\.env|\.dev\.vars)$/;

export const isEnvFile = (file: string): boolean => ENV_FILE.test(path.basename(file));

function secretsInFile(file: string): Secret[] {
  try {
    return secretValuesIn(parseEnv(readFileSync(file, 'utf8')) as Record<string, string>);
  } catch {
    // It may have gone, or be a folder: Python's virtual environments are often named `.env`.
    return [];
  }
}

/** Reads those of these files under `top` that are `.env` files. */
export const secretsInEnvFiles = (top: string, files: readonly string[]): Secret[] =>
  files.filter(isEnvFile).flatMap((file) => secretsInFile(path.join(top, file)));

/** The secrets of the `.env` files that were copied into a clone. An agent may have moved a copy, so the originals count too. */
export function copiedSecrets(checkout: string, { top, notes }: Folder): Secret[] {
  const copies = Object.keys(notes.supplied).filter((file) => notes.supplied[file] === 'copy');
  return [checkout, top].flatMap((folder) => secretsInEnvFiles(folder, copies));
}

/** The secrets that whoever works in this folder, or else in the checkout, could have put into a patch. */
export function secretsWithinReach(checkout: string, folder: Folder | undefined, env: Environment): Secret[] {
  return [
    ...secretValuesIn(env),
    ...(folder ? copiedSecrets(checkout, folder) : []),
    ...secretsInEnvFiles(checkout, readdirSync(checkout)),
  ];
}
