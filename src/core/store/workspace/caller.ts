/** Callers' names. They keep agents apart; they are not authentication. */
import os from 'node:os';
import { parseName } from '../../base/input/values.ts';
import { type Config, readConfig } from './config.ts';
import { type Environment, variable } from './environment.ts';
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

/** The right spelling of a name that was typed. */
export function aliased({ configPath }: { configPath: string }, name: string): string {
  return aliasIn(readConfig(configPath), name.trim());
}

/** The board always acts as the person, even when an agent's shell started it. */
export function personName({ env, configPath }: Workspace, user?: string): string {
  const config = readConfig(configPath);
  return parseName(aliasIn(config, user ?? (config.user || loginName(env))), 'user');
}

/** The claim that a runner passed down to the command working on this task. */
export function inheritedClaims(env: Environment): Map<number, string> {
  const claim = variable(env, 'CLAIM')?.value;
  const taskId = Number(variable(env, 'TASK_ID')?.value);
  return new Map(claim && Number.isInteger(taskId) ? [[taskId, claim]] : []);
}
