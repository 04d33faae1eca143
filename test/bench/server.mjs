// The MCP server with the thinnest possible client, so that the time measured is the server's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { BIN, benchEnv, scratch } from './measure.mjs';

const HELLO = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } };

/** Resolves on the server's first reply. `program` is what Node runs. */
export async function startServer(db, agent = 'bench', program = [BIN, 'mcp']) {
  const env = benchEnv({ T2A_DB: db, T2A_AGENT: agent });
  const child = spawn(process.execPath, program, { cwd: scratch, env, stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let id = 0;

  async function request(method, params) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
    const { value: line } = await replies.next();
    const { result } = JSON.parse(line);
    if (!result || result.isError) throw new Error(`${method} failed: ${line}`);
    return result;
  }

  await request('initialize', HELLO);
  return {
    call: async (name, args = {}) =>
      JSON.parse((await request('tools/call', { name, arguments: args })).content[0].text),
    tools: async () => (await request('tools/list')).tools,
    close: () => once(child.stdin.end() && child, 'exit'),
  };
}
