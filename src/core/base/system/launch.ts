/** Runs one program to its end, together with everything that it starts. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { pause } from './pause.ts';
import { ProcessTag } from './process-tag.ts';
import type { Watchdog } from './watchdog.ts';

const WINDOWS = process.platform === 'win32';
/** How long a process group has to stop by itself before it is killed. */
const GRACE_MS = 5000;
/**
 * How long to wait for the last output. There must be a limit, because a process that left the group could keep the
 * pipes open for ever.
 */
const DRAIN_MS = 1000;

export interface Launch {
  program: string;
  args: string[];
  shell: boolean;
  /** A stream keeps the program's input open until it ends. */
  stdin: string | Readable;
  cwd: string;
  env: Record<string, string | undefined>;
  timeoutMs: number;
  onOutput: (stream: 'stdout' | 'stderr', text: string) => void;
  stop: AbortSignal;
  /** The signal that asks the program to stop. The default is SIGTERM. */
  stopSignal?: NodeJS.Signals | undefined;
  /** With a tag, daemons that left the program's process group live on until the caller ends them by that tag. */
  tag?: ProcessTag;
}

/** Rejects only if the program could not start. */
export type Launcher = (options: Launch) => Promise<Exit>;

export interface Exit {
  /** The exit code, or the name of the signal. */
  how: number | string;
  timedOut: boolean;
}

function signalGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    if (WINDOWS) spawnSync('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true });
    else process.kill(-pid, signal);
  } catch {
    // The group has already gone.
  }
}

/** Starts real processes. A stopped program gets a few seconds to end by itself, unless `kill` is aborted. */
export const processLauncher =
  (watchdog: Watchdog, kill: AbortSignal): Launcher =>
  (options) =>
    launch(options, watchdog, kill);

async function launch(options: Launch, watchdog: Watchdog, kill: AbortSignal): Promise<Exit> {
  const { program, args, shell, cwd, onOutput, stop } = options;
  const tag = options.tag ?? new ProcessTag();
  const env = { ...options.env, ...watchdog.tag.variables, ...tag.variables };
  const child = spawn(program, args, { cwd, env, shell, detached: !WINDOWS, windowsHide: true });
  const { pid } = child;
  if (pid === undefined) throw (await once(child, 'error'))[0];
  watchdog.watch(pid);

  const exited = new AbortController();
  const closed = new AbortController();
  child.on('exit', () => exited.abort()).on('close', () => closed.abort());
  child.stdout.setEncoding('utf8').on('data', (text: string) => onOutput('stdout', text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => onOutput('stderr', text));
  // A program may exit without reading its input, and the broken pipe is then no error.
  child.stdin.on('error', () => {});
  if (typeof options.stdin === 'string') child.stdin.end(options.stdin);
  else options.stdin.pipe(child.stdin);

  await pause(options.timeoutMs, AbortSignal.any([exited.signal, stop]));
  const timedOut = !exited.signal.aborted && !stop.aborted;
  // On Windows, the id of a process that has exited may already belong to another process.
  const signal = (name: NodeJS.Signals): void => {
    if (!WINDOWS || !exited.signal.aborted) signalGroup(pid, name);
  };
  // Once the program has exited, its daemons are ended at once, because they may keep the pipes open. If it is still
  // running, they are ended only after it has had its time to stop.
  if (!options.tag && exited.signal.aborted) await tag.endAll();
  signal((!exited.signal.aborted && options.stopSignal) || 'SIGTERM');
  await pause(exited.signal.aborted ? DRAIN_MS : GRACE_MS, AbortSignal.any([closed.signal, kill]));
  signal('SIGKILL');
  if (!options.tag) await tag.endAll();
  await pause(DRAIN_MS, closed.signal);
  watchdog.forget(pid);
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  return { how: child.exitCode ?? child.signalCode ?? 'SIGKILL', timedOut };
}
