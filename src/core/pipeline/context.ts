/** What all the runs of one runner share. */

import type { Clock } from '../base/system/clock.ts';
import type { Launcher } from '../base/system/launch.ts';
import type { Mask } from '../base/text/mask.ts';
import type { Language } from '../base/text/phrase.ts';
import type { Environment } from '../store/workspace/environment.ts';
import type { RunnerClient } from './client.ts';
import type { RunEvent, RunNotice } from './events.ts';
import type { Target } from './landing/target.ts';
import type { RunnerSettings } from './settings.ts';
import type { Repository } from './worktrees/repository.ts';

export interface RunnerContext {
  /** Set for a runner with no terminal. `onUp` is called once it has started what it can, and is listed on the board. */
  detached?: { log: string; onUp(): void } | undefined;
  client: RunnerClient;
  settings: RunnerSettings;
  /** The folder in which the runner was started. */
  cwd: string;
  env: Environment;
  language: Language;
  outputFolder: string;
  /** The script that starts this t2a. */
  t2aPath: string;
  /** Only with `--worktree`. There is no target if `HEAD` was detached. */
  git: { repository: Repository; target: Target | undefined } | undefined;
  /** Without `--worktree`: the repository whose checkout the workers share, if the folder is in one. */
  sharedRepository?: Repository | undefined;
  clock: Clock;
  /** `client`, `launch` and `emit` apply it already. */
  mask: Mask;
  launch: Launcher;
  emit: (event: RunEvent | RunNotice) => void;
}
