/** What `run` in `.t2a.json` may hold: the flags of `t2a run`, and its command. */
import { isRecord } from '../../base/system/decoding.ts';
import { nearest } from '../../base/text/nearest.ts';
import { brokenSettings } from './settings-file.ts';
import * as say from './wording.ts';

/** A count is kept as text, like its flag, so that both are validated by the same rule. */
interface Values {
  text: string;
  count: string;
  switch: boolean;
  list: string[];
}

/** Everything that can be saved. A new flag of `run` needs only a line here. */
const KINDS = {
  with: 'text',
  reviewWith: 'text',
  workers: 'count',
  label: 'list',
  where: 'text',
  check: 'text',
  trustExit: 'switch',
  submit: 'switch',
  worktree: 'switch',
  setup: 'text',
  teardown: 'text',
  land: 'switch',
  into: 'text',
  squash: 'switch',
  push: 'switch',
  pr: 'switch',
  autoMerge: 'switch',
  keep: 'switch',
  batch: 'count',
  watch: 'switch',
  once: 'switch',
  maxRuns: 'count',
  for: 'text',
  budget: 'count',
  timeout: 'text',
  idle: 'text',
  max: 'count',
  backoff: 'text',
  lease: 'text',
  command: 'list',
} as const satisfies Record<string, keyof Values>;

export type RunSetting = keyof typeof KINDS;

/** A setting that was not given is undefined. */
export type RunSettings = { [Name in RunSetting]?: Values[(typeof KINDS)[Name]] | undefined };

export const runSettingNames = (): RunSetting[] => Object.keys(KINDS) as RunSetting[];

/** What one command was given. `off` names the settings that it is to go without, as `--no-check` does. */
export type GivenSettings = RunSettings & { off?: readonly RunSetting[] | undefined };

/** `reviewWith` is `review-with`. */
export const flagNameOf = (name: RunSetting): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/**
 * Merges the saved settings with the given ones, which win. Saved settings that the command turned off are left out.
 */
export function mergeWithSaved(
  saved: RunSettings,
  given: GivenSettings,
  names: readonly RunSetting[] = runSettingNames(),
): GivenSettings {
  const { off = [] } = given;
  const kept = names.filter((name) => !off.includes(name));
  return { ...givenSettings(saved, kept), ...givenSettings(given, names), ...(off.length > 0 && { off }) };
}

/** No program can be given an argument that holds a NUL. */
const isText = (value: unknown): boolean => typeof value === 'string' && !value.includes('\0');

const FITS: Record<keyof Values, (value: unknown) => boolean> = {
  text: isText,
  count: (value) => typeof value === 'number' || isText(value),
  switch: (value) => typeof value === 'boolean',
  list: (value) => Array.isArray(value) && value.every(isText),
};

/** Those of the named settings that have a value, in the order of the names. An empty list is no value. */
export function givenSettings(settings: RunSettings, names: readonly RunSetting[] = runSettingNames()): RunSettings {
  const hasValue = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : value !== undefined);
  return Object.fromEntries(names.filter((name) => hasValue(settings[name])).map((name) => [name, settings[name]]));
}

export function parseRunSettings(run: unknown, file: string): RunSettings {
  if (!isRecord(run)) throw brokenSettings(file, say.RUN_MUST_BE_OBJECT);
  const names = runSettingNames();
  const entries = Object.entries(run).map(([key, value]) => {
    const name = names.find((known) => known === key);
    if (!name) throw brokenSettings(file, say.unknownRunSetting(key, nearest(key.replace(/^-+/, ''), names), names));
    if (!FITS[KINDS[name]](value)) throw brokenSettings(file, say.wrongRunSetting(name, KINDS[name]));
    return [name, typeof value === 'number' ? String(value) : value];
  });
  return givenSettings(Object.fromEntries(entries));
}

/** The settings as the file holds them. */
export function storedForm(settings: RunSettings): Record<string, unknown> {
  const isCount = (name: string, value: unknown): boolean =>
    KINDS[name as RunSetting] === 'count' && String(Number(value)) === value;
  return Object.fromEntries(
    Object.entries(givenSettings(settings)).map(([name, value]) => [
      name,
      isCount(name, value) ? Number(value) : value,
    ]),
  );
}
