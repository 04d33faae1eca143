/** The flags that `land`, `run` and `task revert` share. */
import type { RunSetting } from '../../core/index.ts';
import { Option } from '../shell/index.ts';

export const intoFlag = (): string | undefined =>
  Option.String('--into', { description: 'Land on this branch, creating it if need be' });

export const checkFlag = (): string | undefined =>
  Option.String('--check', { description: 'A shell line that the work must pass' });

export const setupFlag = (): string | undefined =>
  Option.String('--setup', {
    description: "A shell line that makes a new clone ready (default: from the project's lock files)",
  });

/**
 * The parser handles `--no-setup` like every `--no-<name>`. It is declared so that help lists it, since it also turns
 * off a setup that was found rather than saved.
 */
export const noSetupFlag = (): boolean => Option.Boolean('--no-setup', false, { description: 'Run no setup' });

export const teardownFlag = (): string | undefined =>
  Option.String('--teardown', { description: 'A shell line that runs before a clone is removed' });

export const squashFlag = (): boolean | undefined =>
  Option.Boolean('--squash', {
    description: 'Land each task as one commit (the default); --no-squash adds a merge commit',
  });

export const batchFlag = (): string | undefined =>
  Option.String('--batch', { description: 'Check at most this many tasks together (default 16)' });

/** To the core, and in saved settings, `--no-setup` is an empty setup. */
export function withSetupChoice<Flags extends { off: RunSetting[] }>(flags: Flags): Flags {
  return flags.off.includes('setup') ? { ...flags, setup: '' } : flags;
}

export const pushFlag = (): boolean | undefined =>
  Option.Boolean('--push', { description: 'Push what lands to where `git push` would' });

export const prFlag = (): boolean | undefined =>
  Option.Boolean('--pr', { description: 'Open a GitHub pull request for each task, and follow it until it is merged' });

export const autoMergeFlag = (): boolean | undefined =>
  Option.Boolean('--auto-merge', { description: "With --pr, ask GitHub to merge once the repository's rules are met" });

export const keepFlag = (): boolean | undefined =>
  Option.Boolean('--keep', { description: "Keep a task's folder, and its branch after it has landed" });

export const dryRunFlag = (): boolean =>
  Option.Boolean('--dry-run', false, {
    description: 'Say what would land or conflict, tasks in review included; run no check',
  });

export const timeoutFlag = (): string | undefined =>
  Option.String('--timeout', { description: 'Fail a command or check that takes longer (default 1h)' });

export const acceptFlag = (): boolean =>
  Option.Boolean('--yes', false, { description: 'Accept the settings that are saved in .t2a.json' });
