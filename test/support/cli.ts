import { spawn } from 'node:child_process';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { cleanEnv, tempFolder } from './board.ts';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const BIN = path.join(ROOT, 'bin', 't2a');

export interface RunOptions {
  env?: Record<string, string | undefined>;
  cwd?: string;
  stdin?: string | Buffer;
  bin?: string;
}

/** The built program, run as real processes in a home folder of their own. */
export function testCli(home = tempFolder()) {
  /** Starts a process, and leaves its stdin open. It is killed if it outlives the test. */
  function start(args: string[], { env, cwd = home, bin = BIN }: RunOptions = {}) {
    const child = spawn(process.execPath, [bin, ...args], { cwd, env: cleanEnv(home, env) });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => {
      output.stdout += text;
    });
    child.stderr.setEncoding('utf8').on('data', (text) => {
      output.stderr += text;
    });
    child.stdin.on('error', () => {});
    const ended = new Promise<typeof output & { exit: number | null }>((resolve) =>
      child.on('close', (exit) => resolve({ ...output, exit })),
    );
    onTestFinished(() => void child.kill('SIGKILL'));
    return { child, output, ended };
  }

  function text(args: string[], options: RunOptions = {}) {
    const { child, ended } = start(args, options);
    child.stdin.end(options.stdin ?? '');
    return ended;
  }

  /** Runs with `--json`. Parsing fails unless stdout holds exactly one document. */
  async function json(args: string[], options: RunOptions = {}) {
    const { stdout, stderr, exit } = await text(['--json', ...args], options);
    return { exit, stderr, ...JSON.parse(stdout) };
  }

  return { home, path: path.join(home, 't2a.db'), start, text, json };
}
