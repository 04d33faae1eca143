/** Running git unattended: no shell, no hooks, no prompts, and bounded output. */
import { T2aError } from '../base/errors.ts';
import { pause } from '../base/system/pause.ts';
import { diskFull, gitFailed, gitMissing } from './wording.ts';

export interface GitResult {
  ok: boolean;
  stdout: string;
  stderr: string;
  /** Whether git was stopped for printing too much. */
  cut: boolean;
  timedOut: boolean;
}

/**
 * Hooks and signing may refuse or wait for a person, and housekeeping would hold locks that other workers need.
 * `readGitConfig` relies on `core.hooksPath` coming first.
 */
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
  // Git would otherwise call it a conflict when one side adds a file to a folder that the other side has renamed.
  'merge.directoryRenames=true',
].flatMap((setting) => ['-c', setting]);

/**
 * Git sets these inside a hook or an alias, and a shell may still have them. They would point a command at the user's
 * own index and files, give a commit the wrong author, or change what a path means.
 */
const REDIRECTING =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|SHALLOW_FILE|CONFIG|PREFIX|NAMESPACE|DIFF_OPTS|(AUTHOR|COMMITTER)_\w+|\w+_PATHSPECS)$/;
const LOCKED = /\.lock'|could not lock|cannot lock references/;
const LOCK_WAITS_MS = [20, 50, 100, 200, 400, 800, 1600];
const MOST_OUTPUT = 256 * 2 ** 20;
const MOST_ERROR = 4000;

/** Since git 2.54 a hook can be declared in the config, where `core.hooksPath` does not reach it. Each is turned off by name. */
const configuredHooks = new Set<string>();

export function turnOffConfiguredHooks(names: Iterable<string>): void {
  for (const name of names) configuredHooks.add(name);
}

export function withoutGitRedirection(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !REDIRECTING.test(name)));
}

export interface GitOptions {
  /** The most output to read, in characters. */
  most?: number;
  input?: string;
  env?: Record<string, string>;
  timeoutMs?: number;
  /** `latin1` keeps every byte of a file's content. */
  encoding?: 'utf8' | 'latin1';
}

async function spawnGit(folder: string, args: readonly string[], options: GitOptions): Promise<GitResult> {
  const { most = MOST_OUTPUT, input, env, timeoutMs, encoding = 'utf8' } = options;
  const { spawn } = await import('node:child_process');
  const hooksOff = [...configuredHooks].flatMap((name) => ['-c', `hook.${name}.enabled=false`]);
  // Git is detached, so that Ctrl-C cannot stop it halfway through saving work.
  const child = spawn('git', ['-C', folder, ...SETTINGS, ...hooksOff, ...args], {
    env: { ...withoutGitRedirection(process.env), LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', ...env },
    detached: true,
  });
  let timedOut = false;
  // The whole group is ended, because a signer or ssh that is waiting for a person would keep the pipes open.
  const endGroup = (): void => {
    timedOut = true;
    try {
      process.kill(process.platform === 'win32' ? Number(child.pid) : -Number(child.pid), 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  };
  const timer = timeoutMs === undefined ? undefined : setTimeout(endGroup, timeoutMs).unref();
  child.stdin.on('error', () => {}).end(input);
  let stdout = '';
  let stderr = '';
  child.stdout.setEncoding(encoding).on('data', (text: string) => {
    stdout += text;
    if (stdout.length > most) child.stdout.destroy();
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-MOST_ERROR);
  });
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new T2aError('RUN_FAILED', gitMissing(error.message))));
    child.on('close', (code) => {
      clearTimeout(timer);
      const cut = stdout.length > most;
      resolve({ ok: code === 0 || cut, stdout: stdout.slice(0, most), stderr, cut, timedOut });
    });
  });
}

/** Runs git, and tries again for a few seconds if another git holds a lock that it needs. */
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

export const isOutOfSpace = (said: string): boolean =>
  /No space left|Disk quota|File too large|unable to write file|out of disk ?space/i.test(said);

/** The error for a failed git call. Unless the disk is full, `details.git` holds what git printed. */
export function gitError(folder: string, { stdout, stderr }: GitResult): T2aError {
  const said = (stderr || stdout).trim();
  if (isOutOfSpace(said)) return new T2aError('STORAGE', diskFull(folder, said), { path: folder });
  return new T2aError('RUN_FAILED', gitFailed(folder, said), { git: said });
}

export async function gitWithInput(folder: string, input: string, ...args: string[]): Promise<string> {
  const result = await tryGit(folder, args, { input });
  if (!result.ok || result.cut) throw gitError(folder, result);
  return result.stdout.replace(/\n$/, '');
}

export const git = (folder: string, ...args: string[]): Promise<string> => gitWithInput(folder, '', ...args);

/** The names in output that `-z` has separated. */
export const splitNames = (output: string): string[] => output.split('\0').filter(Boolean);

export const splitLines = (output: string): string[] => output.split('\n').filter(Boolean);

export const joinNames = (names: readonly string[]): string => names.map((name) => `${name}\0`).join('');
