/** What a sandboxed agent may write and reach, whichever program's sandbox holds it. */

import { existsSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { realPathOf } from '../../../base/system/paths.ts';
import type { Phrase } from '../../../base/text/phrase.ts';
import { stateFolderOf } from '../../../store/workspace/state-folder.ts';
import type { AgentEvent, Fields, StartRequest } from '../program.ts';
import { homeOf } from '../trust.ts';
import { prepareCaches, switchPnpmStore } from './caches.ts';
import { registriesOf } from './registries.ts';

/** How one start of a program is confined. */
export interface Sandbox {
  /** These take the place of the request's `extra`, and include it. */
  args: string[];
  env?: Record<string, string>;
  /** Whether the program's shell is in a sandbox, where the `t2a` command cannot write to the board. */
  isShellSandboxed: boolean;
  /** What to tell the user, once. */
  notice?: Phrase | undefined;
  /** The refusals that a line of the stream shows, although the program does not call them that. */
  refusalsIn?(line: Fields): AgentEvent[];
  /** Runs once the program has exited, and gives the refusals that its stream left out. */
  finish?(conversation: string | null): Promise<AgentEvent[]>;
}

export interface Bounds {
  top: string;
  /** The clone's `.git`. Unset in a shared folder, where the repository is the user's. */
  ownGit: string | undefined;
  cache: string;
  /** These stay read-only even where they lie in a writable folder, such as the temporary one. */
  readOnly: string[];
  /** Hosts, each with its port if it is not the usual one. */
  registries: string[];
  /** The variables that lead package managers to `cache`. */
  env: Record<string, string>;
  /** To be called once the program has exited, so that package managers work outside the sandbox again. */
  release(): void;
}

/** Git starts the programs that these name, and t2a runs git in the clone outside any sandbox. */
const GIT_CONTROLS = ['config', 'config.initial', 'hooks'];

/** Removes a link that an agent left at this path, which would lead t2a or the next sandbox to write somewhere else. */
export function withoutLink(file: string): string {
  if (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(file);
  return file;
}

export function boundsOf(request: StartRequest): Bounds {
  const { checkout, mainCheckout, sharedGitFolder, server, cwd, env } = request;
  const top = realPathOf(request.ordinary.top);
  const ownGit = checkout && withoutLink(path.join(top, '.git'));
  // Inside `.git`, the cache is never taken for work, and goes with the clone.
  const cache = withoutLink(path.join(ownGit ?? realPathOf(stateFolderOf(env)), 'sandbox-cache'));
  mkdirSync(cache, { recursive: true, mode: 0o700 });
  const database = server.env.T2A_DB && realPathOf(server.env.T2A_DB);
  const readOnly = [
    ...[checkout, mainCheckout, sharedGitFolder, stateFolderOf(env), path.join(homeOf(env), '.t2a')],
    ...(database ? [database, `${database}-wal`, `${database}-shm`] : []),
    ...(ownGit ? GIT_CONTROLS.map((name) => path.join(ownGit, name)) : []),
  ].flatMap((file) => (file && existsSync(file) ? realPathOf(file) : []));
  return {
    top,
    ownGit,
    cache,
    readOnly: [...new Set(readOnly)].filter((file) => file !== top),
    registries: registriesOf(request),
    env: prepareCaches({ cache, top, cwd, env }),
    release: switchPnpmStore({ cache, top, cwd, env }),
  };
}

/** What a failed command prints when a sandbox has stopped it, on Linux and on macOS. */
export const DENIED = /read-only file system|\bEROFS\b|operation not permitted|\bEPERM\b|readonly database/i;

/** The values of a flag, in both the forms `--flag value` and `--flag=value`. */
export const valuesOf = (args: readonly string[], ...flags: string[]): string[] =>
  args.flatMap((word, at) => {
    if (flags.includes(args[at - 1] ?? '')) return word;
    return flags.some((flag) => word.startsWith(`${flag}=`)) ? word.slice(word.indexOf('=') + 1) : [];
  });
