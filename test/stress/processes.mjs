// The built program as real child processes. Only these children are ever signalled, and none outlives the run.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

const BIN = path.resolve(import.meta.dirname, '../../bin/t2a');
export const scratch = mkdtempSync(path.join(os.tmpdir(), 't2a-stress-'));
export const children = new Set();
const killed = new WeakSet();

/** The answer to a call whose process was killed first: it may or may not have been written. */
const UNANSWERED = { ok: false, error: { code: 'KILLED' } };
const crashed = (message) => ({ ok: false, error: { code: 'CRASHED', message } });

export function kill(child) {
  killed.add(child);
  return child.kill('SIGKILL');
}

process.on('exit', () => {
  for (const child of children) kill(child);
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT']) {
  process.on(signal, () => process.exit(128 + os.constants.signals[signal]));
}

function start(db, agent, args) {
  const env = { PATH: process.env.PATH, HOME: scratch, T2A_DB: db, T2A_AGENT: agent };
  const child = spawn(process.execPath, [BIN, ...args], { cwd: scratch, env, stdio: ['pipe', 'pipe', 'inherit'] });
  children.add(child);
  // A killed child breaks the pipe; its end is reported through `closed`.
  child.stdin.on('error', () => {});
  const closed = new Promise((resolve) => child.once('close', resolve)).then(() => children.delete(child));
  return { child, closed };
}

/** Calls `t2a task <verb>`, in a new process each time. */
export class CliFace {
  kind = 'CLI';

  constructor(db, name) {
    Object.assign(this, { db, name });
  }

  async open() {}

  async call(verb, { id, batch, ...flags } = {}) {
    const words = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    const args = ['task', verb, ...(id ? [String(id)] : []), ...(batch ? ['--batch'] : []), ...words, '--json'];
    const { child, closed } = Object.assign(this, start(this.db, this.name, args));
    child.stdin.end(batch && JSON.stringify(batch));
    const chunks = [];
    child.stdout.on('data', (chunk) => chunks.push(chunk));
    await closed;
    const output = Buffer.concat(chunks).toString();
    try {
      // An answer counts even if its process was killed straight afterwards.
      return JSON.parse(output);
    } catch {
      return killed.has(child) ? UNANSWERED : crashed(`exit ${child.exitCode ?? child.signalCode}: ${output}`);
    }
  }
}

/** Calls the tool `task_<verb>` through the SDK's client. `open` replaces a server that has been killed. */
export class McpFace {
  kind = 'MCP';

  constructor(db, name) {
    Object.assign(this, { db, name });
  }

  async open() {
    while (!children.has(this.child) || killed.has(this.child)) {
      const { child, closed } = Object.assign(this, start(this.db, this.name, ['mcp']));
      const client = new Client({ name: 'stress', version: '1' });
      this.client = client;
      closed.then(() => client.close());
      // The framing is the same in both directions, and only this transport takes streams.
      await client.connect(new StdioServerTransport(child.stdout, child.stdin)).catch((error) => {
        if (!killed.has(child)) throw error;
      });
    }
  }

  async call(verb, args = {}) {
    try {
      const { content, isError } = await this.client.callTool({ name: `task_${verb}`, arguments: args });
      const document = JSON.parse(content[0].text);
      return isError ? document : { ok: true, data: document };
    } catch (error) {
      const { exitCode, signalCode } = this.child;
      return killed.has(this.child) ? UNANSWERED : crashed(`exit ${exitCode ?? signalCode}: ${error.message}`);
    }
  }
}
