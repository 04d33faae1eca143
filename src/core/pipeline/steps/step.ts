/** What a step of a run is given, and what it may add to. */

import type { ProcessTag } from '../../base/system/process-tag.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import type { Taken } from '../../board/runs/calls.ts';
import type { Evidence } from '../../board/runs/rows.ts';
import type { RunRef, RunState } from '../../board/runs/settle.ts';
import type { RunBudget } from '../admission/caps.ts';
import type { Agent } from '../agents/named.ts';
import type { CheckoutChanges } from '../checkout-changes.ts';
import type { Ask } from '../client.ts';
import type { RunnerContext } from '../context.ts';
import type { Capture } from '../output/capture.ts';
import type { LineSettings, RunLine } from '../shell-line.ts';
import type { Findings, Verdict } from '../verdict.ts';
import type { Worktree } from '../worktrees/prepare.ts';

export interface RunInProgress {
  readonly context: RunnerContext;
  readonly taken: Taken;
  /** The entry of the runner's list that does this run. */
  readonly agent: Agent;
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
  /** The run's part of `--budget`. */
  readonly runBudget: RunBudget | undefined;
  /** Set by `prepare`, unless the workers share the user's folder. */
  worktree: Worktree | undefined;
  /** Set by `agent`, if the task runs in the user's own git checkout. */
  inCheckout?: CheckoutChanges;
  /** The folder in which the agent and the check start. */
  cwd: string;
  /** The files that git does not carry, with their stamps, as the agent found them. */
  filesBefore: Map<string, string> | undefined;
  /** Gives up the run's turn among the checks, which otherwise lasts until the verdict is on the board. */
  endCheckTurn?: () => void;
  /** Marks the daemons that the setup starts, which last as long as the run. */
  readonly services: ProcessTag;
  /** What is to be done, in order, once the verdict is on the board. */
  readonly afterwards: (() => unknown)[];
  /** How the task would end, going by what has been found so far. */
  readonly verdict: Verdict;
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
