/** Starting the user's command on one task. */
import path from 'node:path';
import {
  type Capture,
  causeOf,
  type Exit,
  type Launch,
  launch,
  messageOf,
  systemCode,
  T2aError,
  type Taken,
  type Usage,
} from '../../index.ts';
import type { RunContext } from '../context.ts';
import * as say from '../../../commands/run/wording.ts';

const PLACEHOLDER = '{prompt}';

/** The exit code by which any command says that it is rate limited: `EX_TEMPFAIL`. */
export const TRY_LATER = 75;

/** One job's turn at its command or host. */
export interface Attempt {
  context: RunContext;
  taken: Taken;
  capture: Capture;
  prompt: string;
  launch: Omit<Launch, 'program' | 'args' | 'shell' | 'stdin' | 'onOutput'>;
}

export interface CommandEnd {
  exit: Exit;
  failed: boolean;
  /** The task's result, if the agent reported none. */
  result: string;
  /** Why it failed, in one line and at length. */
  cause: string;
  output: string;
  limit?: { resetAt: number | null };
  /** Trouble that every task would meet, such as a bad key. */
  fault?: T2aError;
  /** What to ask a person, if the agent reported nothing. */
  question?: string;
  usage?: Usage;
  conversation?: string | null;
}

export interface CommandRun extends Omit<Launch, 'program' | 'args' | 'shell' | 'stdin'> {
  command: string[];
  prompt: string;
  taskId: number;
  /** The folder in which the command was typed. */
  typedIn: string;
}

export async function runCommand({ command, prompt, taskId, typedIn, ...options }: CommandRun): Promise<Exit> {
  const [program = '', ...words] = command;
  const asArgument = words.includes(PLACEHOLDER);
  const args = words.map((word) => (word === PLACEHOLDER ? prompt : word));
  const start = (file: string): Promise<Exit> =>
    launch({ ...options, program: file, args, shell: false, stdin: asArgument ? '' : prompt });
  // A relative path means the worktree's copy. That may never have been committed, or an agent may have broken it.
  const hasUsersCopy = path.basename(program) !== program && options.cwd !== typedIn;
  try {
    return await (hasUsersCopy ? start(program).catch(() => start(path.resolve(typedIn, program))) : start(program));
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

/** Runs the command that follows `--`. */
export async function runOwnCommand({
  context,
  taken,
  capture,
  prompt,
  launch: options,
}: Attempt): Promise<CommandEnd> {
  const exit = await runCommand({
    ...options,
    ...{ command: context.settings.command, prompt, taskId: taken.brief.id, typedIn: context.cwd },
    onOutput: (stream, text) => capture.add(stream, text),
  });
  const { stdout, stderr } = capture.takeEnds();
  const output = withoutEcho(stderr, prompt) || withoutEcho(stdout, prompt);
  const end = { exit, failed: exit.how !== 0, result: stdout, cause: causeOf(output), output };
  return exit.how === TRY_LATER ? { ...end, limit: { resetAt: null } } : end;
}
