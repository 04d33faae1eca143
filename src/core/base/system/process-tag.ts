/**
 * Finds the processes that a program started, by a tag: an environment variable that they all inherit. This finds even
 * a daemon that has left the program's process group.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { pause } from './pause.ts';

const PREFIX = 'T2A_TAG_';
/** How long a process has to stop by itself before it is killed. */
const GRACE_MS = 2000;
/** A process that waits on a broken disk outlasts even SIGKILL, and must not hold up the runner for ever. */
const GIVE_UP_MS = 7000;
const LOOK_AGAIN_MS = 25;

/** Makes macOS list each of the user's processes on one whole line: its id, its command and its environment. */
export const MACOS_PS = { program: '/bin/ps', args: ['-x', '-E', '-ww', '-o', 'pid=,command='] };

function carriersOnLinux(entry: string): number[] {
  const carries = (pid: string): boolean => {
    try {
      return `\0${readFileSync(`/proc/${pid}/environ`, 'latin1')}`.includes(`\0${entry}\0`);
    } catch {
      // The process has ended, or belongs to another user.
      return false;
    }
  };
  try {
    return readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) && carries(name) ? [Number(name)] : []));
  } catch {
    // Some sandboxes have no /proc.
    return [];
  }
}

function carriersOnMacos(entry: string): Promise<number[]> {
  const { execFile } = require('node:child_process') as typeof import('node:child_process');
  return new Promise<string>((resolve) => {
    execFile(MACOS_PS.program, MACOS_PS.args, { maxBuffer: Infinity }, (_error, listing) => resolve(listing));
  }).then(
    (listing) => listing.split('\n').flatMap((line) => (line.includes(` ${entry}`) ? [Number.parseInt(line, 10)] : [])),
    // Some sandboxes do not let `ps` start.
    () => [],
  );
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // The process has already ended.
  }
}

export class ProcessTag {
  /**
   * Each tag is a variable with a name of its own. So a runner that is started inside a run adds its tags without
   * overwriting those that it inherited.
   */
  readonly name = PREFIX + crypto.randomUUID().replaceAll('-', '').toUpperCase();
  readonly variables: Readonly<Record<string, string>> = { [this.name]: '1' };

  /** Ends every process that carries the tag, and says how many there were. On Windows none can be found. */
  async endAll(): Promise<number> {
    const found = new Set<number>();
    const start = performance.now();
    for (let pids = await this.#carriers(); pids.length > 0; pids = await this.#carriers()) {
      const waited = performance.now() - start;
      for (const pid of pids) {
        if (waited >= GRACE_MS) send(pid, 'SIGKILL');
        // Many programs take a second SIGTERM as an order to skip their cleaning up.
        else if (!found.has(pid)) send(pid, 'SIGTERM');
        found.add(pid);
      }
      if (waited >= GIVE_UP_MS) break;
      await pause(LOOK_AGAIN_MS);
    }
    return found.size;
  }

  async #carriers(): Promise<number[]> {
    const entry = `${this.name}=1`;
    if (process.platform === 'linux') return carriersOnLinux(entry);
    return process.platform === 'darwin' ? carriersOnMacos(entry) : [];
  }
}

/** The environment for a process that others share, and that must therefore outlast the run that starts it. */
export const withoutTags = (env: Record<string, string | undefined>): Record<string, string | undefined> =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith(PREFIX)));
