/** Starts a command with a brief. The user's own program needs nothing more, and the known ones build on this. */

import path from 'node:path';
import type { Readable } from 'node:stream';
import { messageOf, systemCode, T2aError } from '../../base/errors.ts';
import type { Usage } from '../../base/model.ts';
import type { Exit, Launch } from '../../base/system/launch.ts';
import type { RestReason } from '../../board/runs/fleet/runners.ts';
import type { RunBudget } from '../admission/caps.ts';
import type { RunnerContext } from '../context.ts';
import type { Capture } from '../output/capture.ts';
import { causeOf } from '../output/cause.ts';
import type { AgentEvent } from './program.ts';
import * as say from './wording.ts';

const PLACEHOLDER = '{prompt}';

/** The exit code by which any command says that it is rate limited: `EX_TEMPFAIL`. */
export const TRY_LATER = 75;

/** The part of a runner's context that starting an agent needs. A planner has no more than this. */
export interface AgentContext
  extends Pick<
    RunnerContext,
    'cwd' | 'language' | 't2aPath' | 'sharedRepository' | 'clock' | 'mask' | 'launch' | 'emit'
  > {
  client: Pick<RunnerContext['client'], 'childEnv'>;
  settings: Pick<RunnerContext['settings'], 'check' | 'idleMs'>;
  git: { repository: { root: string; subfolder: string; place: { path: string } } } | undefined;
}

/** One start of an agent. */
export interface AgentTurn {
  context: AgentContext;
  /** Null for a planner. */
  taskId: number | null;
  prompt: string;
  capture: Capture;
  options: Pick<Launch, 'cwd' | 'env' | 'timeoutMs' | 'stop' | 'stopSignal'>;
  /** The run's part of `--budget`. */
  runBudget?: RunBudget | undefined;
  /** Tells the `Watch` in `watch.ts` of each thing that the agent does. Pass it to the `Transcript`. */
  hear?: (event: AgentEvent) => void;
}

/** The service would not serve the agent, which says nothing about the task. */
export interface Limit {
  /** A rate or usage limit, and a service that is overloaded or unreachable, pass by themselves. An empty account and a bad key do not. */
  kind: RestReason;
  /** When it ends, by this machine's clock. */
  resetAt: number | null;
}

export interface AgentEnd {
  exit: Exit;
  failed: boolean;
  /** The task's result, if the agent reported none. */
  result: string;
  /** Why it failed, in one line. */
  cause: string;
  /** Why it failed, at length. */
  output: string;
  limit?: Limit;
  /** It was stopped, or stopped itself, because it had spent what `--budget` allowed it. */
  overBudget?: boolean;
  /** It was stopped after this long without a sign of life. */
  silentMs?: number | undefined;
  /** Trouble that every task would meet, such as a bad key. */
  fault?: T2aError;
  /** What to ask a person, if the agent reported nothing. */
  question?: string;
  usage?: Usage;
  conversation?: string | null;
  /** The usage as the program gave it, which for some includes the conversation's earlier turns. */
  statedUsage?: Usage;
  /** The files that its edit tools named. */
  edited?: string[];
}

/** `stdin` is for a program that is given its brief in a protocol. */
export async function startCommand(
  command: string[],
  turn: AgentTurn,
  onOutput: Launch['onOutput'],
  stdin?: Readable,
): Promise<Exit> {
  const { context, taskId, options } = turn;
  const prompt = context.mask.text(turn.prompt);
  const [program = '', ...words] = command;
  const asArgument = words.includes(PLACEHOLDER);
  const args = words.map((word) => (word === PLACEHOLDER ? prompt : word));
  const start = (file: string): Promise<Exit> =>
    context.launch({
      ...options,
      program: file,
      args,
      shell: false,
      stdin: stdin ?? (asArgument ? '' : prompt),
      onOutput,
    });
  // A relative path means the worktree's copy of the program. If that cannot start, because it was never committed or
  // an agent broke it, the copy in the user's checkout is used.
  const hasUsersCopy = path.basename(program) !== program && options.cwd !== context.cwd;
  try {
    return await (hasUsersCopy
      ? start(program).catch(() => start(path.resolve(context.cwd, program)))
      : start(program));
  } catch (error) {
    const code = systemCode(error);
    throw asArgument && ['E2BIG', 'ENAMETOOLONG'].includes(code)
      ? new T2aError('TOO_LARGE', say.promptTooLarge(taskId, Buffer.byteLength(prompt)))
      : new T2aError('RUN_FAILED', say.cannotStart(program, code || messageOf(error)));
  }
}

/** Some programs print their brief. Left in an error, it would come back inside the next brief. */
export function withoutEcho(output: string, prompt: string): string {
  const lines = prompt.trim().split('\n');
  const [first = '', last = ''] = [lines[0], lines.at(-1)];
  const end = output.lastIndexOf(last);
  if (end < 0) return output;
  // Only the end of the output is kept, so the start of the echo may be gone.
  const start = Math.max(0, output.slice(0, end).indexOf(first));
  return (output.slice(0, start) + output.slice(end + last.length).trimStart()).trim();
}

export async function runOwnCommand(command: string[], turn: AgentTurn): Promise<AgentEnd> {
  const { capture, prompt } = turn;
  const exit = await startCommand(command, turn, (stream, text) => capture.add(stream, text));
  const { stdout, stderr } = capture.takeEnds();
  const output = withoutEcho(stderr, prompt) || withoutEcho(stdout, prompt);
  const end = { exit, failed: exit.how !== 0, result: stdout, cause: causeOf(output), output };
  return exit.how === TRY_LATER ? { ...end, limit: { kind: 'limit', resetAt: null } } : end;
}
