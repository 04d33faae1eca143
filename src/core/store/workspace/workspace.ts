/** Which database, config and project a command uses, given its environment and its folder. */

import { existsSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { T2aError } from '../../base/errors.ts';
import { empty } from '../../base/input/wording.ts';
import { type Chosen, chosen, type Environment, variable } from './environment.ts';
import { findProjectFile } from './project-file.ts';
import { cloneAround, originFileOf } from './state-folder.ts';

/** The repository of a caller on another machine, as that machine described it. */
export interface RemoteRepository {
  host: string;
  /** The git folder that all of its worktrees share. */
  path: string;
  name: string;
  /** The commits that the board asked about and that this repository has. */
  commits?: string[];
  /** A commit that the repository's clones also have, and by which they can be recognised. */
  knownCommit?: string;
}

export interface WorkspaceOptions {
  env: Environment;
  cwd: string;
  /** The values of `--db` and `--project`. */
  db?: string | undefined;
  project?: string | undefined;
  /** The `host:folder` of a caller on another machine. */
  remoteCaller?: string | undefined;
  remoteRepository?: RemoteRepository | undefined;
}

export interface Workspace {
  env: Environment;
  cwd: string;
  database: Chosen;
  configPath: string;
  /** Undefined leaves the choice to the database's default. */
  project: Chosen | undefined;
  /** `host:folder`. */
  origin: string;
  /** The caller is on another machine, so its name must not come from this machine's config. */
  hasRemoteCaller: boolean;
  remoteRepository?: RemoteRepository | undefined;
}

const homeFolder = (env: Environment): string => env.HOME || env.USERPROFILE || os.homedir();

/** MCP hosts pass variables on without a shell, so `~` arrives unexpanded. */
export function absolutePath({ env, cwd }: Pick<Workspace, 'env' | 'cwd'>, given: string): string {
  return /^~([/\\]|$)/.test(given) ? path.join(homeFolder(env), given.slice(1)) : path.resolve(cwd, given);
}

export function homeDatabase(env: Environment): Chosen {
  const own = path.join(homeFolder(env), '.t2a', 't2a.db');
  const original = path.join(homeFolder(env), '.taskcli', 'taskcli.db');
  return !existsSync(own) && existsSync(original)
    ? { value: original, source: 'original' }
    : { value: own, source: 'default' };
}

export function openWorkspace(options: WorkspaceOptions): Workspace {
  const { env, cwd } = options;
  // An empty flag is usually an unset shell variable: falling back would act on the wrong board.
  if (options.db === '') throw new T2aError('USAGE', empty('--db'));
  if (options.project === '') throw new T2aError('USAGE', empty('--project'));
  const givenDatabase = chosen(options.db, '--db') ?? variable(env, 'DB');
  // A task's clone belongs to the board that its runner used, however that runner was told of it.
  const clone = givenDatabase ? undefined : cloneAround(cwd);
  const fromClone = (name: string): Chosen | undefined => clone && chosen(clone.board[name], originFileOf(clone.top));
  const namedDatabase = givenDatabase ?? fromClone('T2A_DB');
  const namedProject = chosen(options.project, '--project') ?? variable(env, 'PROJECT') ?? fromClone('T2A_PROJECT');
  const file = namedDatabase && namedProject ? undefined : findProjectFile(cwd);
  const database = namedDatabase ?? (file && chosen(file.db, file.path)) ?? homeDatabase(env);
  const databasePath = absolutePath(options, database.value);
  const config = variable(env, 'CONFIG')?.value;
  return {
    env,
    cwd,
    database: { ...database, value: databasePath },
    configPath: config ? absolutePath(options, config) : path.join(path.dirname(databasePath), 'config.json'),
    project: namedProject ?? (file && chosen(file.project, file.path)),
    origin: options.remoteCaller ?? `${os.hostname()}:${cwd}`,
    hasRemoteCaller: options.remoteCaller !== undefined,
    remoteRepository: options.remoteRepository,
  };
}
