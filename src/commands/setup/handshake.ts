/** Tests the server under the hardest conditions a host gives it: another folder, and an almost empty environment. */
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { type Environment, SECOND_MS, T2aError, VERSION } from '../../core/index.ts';
import type { ServerEntry } from './server-entry.ts';
import * as say from './wording.ts';

const LOCK_WAIT_MS = 30 * SECOND_MS;
/** The tool to call as a test. It opens the database and finds the project, and never writes. */
const PROBE = 'task_ready';

const MESSAGES = [
  {
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 't2a-setup', version: VERSION } },
  },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
  { id: 3, method: 'tools/call', params: { name: PROBE, arguments: { limit: 1 } } },
];

interface Answer {
  id?: number;
  result?: { tools?: { name: string }[]; isError?: boolean; content?: { text: string }[] };
}

function answersIn(output: string): Answer[] {
  try {
    return output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  } catch {
    return [];
  }
}

/** Returns the number of tools on offer. */
export function handshake(entry: ServerEntry, { HOME, USERPROFILE, SystemRoot }: Environment): number {
  // Only t2a's own variables are passed on, because a NODE_OPTIONS from a cloned config could run any code.
  const own = Object.entries(entry.env).filter(([name]) => /^(T2A|TASKCLI)_/.test(name));
  const { stdout, stderr, error, status, signal } = spawnSync(entry.command, entry.args, {
    cwd: path.parse(entry.command).root,
    env: { HOME, USERPROFILE, SystemRoot, ...Object.fromEntries(own) },
    input: MESSAGES.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join(''),
    encoding: 'utf8',
    timeout: LOCK_WAIT_MS,
  });
  const answers = answersIn(stdout ?? '');
  const [greeting, listing, probe] = [1, 2, 3].map((id) => answers.find((answer) => answer.id === id)?.result);
  const failure = (cause: string): T2aError => new T2aError('ERROR', say.noHandshake(cause));
  if (!greeting || !listing?.tools) throw failure(stderr?.trim() || error?.message || `exit ${signal ?? status}`);
  if (listing.tools.some(({ name }) => name === PROBE) && (!probe || probe.isError)) {
    throw failure(probe?.content?.[0]?.text ?? stderr.trim());
  }
  return listing.tools.length;
}
