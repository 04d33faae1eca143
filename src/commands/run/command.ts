/** Starting the user's command on one task. */
import path from 'node:path';
import { type Exit, type Launch, launch, messageOf, systemCode, T2aError } from '../../core/index.ts';
import * as say from './wording.ts';

const PLACEHOLDER = '{prompt}';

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
