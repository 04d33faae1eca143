/**
 * Where t2a keeps what belongs to one user on one machine, such as tasks' clones, and how a clone leads back to its
 * checkout.
 */

import { existsSync, readFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Environment } from './environment.ts';

/** The XDG specification says to ignore a relative path in the variable. */
export function stateFolderOf(env: Environment): string {
  const named = env.XDG_STATE_HOME;
  const home = env.HOME || env.USERPROFILE || os.homedir();
  return path.join(named && path.isAbsolute(named) ? named : path.join(home, '.local', 'state'), 't2a');
}

/** Where a task's clone came from. It is stored beside the clone, where an agent's git commands cannot change it. */
export interface CloneOrigin {
  /** The top of the user's checkout. */
  checkout: string;
  /** The variables that name the board and the project that the runner used. */
  board: Record<string, string>;
}

export const originFileOf = (top: string): string => `${top}.origin.json`;

/**
 * The clone that a folder is in. Clones lie two levels below a folder named `t2a`, so other folders cost no file
 * access.
 */
export function cloneAround(folder: string): (CloneOrigin & { top: string }) | undefined {
  const parts = folder.split(path.sep);
  for (let at = parts.indexOf('t2a'); at >= 0 && at + 2 < parts.length; at = parts.indexOf('t2a', at + 1)) {
    const top = parts.slice(0, at + 3).join(path.sep);
    const isClone =
      /-[\da-f]{8}$/.test(parts[at + 1] ?? '') && existsSync(path.join(top, '.git')) && existsSync(originFileOf(top));
    if (isClone) return { ...JSON.parse(readFileSync(originFileOf(top), 'utf8')), top };
  }
  return undefined;
}
