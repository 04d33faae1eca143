/** The flags that `land`, `run` and `task revert` share. */
import { Option } from '../shell/index.ts';

export const intoFlag = (): string | undefined =>
  Option.String('--into', { description: 'Land on this branch, creating it if need be' });

export const checkFlag = (): string | undefined =>
  Option.String('--check', { description: 'A shell line that the work must pass' });

export const setupFlag = (): string | undefined =>
  Option.String('--setup', { description: 'A shell line that makes a new worktree ready, such as "npm ci"' });

export const squashFlag = (): boolean | undefined =>
  Option.Boolean('--squash', { description: 'Land each task as one commit, instead of a merge' });

export const pushFlag = (): boolean | undefined =>
  Option.Boolean('--push', { description: "Fetch the target's upstream first, and push to it" });

export const keepFlag = (): boolean | undefined =>
  Option.Boolean('--keep', { description: "Keep a task's branch and worktree after it has landed" });

export const dryRunFlag = (): boolean =>
  Option.Boolean('--dry-run', false, {
    description: 'Say what would land or conflict, tasks in review included; run no check',
  });

export const timeoutFlag = (): string | undefined =>
  Option.String('--timeout', { description: 'Fail a command or check that takes longer (default 1h)' });

export const acceptFlag = (): boolean =>
  Option.Boolean('--yes', false, { description: 'Accept the settings that are saved in .t2a.json' });
