/** Running git unattended: no shell, no hooks, no prompts, and bounded output. */
import { T2aError } from '../base/errors.ts';
import { pause } from '../base/system/pause.ts';
import { gitFailed, gitMissing } from './wording.ts';

export interface GitResult {
  ok: boolean;
  stdout: string;
  stderr: string;
  /** Whether git was stopped for printing too much. */
  cut: boolean;
}

/** Hooks and signing may refuse or wait for a person, and housekeeping would hold locks that other workers need. */
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.quotePath=false',
  'commit.gpgSign=false',
  'gc.auto=0',
  'maintenance.auto=false',
  // A remembered resolution, or another strategy, would settle a conflict that nobody has seen.
  'rerere.enabled=false',
  'pull.twohead=ort',
  'submodule.recurse=false',
].flatMap((setting) => ['-c', setting]);

/** Git sets these inside a hook or an alias. They would point every command at the user's own index and files. */
const REDIRECTING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|NAMESPACE|DIFF_OPTS)$/;
const LOCKED = /\.lock'|could not lock|worktrees\/.*\/commondir/;
const LOCK_WAITS_MS = [20, 50, 100, 200, 400, 800, 1600];
const MOST_OUTPUT = 256 * 2 ** 20;
const MOST_ERROR = 4000;

export function withoutGitRedirection(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !REDIRECTING.test(name)));
}

export interface GitOptions {
  /** The most output to read, in characters. */
  most?: number;
  input?: string;
  env?: Record<string, string>;
  timeoutMs?: number;
}

async function spawnGit(folder: string, args: readonly string[], options: GitOptions): Promise<GitResult> {
  const { most = MOST_OUTPUT, input, env, timeoutMs } = options;
  const { spawn } = await import('node:child_process');
  // Detached, so that Ctrl-C cannot stop git halfway through saving work.
  const child = spawn('git', ['-C', folder, ...SETTINGS, ...args], {
    env: { ...withoutGitRedirection(process.env), LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', ...env },
    detached: true,
    timeout: timeoutMs,
  });
  child.stdin.on('error', () => {}).end(input);
  let stdout = '';
  let stderr = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    stdout += text;
    if (stdout.length > most) child.stdout.destroy();
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-MOST_ERROR);
  });
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new T2aError('RUN_FAILED', gitMissing(error.message))));
    child.on('close', (code) => {
      const cut = stdout.length > most;
      resolve({ ok: code === 0 || cut, stdout: stdout.slice(0, most), stderr, cut });
    });
  });
}

/** Waits out a lock that another git holds. */
export async function tryGit(folder: string, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  let result = await spawnGit(folder, args, options);
  for (const wait of LOCK_WAITS_MS) {
    if (result.ok || !LOCKED.test(result.stderr)) break;
    await pause(wait);
    result = await spawnGit(folder, args, options);
  }
  return result;
}

/** Git's output less the final line break, or nothing when it fails. */
export async function askGit(folder: string, ...args: string[]): Promise<string | undefined> {
  const { ok, stdout } = await tryGit(folder, args);
  return ok ? stdout.replace(/\n$/, '') : undefined;
}

/** Its details have what git said, as `git`. */
export function gitError(folder: string, { stdout, stderr }: GitResult): T2aError {
  const said = (stderr || stdout).trim();
  return new T2aError('RUN_FAILED', gitFailed(folder, said), { git: said });
}

export async function gitWithInput(folder: string, input: string, ...args: string[]): Promise<string> {
  const result = await tryGit(folder, args, { input });
  if (!result.ok || result.cut) throw gitError(folder, result);
  return result.stdout.replace(/\n$/, '');
}

export const git = (folder: string, ...args: string[]): Promise<string> => gitWithInput(folder, '', ...args);
