// One night's repository, board and processes. Only what it started is ever signalled, and none of that outlives the run.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { SHARED_FILES, scriptOf } from './plan.mjs';

const KEPT_OUTPUT = 2000;
/** Threads and flushes to disk only cost time here, since no test cuts the power. */
const GIT_CONFIG = `[user]
name = User
email = user@example.com
[gc]
auto = 0
[maintenance]
auto = false
[core]
fsync = none
preloadIndex = false
[pack]
threads = 1
`;
/** Marks the user's own moves in the reflog, so that every other one is known to be t2a's. */
export const BY_HAND = 'by hand';
export const AGENT = ['--', 'sh', path.join(import.meta.dirname, 'agent.sh')];
export const REVIEWER = `--review-with=${path.join(import.meta.dirname, 'reviewer.sh')}`;
export const CHECK = '--check=. "$NIGHT_SCRIPTS/watched-check.sh"';
const FIRST_FILES = ['work/README', 'notes/README', 'ports/0.0', 'user/diary', 'user/staged', 'user/unstaged'];

export class World {
  folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), 't2a-night-')));
  repository = path.join(this.folder, 'project');
  remote = path.join(this.folder, 'remote.git');
  state = path.join(this.folder, 'state');
  db = path.join(this.folder, 'board.db');
  /** Leaves the folder in place, to be looked into. */
  keep = false;
  #children = new Set();

  constructor(bin, nodeFlags = []) {
    this.command = [...nodeFlags, bin, '--json'];
    const night = {
      NIGHT: this.folder,
      NIGHT_NODE: process.execPath,
      NIGHT_T2A: bin,
      NIGHT_SCRIPTS: import.meta.dirname,
    };
    const places = { HOME: this.folder, XDG_STATE_HOME: this.state, T2A_DB: this.db };
    this.env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', ...places, ...night };
    process.on('exit', this.close);
  }

  close = () => {
    process.off('exit', this.close);
    for (const child of this.#children) child.kill('SIGKILL');
    for (const { pid } of this.processes()) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It has just ended by itself.
      }
    }
    if (!this.keep) rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  };

  /** All that this night started and that still runs, known by a variable that it has inherited. */
  processes() {
    const ps = (...args) => execFileSync('ps', args, { encoding: 'utf8', maxBuffer: 2 ** 28 }).split('\n');
    const ours = ps('xeww', '-o', 'pid=,command=').filter((line) => `${line} `.includes(` NIGHT=${this.folder} `));
    return ours.map((line) => ({ pid: Number.parseInt(line, 10), command: line.trim().split(/ [A-Z_0-9]+=/)[0] }));
  }

  lines(file) {
    return readFileSync(path.join(this.folder, file), 'utf8').split('\n').filter(Boolean);
  }

  write(file, text) {
    const full = path.join(this.folder, file);
    mkdirSync(path.dirname(full), { recursive: true });
    writeFileSync(full, text);
  }

  /** The user's git. The last argument may be `{ input }`. */
  async git(...args) {
    const { input } = typeof args.at(-1) === 'object' ? args.pop() : {};
    const env = { ...this.env, GIT_REFLOG_ACTION: BY_HAND };
    const running = promisify(execFile)('git', args, { cwd: this.repository, env });
    running.child.stdin.on('error', () => {}).end(input);
    return (await running).stdout.trimEnd();
  }

  /** Starts t2a. `ended` gives its exit code, or null if it was killed, and the end of what it printed. */
  start(args, input = '') {
    const child = spawn(process.execPath, [...this.command, ...args], { cwd: this.repository, env: this.env });
    this.#children.add(child);
    child.stdin.on('error', () => {}).end(input);
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output = (output + chunk).slice(-KEPT_OUTPUT);
      });
    }
    const ended = new Promise((resolve) => child.once('close', resolve)).then((code) => {
      this.#children.delete(child);
      return { code, said: output.trimEnd().split('\n').at(-1) };
    });
    return { child, ended };
  }

  async t2a(args, input) {
    const { code, said } = await this.start([...args, '--agent=user'], input).ended;
    if (code !== 0) throw new Error(`t2a ${args.join(' ')} exited ${code}: ${said}`);
  }

  async create(plan) {
    this.write('.gitconfig', GIT_CONFIG);
    for (const file of ['agents.log', 'reviewer.log', 'passed.log', 'started/0']) this.write(file, '');
    this.write('project/.gitignore', '/ignored\n');
    for (const task of plan) this.write(`scripts/${task.id}`, scriptOf(task));
    for (const file of FIRST_FILES) this.write(`project/${file}`, 'first\n');
    // The user writes at the top and the agents at the bottom, far enough apart for git to merge them.
    for (const file of SHARED_FILES) this.write(`project/${file}`, 'one\ntwo\nthree\nfour\n');
    await this.git('init', '--quiet', '--initial-branch=main');
    await this.t2a(['init']);
    await this.git('add', '--all');
    await this.git('commit', '--quiet', '--message=Start');
    await this.git('init', '--quiet', '--bare', '--initial-branch=main', this.remote);
    await this.git('remote', 'add', 'origin', this.remote);
    await this.git('push', '--quiet', '--set-upstream', 'origin', 'main');
    const batch = plan.map(({ id, after }) => ({
      ref: `t${id}`,
      title: `Task ${id}`,
      depends_on: after ? [`t${after}`] : [],
    }));
    await this.t2a(['task', 'add', '--batch'], JSON.stringify(batch));
  }
}
