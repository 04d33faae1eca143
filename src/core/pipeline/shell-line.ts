/** Running one of the user's shell lines: the setup, the check, the teardown or a git hook. */

import { existsSync } from 'node:fs';
import { MINUTE_MS } from '../base/model.ts';
import type { Clock } from '../base/system/clock.ts';
import type { Exit, Launch, Launcher } from '../base/system/launch.ts';
import type { ProcessTag } from '../base/system/process-tag.ts';
import { Capture } from './output/capture.ts';
import { causeOf } from './output/cause.ts';
import type { TearDown } from './worktrees/folders.ts';
import { cwdOf, variablesOf } from './worktrees/folders.ts';

export interface LineResult extends Exit {
  line: string;
  passed: boolean;
  /** The end of what it printed. */
  output: string;
  /** How long it took. */
  ms: number;
}

export interface LineOptions {
  env?: Record<string, string> | undefined;
  /** A shorter limit than `--timeout`. */
  timeoutMs?: number | undefined;
  /** Lets the daemons that it starts live on, until the caller ends them by this tag. */
  tag?: ProcessTag | undefined;
}

/** Rejects with the reason of `stop` if it was stopped, since that says nothing about the code. */
export type RunLine = (line: string, cwd: string, options?: LineOptions) => Promise<LineResult>;

export interface LineSettings extends Pick<Launch, 'env' | 'timeoutMs' | 'stop'> {
  launch: Launcher;
  clock: Clock;
}

/** With a `capture`, the lines and their output go into a run's record. */
export function lineRunner(settings: LineSettings, capture = new Capture('')): RunLine {
  const { launch, clock, stop } = settings;
  return async (line, cwd, { env: variables, timeoutMs = settings.timeoutMs, tag } = {}) => {
    stop.throwIfAborted();
    const env = { ...settings.env, ...variables, PWD: cwd };
    capture.note(`\n$ ${line}\n`);
    const onOutput = capture.add.bind(capture);
    const startedAt = clock.steady();
    const exit = await launch({
      program: line,
      args: [],
      shell: true,
      stdin: '',
      cwd,
      env,
      onOutput,
      timeoutMs,
      stop,
      ...(tag && { tag }),
    });
    stop.throwIfAborted();
    // Test runners differ in the stream on which they explain a failure.
    const output = Object.values(capture.takeEnds()).filter(Boolean).join('\n');
    return {
      ...exit,
      line,
      passed: exit.how === 0 && !exit.timedOut,
      output,
      ms: Math.round(clock.steady() - startedAt),
    };
  };
}

/** The shell's exit codes for a command that it could not find or start. */
export const couldNotStart = ({ how }: Exit): boolean => how === 126 || how === 127;

const LONGEST_TEARDOWN_MS = 5 * MINUTE_MS;

/** A teardown also runs while t2a is being stopped. If it fails, the folder is removed all the same. */
export function tearDownWith(
  line: string | undefined,
  settings: LineSettings,
  onFailure: (cause: string) => void,
): TearDown {
  const timeoutMs = Math.min(settings.timeoutMs, LONGEST_TEARDOWN_MS);
  const runLine = lineRunner({ ...settings, timeoutMs, stop: new AbortController().signal });
  return async (folder) => {
    if (line === undefined) return;
    const cwd = existsSync(cwdOf(folder)) ? cwdOf(folder) : folder.top;
    const { passed, output } = await runLine(line, cwd, { env: variablesOf(folder) });
    if (!passed) onFailure(causeOf(output) || line);
  };
}
