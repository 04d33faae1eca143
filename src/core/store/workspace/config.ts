import { parseChoice, parseName } from '../../base/input/values.ts';
import { isRecord } from '../../base/system/decoding.ts';
import { recordEvent } from '../../board/history/event-rows.ts';
import type { Session } from '../../board/session.ts';
import { write } from '../../board/transaction.ts';
import { brokenSettings, readSettings, type Settings, textSetting, writeSettings } from './settings-file.ts';
import { mustMapNames } from './wording.ts';

export interface Config {
  /** The caller, when no flag or variable names one. */
  agent: string;
  /** Wrong names, and the right name for each. */
  agentAliases: Record<string, string>;
  /** The person at the board. */
  user: string;
}

function toConfig(settings: Settings, path: string): Config {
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

/** Runs under the database's write lock, so that two changes at once cannot lose one. Unknown keys survive. */
function changeConfig(session: Session, path: string, change: (config: Config) => Partial<Config>): Config {
  return write(session, (tx) => {
    const settings = readSettings(path) ?? {};
    const config = toConfig(settings, path);
    const after = change(config);
    const before = Object.fromEntries(Object.entries(config).filter(([key]) => key in after));
    recordEvent(tx, 'config.set', {}, { before, after });
    writeSettings(path, { ...settings, ...after });
    return { ...config, ...after };
  });
}

/** An empty name unsets the key. */
export function setConfig(session: Session, path: string, input: { key: string; name: string }): Config {
  const key = parseChoice(input.key, ['agent', 'user'], 'setting');
  const name = input.name.trim() && parseName(input.name, key);
  return changeConfig(session, path, () => ({ [key]: name }));
}

/** An empty `right` removes the alias. */
export function setAlias(session: Session, path: string, input: { wrong: string; right: string }): Config {
  const wrong = parseName(input.wrong, 'name');
  const right = input.right.trim() && parseName(input.right, 'name');
  return changeConfig(session, path, ({ agentAliases }) => ({
    agentAliases: Object.fromEntries(Object.entries({ ...agentAliases, [wrong]: right }).filter(([, name]) => name)),
  }));
}
