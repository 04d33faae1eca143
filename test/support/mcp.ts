import { PassThrough } from 'node:stream';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { onTestFinished } from 'vitest';
import { serveMcp } from '../../src/mcp/main.ts';
import { cleanEnv } from './board.ts';
import { BIN } from './cli.ts';

async function connect(transport, name: string) {
  const client = new Client({ name, version: '1' });
  await client.connect(transport);

  /** A success is `{ ok, data }` and a failure is the error document; both come with the note and the size. */
  async function call(tool: string, args: unknown = {}, { _meta, signal }: Record<string, never> = {}) {
    const { content, isError } = await client.callTool({ name: tool, arguments: args, _meta }, undefined, { signal });
    const first = JSON.parse(content[0].text);
    const bytes = Buffer.byteLength(JSON.stringify({ content, isError }));
    return { ...(isError ? first : { ok: true, data: first }), note: content[1]?.text, bytes };
  }

  /** The data of a call that must succeed. */
  async function data(tool: string, args: unknown = {}, options = {}) {
    const reply = await call(tool, args, options);
    if (!reply.ok) throw new Error(`${tool} failed: ${JSON.stringify(reply.error)}`);
    return reply.data;
  }

  return { client, call, data };
}

/** The SDK's client, talking to the built program in a process of its own. */
export function startMcp(home: string, { env = {}, args = [], client = 'test-host' } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BIN, 'mcp', ...args],
    env: cleanEnv(home, env),
    cwd: home,
  });
  onTestFinished(() => transport.close());
  return connect(transport, client);
}

/** The same client and a server in this process, on a `testBoard` and its clock. */
export function serveBoard(board, agent?: string) {
  const [stdin, stdout] = [new PassThrough(), new PassThrough()];
  const served = serveMcp({
    warn: console.error,
    workspace: board.workspace,
    clock: board.clock,
    tickMs: 5,
    agent,
    tools: 'all',
    stdin,
    stdout,
  });
  onTestFinished(() => {
    stdin.end();
    return served;
  });
  // The framing is the same in both directions, and only this transport takes streams.
  return connect(new StdioServerTransport(stdout, stdin), 'test-host');
}
