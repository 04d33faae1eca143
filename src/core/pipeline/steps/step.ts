/** What a step of a run is given, and what it may add to. */

import type { T2aError } from '../../base/errors.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import type { Taken } from '../../board/runs/calls.ts';
import type { Evidence } from '../../board/runs/rows.ts';
import type { RunRef, RunState } from '../../board/runs/settle.ts';
import type { Ask } from '../client.ts';
import type { RunnerContext } from '../context.ts';
import type { Capture } from '../output/capture.ts';
import type { LineSettings, RunLine } from '../shell-line.ts';
import type { Findings } from '../verdict.ts';
import type { Worktree } from '../worktrees/prepare.ts';

export interface RunInProgress {
  readonly context: RunnerContext;
  readonly taken: Taken;
  readonly ref: RunRef;
  /** Calls the board under the worker's name. */
  readonly ask: Ask;
  readonly capture: Capture;
  /** How the run's processes are started and stopped. */
  readonly processes: LineSettings;
  /** Runs a shell line, with its output in the run's record. */
  readonly runLine: RunLine;
  /** A step only writes down what it found. The verdict table decides what that means for the task. */
  readonly findings: Findings;
  /** What is stored with the run when it ends. */
  readonly evidence: Partial<Evidence>;
  /** Set by `prepare`, unless the workers share the user's folder. */
  worktree: Worktree | undefined;
  /** The folder in which the agent and the check start. */
  cwd: string;
  /** The run as the board sees it now. */
  readBoard(): Promise<RunState>;
  warn(warning: Phrase): void;
}

export interface RunStep<Name extends string = string> {
  name: Name;
  /** Whether it runs even though the verdict is already decided. */
  runsAnyway?: (run: RunInProgress) => boolean;
  run(run: RunInProgress): Promise<void>;
}

/** A fault that stops one task alone. Any other error would meet the next task too, and stops the runner. */
export class TaskFault extends Error {
  override readonly cause: T2aError;

  constructor(cause: T2aError) {
    super(cause.message);
    this.cause = cause;
  }
}
