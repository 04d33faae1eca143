/** `ui.json`: one profile of settings for each way of reaching the board. Nothing but the live board reads it. */
import path from 'node:path';
import {
  asT2aError,
  type Environment,
  isRecord,
  type Phrase,
  readSettings,
  variable,
  type Workspace,
  writeSettings,
} from '../core/index.ts';
import { choicesOf, DEFAULT_SETTINGS, SETTING_NAMES, type Settings } from './settings.ts';
import { SETTINGS_FILE } from './wording.ts';

export interface SettingsFile {
  path: string;
  profile: string;
}

type Json = Record<string, unknown>;

function profileOf(env: Environment): string {
  const device = variable(env, 'DEVICE')?.value.trim();
  if (device) return `device:${device}`;
  return env.SSH_CONNECTION || env.SSH_TTY ? 'ssh' : 'local';
}

export function settingsFileOf({ configPath, env }: Workspace): SettingsFile {
  return { path: path.join(path.dirname(configPath), 'ui.json'), profile: profileOf(env) };
}

function read(file: SettingsFile): { whole: Json; own: Json } | { fault: Phrase } {
  try {
    const whole = readSettings(file.path) ?? {};
    const own = whole[file.profile] ?? {};
    return isRecord(own) ? { whole, own } : { fault: SETTINGS_FILE.badProfile(file.path, file.profile) };
  } catch (error) {
    return { fault: asT2aError(error).wording.message };
  }
}

/** `fault` says what is wrong with the file. Defaults stand in for whatever could not be read. */
export function loadSettings(file: SettingsFile): { settings: Settings; fault: Phrase | undefined } {
  const found = read(file);
  if ('fault' in found) return { settings: DEFAULT_SETTINGS, fault: found.fault };
  const given = SETTING_NAMES.filter((name) => name in found.own);
  const good = given.filter((name) => choicesOf(name).some((value) => value === found.own[name]));
  const bad = given.find((name) => !good.includes(name));
  return {
    settings: { ...DEFAULT_SETTINGS, ...Object.fromEntries(good.map((name) => [name, found.own[name]])) },
    fault: bad && SETTINGS_FILE.badValue(file.path, bad, choicesOf(bad).join(', ')),
  };
}

/**
 * Reads the file afresh and changes only these settings, so that flags are never saved and another board's choices
 * survive. Returns why it could not, if it could not.
 */
export function saveSettings(file: SettingsFile, changes: Partial<Settings>): Phrase | undefined {
  const found = read(file);
  if ('fault' in found) return found.fault;
  try {
    writeSettings(file.path, { ...found.whole, [file.profile]: { ...found.own, ...changes } });
    return undefined;
  } catch (error) {
    return asT2aError(error).wording.message;
  }
}
