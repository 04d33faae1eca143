/** Keeps commands from outliving a runner that is killed outright, which has no chance to stop them itself. */
import { spawn } from 'node:child_process';
import os from 'node:os';
import { MACOS_PS, ProcessTag } from './process-tag.ts';

/**
 * The watchdog's program. It reads `+pid` and `-pid` lines from a pipe, which closes however the runner ends. It then
 * kills the process groups that are still listed, and every process that has the tag named by its argument. The script
 * cannot import t2a's own code, which an upgrade may have replaced by then.
 */
const SCRIPT = `
const pids = new Set();
const entry = process.argv[1] + '=1';
const attempt = (work) => { try { return work(); } catch {} };
function carriers() {
  const fs = require('node:fs');
  if (process.platform === 'linux')
    return fs.readdirSync('/proc').filter((pid) =>
      pid > 0 && attempt(() => fs.readFileSync('/proc/' + pid + '/environ', 'latin1').split('\\0').includes(entry)));
  if (process.platform !== 'darwin') return [];
  const { program, args } = ${JSON.stringify(MACOS_PS)};
  return require('node:child_process').execFileSync(program, args, { encoding: 'utf8', maxBuffer: Infinity })
    .split('\\n').filter((line) => line.includes(' ' + entry));
}
function killCarriers(roundsLeft) {
  const found = attempt(carriers) ?? [];
  for (const line of found) attempt(() => process.kill(parseInt(line, 10), 'SIGKILL'));
  if (found.length > 0 && roundsLeft > 0) setTimeout(killCarriers, 25, roundsLeft - 1);
}
require('node:readline').createInterface({ input: process.stdin })
  .on('line', (line) => pids[line[0] === '+' ? 'add' : 'delete'](line.slice(1)))
  .on('close', () => {
    for (const pid of pids) {
      try {
        if (process.platform !== 'win32') process.kill(-pid, 'SIGKILL');
        else require('node:child_process').spawnSync('taskkill', ['/pid', pid, '/T', '/F'], { windowsHide: true });
      } catch {}
    }
    killCarriers(200);
  });`;

export class Watchdog {
  /** Every process that the runner launches has this tag in its environment. */
  readonly tag = new ProcessTag();
  // The watchdog has a process group of its own, so that a signal to the runner's group does not kill it too.
  readonly #child = spawn(process.execPath, ['-e', SCRIPT, this.tag.name], {
    cwd: os.tmpdir(),
    env: { ...process.env, NODE_OPTIONS: '' },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });

  constructor() {
    // The runner carries on even if its watchdog fails.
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
