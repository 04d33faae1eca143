/** Callers' names. They keep agents apart; they are not authentication. */
import os from 'node:os';
import { parseName } from '../../base/input/values.ts';
import { type Config, readConfig } from './config.ts';
import { type Environment, runnerVariables, variable } from './environment.ts';
import type { Workspace } from './workspace.ts';

export function loginName(env: Environment): string {
  try {
    return env.USER || env.LOGNAME || env.USERNAME || os.userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return 'user';
  }
}

export const aliasIn = ({ agentAliases }: Config, name: string): string =>
  (Object.hasOwn(agentAliases, name) && agentAliases[name]) || name;

/** Applies the config's aliases to a name that was typed. */
export function aliased({ configPath }: { configPath: string }, name: string): string {
  return aliasIn(readConfig(configPath), name.trim());
}

/**
 * The name that the full-screen board acts under. It is always the person's, even when an agent's shell started the
 * board.
 */
export function personName({ env, configPath }: Workspace, user?: string): string {
  const config = readConfig(configPath);
  return parseName(aliasIn(config, user ?? (config.user || loginName(env))), 'user');
}

export interface InheritedClaim {
  id: number;
  claim: string;
}

/** The claim that a runner passed down to the command working on this task. */
export function inheritedClaim(env: Environment): InheritedClaim | undefined {
  const source = runnerVariables(env) ?? env;
  const claim = variable(source, 'CLAIM')?.value;
  const id = Number(variable(source, 'TASK_ID')?.value);
  return claim && Number.isInteger(id) ? { id, claim } : undefined;
}
