/** Changing the config file. Each change is recorded in the audit log. */

import { parseChoice, parseName } from '../base/input/values.ts';
import type { Config } from '../store/workspace/config.ts';
import { toConfig } from '../store/workspace/config.ts';
import { readSettings, writeSettings } from '../store/workspace/settings-file.ts';
import { recordEvent } from './history/event-rows.ts';
import type { Session } from './session.ts';
import { write } from './transaction.ts';

/**
 * Changes the file under the database's write lock, so that two changes at once cannot overwrite each other. Keys that
 * t2a does not know are kept.
 */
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
