/** The landing flags, judged before anything is changed. */

import { T2aError } from '../../base/errors.ts';
import { parseDuration } from '../../base/input/duration.ts';
import { parseWhole } from '../../base/input/values.ts';
import { DAY_MS } from '../../base/model.ts';
import type { GivenSettings, RunSetting } from '../../store/workspace/run-settings.ts';
import { mergeWithSaved } from '../../store/workspace/run-settings.ts';
import type { WorkingPlace } from '../../store/workspace/saved-run.ts';
import { acceptedSettings, readSavedRun } from '../../store/workspace/saved-run.ts';
import type { CheckLines } from '../checks/memory.ts';
import * as say from '../wording.ts';

/** Node's timers overflow a little beyond this. */
const LONGEST_MS = 24 * DAY_MS;

const DEFAULT_BATCH = 16;

export interface LandOptions extends CheckLines {
  into: string | undefined;
  squash: boolean;
  push: boolean;
  /** Work goes into pull requests, and the target is the remote's branch. */
  pr: boolean;
  /** `--no-pr` was given, so even work that was done under `--pr` is to land directly. */
  direct: boolean;
  autoMerge: boolean;
  keep: boolean;
  /** The most tasks that are checked together. */
  batch: number;
  timeoutMs: number;
  /** The settings that were turned off, which a remembered check must not bring back. */
  off?: GivenSettings['off'];
}

export type LandFlags = Pick<
  GivenSettings,
  | 'off'
  | 'into'
  | 'check'
  | 'setup'
  | 'teardown'
  | 'squash'
  | 'push'
  | 'pr'
  | 'autoMerge'
  | 'keep'
  | 'batch'
  | 'timeout'
> & {
  yes?: boolean;
  /** The tasks that were named, for a hint to repeat. */
  ids?: string[];
};

export const REVERT_SETTINGS: readonly RunSetting[] = [
  'check',
  'setup',
  'teardown',
  'push',
  'pr',
  'autoMerge',
  'timeout',
];
export const LAND_SETTINGS: readonly RunSetting[] = [...REVERT_SETTINGS, 'into', 'squash', 'keep', 'batch'];

function withSaved(place: WorkingPlace, given: LandFlags, names: readonly RunSetting[]): LandFlags {
  const saved = acceptedSettings(place, { given, names, confirmed: given.yes });
  return mergeWithSaved(saved, given, names);
}

export const flagsForRevert = (place: WorkingPlace, given: LandFlags): LandFlags =>
  withSaved(place, given, REVERT_SETTINGS);

/** A dry run starts no shell line and changes nothing, so it needs no acceptance. */
export function flagsForLand(
  place: WorkingPlace,
  given: LandFlags & { dryRun: boolean },
): LandFlags & { dryRun: boolean } {
  const { dryRun } = given;
  if (!dryRun) return { ...withSaved(place, given, LAND_SETTINGS), dryRun };
  return { ...mergeWithSaved(readSavedRun(place.cwd)?.settings ?? {}, given, LAND_SETTINGS), dryRun };
}

export function timerLength(value: string, field: string, leastMs: number): number {
  const ms = parseDuration(value, field);
  if (ms < leastMs || ms > LONGEST_MS) throw new T2aError('USAGE', say.outOfRange(`--${field}`, `${leastMs}ms`, '24d'));
  return ms;
}

export function landOptionsFrom(flags: LandFlags): LandOptions {
  const { into, check, setup, teardown, squash = true, push = false, keep = false, timeout = '1h' } = flags;
  // An empty line is usually an unset shell variable, and would pass every task.
  if (check?.trim() === '') throw new T2aError('USAGE', say.EMPTY_CHECK);
  const { pr = false, autoMerge = false } = flags;
  // `--no-pr` turns saved pull requests off, and their merging with them.
  if (autoMerge && flags.pr === undefined) throw new T2aError('USAGE', say.AUTO_MERGE_NEEDS_PR);
  return {
    ...{ into, check, setup, squash, keep, pr },
    off: flags.off,
    direct: flags.pr === false,
    push: push && !pr,
    autoMerge: autoMerge && pr,
    teardown: teardown?.trim() ? teardown : undefined,
    batch: parseWhole(flags.batch ?? DEFAULT_BATCH, '--batch', 1),
    timeoutMs: timerLength(timeout, 'timeout', 1),
  };
}
