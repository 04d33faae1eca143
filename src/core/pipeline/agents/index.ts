/** The hosts that `--with` knows. Each one's word is also the name of its program. */
import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';
import { type Environment, parseChoice, T2aError } from '../../index.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { gemini } from './gemini.ts';
import type { Host } from './program.ts';
import { opencode } from './opencode.ts';
import * as say from './wording.ts';

export const HOSTS = { claude, codex, gemini, opencode } satisfies Record<string, Host>;

export type HostName = keyof typeof HOSTS;

export const parseHost = (word: string): HostName =>
  parseChoice(word, Object.keys(HOSTS) as HostName[], 'agent program');

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

export function checkInstalled(name: HostName, env: Environment): void {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  if ((env.PATH ?? '').split(path.delimiter).some((folder) => isProgram(path.join(folder, file)))) return;
  throw new T2aError('RUN_FAILED', say.notInstalled(name, HOSTS[name]));
}
