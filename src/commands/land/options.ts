/** The landing flags, judged before anything is changed. */
import {
  acceptedSettings,
  DAY_MS,
  givenSettings,
  type LandOptions,
  parseDuration,
  type RunSetting,
  readSavedRun,
  T2aError,
} from '../../core/index.ts';
import * as say from './wording.ts';

/** Node's timers overflow a little beyond this. */
const LONGEST_MS = 24 * DAY_MS;

export type LandFlags = { [Name in keyof LandOptions]?: LandOptions[Name] | undefined } & {
  timeout?: string | undefined;
  yes?: boolean;
  /** The tasks that were named, for a hint to repeat. */
  ids?: string[];
};

const OF_REVERT: readonly RunSetting[] = ['check', 'setup', 'push', 'timeout'];
const OF_LAND: readonly RunSetting[] = [...OF_REVERT, 'into', 'squash', 'keep'];

function withSaved(given: LandFlags, names: readonly RunSetting[]): LandFlags {
  const saved = acceptedSettings({ env: process.env, cwd: process.cwd() }, { given, names, confirmed: given.yes });
  return { ...saved, ...givenSettings(given, names) };
}

export const flagsForRevert = (given: LandFlags): LandFlags => withSaved(given, OF_REVERT);

/** A dry run starts no shell line and changes nothing, so it needs no acceptance. */
export function flagsForLand(given: LandFlags & { dryRun: boolean }): LandFlags & { dryRun: boolean } {
  const { dryRun } = given;
  if (!dryRun) return { ...withSaved(given, OF_LAND), dryRun };
  return { ...readSavedRun(process.cwd())?.settings, ...givenSettings(given, OF_LAND), dryRun };
}

export function timerLength(value: string, field: string, leastMs: number): number {
  const ms = parseDuration(value, field);
  if (ms < leastMs || ms > LONGEST_MS) throw new T2aError('USAGE', say.outOfRange(`--${field}`, `${leastMs}ms`, '24d'));
  return ms;
}

export function landOptionsFrom(flags: LandFlags): LandOptions & { timeoutMs: number } {
  const { into, check, setup, squash = false, push = false, keep = false, timeout = '1h' } = flags;
  // An empty line is usually an unset shell variable, and would pass every task.
  if (check?.trim() === '') throw new T2aError('USAGE', say.EMPTY_CHECK);
  return {
    into,
    check,
    setup: setup?.trim() ? setup : undefined,
    squash,
    push,
    keep,
    timeoutMs: timerLength(timeout, 'timeout', 1),
  };
}
