import { isRecord } from '../../base/system/decoding.ts';
import { brokenSettings, readSettings, type Settings, textSetting } from './settings-file.ts';
import { mustMapNames } from './wording.ts';

export interface Config {
  /** The caller, when no flag or variable names one. */
  agent: string;
  /** Wrong names, and the right name for each. */
  agentAliases: Record<string, string>;
  /** The person at the board. */
  user: string;
}

export function toConfig(settings: Settings, path: string): Config {
  const aliases = settings.agentAliases ?? {};
  if (!isRecord(aliases) || !Object.values(aliases).every((name) => typeof name === 'string')) {
    throw brokenSettings(path, mustMapNames('agentAliases'));
  }
  return {
    agent: textSetting(settings, 'agent', path) ?? '',
    agentAliases: aliases as Record<string, string>,
    user: textSetting(settings, 'user', path) ?? '',
  };
}

export function readConfig(path: string): Config {
  return toConfig(readSettings(path) ?? {}, path);
}
