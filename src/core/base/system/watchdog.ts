/** Keeps commands from outliving a runner that is killed outright, which has no chance to stop them itself. */
import { spawn } from 'node:child_process';
import os from 'node:os';

/** Reads `+pid` and `-pid` lines. The pipe closes however the runner ends, and whatever is still listed is killed. */
const SCRIPT = `
const pids = new Set();
require('node:readline').createInterface({ input: process.stdin })
  .on('line', (line) => pids[line[0] === '+' ? 'add' : 'delete'](line.slice(1)))
  .on('close', () => {
    for (const pid of pids) {
      try {
        if (process.platform !== 'win32') process.kill(-pid, 'SIGKILL');
        else require('node:child_process').spawnSync('taskkill', ['/pid', pid, '/T', '/F'], { windowsHide: true });
      } catch {}
    }
  });`;

export class Watchdog {
  // In a group of its own, so that a signal to the runner's group spares it.
  readonly #child = spawn(process.execPath, ['-e', SCRIPT], {
    cwd: os.tmpdir(),
    env: { ...process.env, NODE_OPTIONS: '' },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });

  constructor() {
    // Losing the safeguard is no reason to abandon the work.
    this.#child.on('error', () => {}).unref();
    this.#child.stdin.on('error', () => {});
  }

  watch(pid: number): void {
    this.#child.stdin.write(`+${pid}\n`);
  }

  forget(pid: number): void {
    this.#child.stdin.write(`-${pid}\n`);
  }

  close(): void {
    this.#child.stdin.end();
  }
}
