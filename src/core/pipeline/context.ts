import type { Environment, Language, Repository, RunnerClient, Target, Watchdog } from '../index.ts';
import type { Settings } from './settings.ts';

/** What every job of one runner shares. */
export interface RunContext {
  client: RunnerClient;
  settings: Settings;
  cwd: string;
  env: Environment;
  language: Language;
  outputFolder: string;
  /** The script that starts this t2a. */
  t2aPath: string;
  /** Only with `--worktree`. There is no target if `HEAD` was detached. */
  git: { repository: Repository; target: Target | undefined } | undefined;
  watchdog: Watchdog;
  /** Ends the commands at once, with no grace. */
  kill: AbortSignal;
}
