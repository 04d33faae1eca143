/** All that a runner tells whoever is watching it. */
import type { AgentReview, Pause, Task } from '../base/model.ts';
import type { Backlog } from '../board/runs/calls.ts';
import type { Retry } from '../board/runs/choice.ts';
import type { RestReason, StopRequest } from '../board/runs/fleet/runners.ts';
import type { RunOutcome } from '../board/runs/settle.ts';
import type { Cap } from './admission/caps.ts';
import type { LandingOutcome } from './landing/result.ts';
import type { StepName } from './steps/index.ts';
import type { RuleName } from './verdict.ts';

/** What a lander reports, whether it works for a runner or alone. */
export type LandingEvent =
  /** `inReview` is set only by a dry run, which also looks at work that nobody has approved yet. */
  | (LandingOutcome & { title: string; into: string; inReview?: boolean })
  /** No `--setup` was given, and this line was taken from the project's files. */
  | { event: 'setup'; line: string }
  /** No `--check` was given, and this is the one that the user last gave in this repository. */
  | { event: 'remembered'; check: string }
  /** A check failed, and then passed on the same files. */
  | { event: 'flake'; task_id: number; cause: string }
  /** Something needs a look, and it is about no one task. */
  | { event: 'caution'; message: string };

/** Each is also one document of `t2a run --json`, so the names are published. */
export type RunEvent =
  | { event: 'started'; worker: string; agent: string; task: Task }
  | {
      event: 'ended';
      worker: string;
      agent: string;
      task: Task;
      outcome: RunOutcome;
      /** The row of the verdict table that decided, and what a person should know of it in one line. */
      rule: RuleName;
      reason: string;
      duration_ms: number;
      output_path: string;
    }
  /** A reviewing agent has started on finished work. `worker` is the reviewer's name. */
  | { event: 'reviewing'; worker: string; agent: string; task: Task }
  | {
      event: 'reviewed';
      worker: string;
      agent: string;
      task: Task;
      /** `due` if the review was cut short. The task's status says what became of the work. */
      answer: AgentReview['state'];
      rule: RuleName;
      /** The first line of the findings. */
      reason: string;
      duration_ms: number;
      output_path: string;
    }
  | { event: 'warning'; worker: string; task_id: number; message: string }
  /** The runner waits, because these tasks failed one after another. */
  | { event: 'paused'; failed: number[]; pause_ms: number }
  /** Somebody has paused the project, or that pause is over. */
  | { event: 'suspended'; paused: Pause }
  | { event: 'resumed' }
  /** Somebody has asked the runner to stop. */
  | ({ event: 'stopping' } & StopRequest)
  /** An agent rests. `next` is the agent that takes its place meanwhile, if there is one. */
  | {
      event: 'limited';
      agent: string;
      reason: Exclude<RestReason, 'no credit' | 'bad key'>;
      next: string | null;
      wait_ms: number;
      until: number;
    }
  /** An agent has no credit or cannot sign in, so this runner will not start it again. */
  | { event: 'dropped'; agent: string; reason: 'no credit' | 'bad key'; cause: string; next: string | null }
  | { event: 'capped'; cap: Cap; cost_usd: number | null }
  /** Another process holds the board's write lock. */
  | { event: 'locked' }
  /** `--budget` cannot count the runs of this command. */
  | { event: 'uncounted' }
  | LandingEvent
  /** `requests` is present under `--pr`, and has the tasks whose pull requests are still open. */
  | { event: 'finished'; runs: number; done: number; landed: number; remaining: WorkLeft; requests?: Task[] };

export type WorkLeft = Omit<
  Backlog,
  | 'leases'
  | 'ready_ids'
  | 'blocked_ids'
  | 'done_ids'
  | 'takeable'
  | 'reviewable'
  | 'retry'
  | 'awaitsAgent'
  | 'pinnedElsewhere'
>;

/** Explanations for a person at the terminal, which are left out of `--json`. */
export type RunNotice =
  /** Nothing ties this project to a repository yet, so the user may be in the wrong one. */
  | { notice: 'first run here'; project: string; root: string }
  /** The runner has nothing in hand, and a ready task is waiting out its backoff. */
  | { notice: 'retry due'; retry: Retry };

/** What a worker is doing at this moment. */
export type WorkerStatus =
  | { worker: string; state: 'idle' | 'paused' | 'limited' }
  | { worker: string; state: 'working'; agent: string; task: Task; step: StepName; activity: string; forMs: number };
