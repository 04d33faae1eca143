/** The secrets in `.env` files. */

import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { parseEnv } from 'node:util';
import { encodingAtStart } from '../../base/system/decoding.ts';
import { type Secret, secretValuesIn } from '../../base/text/secrets.ts';

const PUBLISHED_EXAMPLE = /\.(example|sample|template|dist|defaults)\b/;
/** These folders are large, and a dependency's `.env` file is only a sample. */
const NOT_SEARCHED = new Set(['.git', 'node_modules', 'site-packages']);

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

/** Reads the `.env` files that lie directly in this folder. */
export const secretsInFolder = (folder: string): Secret[] =>
  unlessUnreadable(() => secretsInEnvFiles(folder, readdirSync(folder)));

/** The `.env` files in the subfolders of `top`, as paths from there. The folders nearest the top are searched first. */
export function envFilesBelow(top: string, mostFolders: number): string[] {
  const [folders, files]: [string[], string[]] = [[''], []];
  for (const folder of folders) {
    for (const entry of unlessUnreadable(() => readdirSync(path.join(top, folder), { withFileTypes: true }))) {
      if (!entry.isDirectory()) {
        if (folder !== '' && isEnvFile(entry.name)) files.push(folder + entry.name);
      } else if (folders.length < mostFolders && !NOT_SEARCHED.has(entry.name)) folders.push(`${folder}${entry.name}/`);
    }
  }
  return files;
}
