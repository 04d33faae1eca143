import { execFile } from 'node:child_process';
import { type Environment, SECOND_MS } from '../core/index.ts';

/** Runs a command on the tmux that the board is in, and returns whether it worked. */
export function tellTmux(env: Environment, args: string[]): Promise<boolean> {
  return new Promise((resolve) => execFile('tmux', args, { env, timeout: 2 * SECOND_MS }, (error) => resolve(!error)));
}
