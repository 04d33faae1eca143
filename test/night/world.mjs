// One night's repository, board and processes. Only these children are ever signalled, and none outlives the run.
import { execFile, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { SHARED_FILES, scriptOf } from './plan.mjs';

const KEPT_OUTPUT = 2000;
const GIT_CONFIG = '[user]\nname = User\nemail = user@example.com\n[gc]\nauto = 0\n[maintenance]\nauto = false\n';
const FIRST_FILES = ['work/README', 'notes/README', 'ports/0.0', 'user/diary', 'user/staged', 'user/unstaged'];

export class World {
  folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), 't2a-night-')));
  repository = path.join(this.folder, 'project');
  db = path.join(this.folder, 'board.db');
  /** Leaves the folder in place, to be looked into. */
  keep = false;
  #children = new Set();

  constructor(bin) {
    this.bin = bin;
    const night = { NIGHT: this.folder, NIGHT_NODE: process.execPath, NIGHT_T2A: bin };
    this.env = { PATH: process.env.PATH, HOME: this.folder, GIT_CONFIG_NOSYSTEM: '1', T2A_DB: this.db, ...night };
    process.on('exit', this.close);
  }

  close = () => {
    process.off('exit', this.close);
    for (const child of this.#children) child.kill('SIGKILL');
    if (!this.keep) rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  };

  write(file, text) {
    const full = path.join(this.folder, file);
    mkdirSync(path.dirname(full), { recursive: true });
    writeFileSync(full, text);
  }

  async git(...args) {
    return (await promisify(execFile)('git', args, { cwd: this.repository, env: this.env })).stdout.trimEnd();
  }

  /** Starts t2a. `ended` gives its exit code, or null if it was killed, and the end of what it printed. */
  start(args, input = '') {
    const child = spawn(process.execPath, [this.bin, '--json', ...args], { cwd: this.repository, env: this.env });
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
    this.write('agents.log', '');
    this.write('started/0', '');
    for (const task of plan) this.write(`scripts/${task.id}`, scriptOf(task));
    for (const file of FIRST_FILES) this.write(`project/${file}`, 'first\n');
    // The user writes at the top and the agents at the bottom, far enough apart for git to merge them.
    for (const file of SHARED_FILES) this.write(`project/${file}`, 'one\ntwo\nthree\nfour\n');
    await this.git('init', '--quiet', '--initial-branch=main');
    await this.t2a(['init']);
    await this.git('add', '--all');
    await this.git('commit', '--quiet', '--message=Start');
    const batch = plan.map(({ id, after }) => ({
      ref: `t${id}`,
      title: `Task ${id}`,
      depends_on: after ? [`t${after}`] : [],
    }));
    await this.t2a(['task', 'add', '--batch'], JSON.stringify(batch));
  }
}
