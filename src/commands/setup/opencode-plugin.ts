/** opencode has plugins instead of hooks. This one turns its events into calls of `t2a hook opencode`. */
import { brokenSettings } from '../../core/index.ts';
import { hookWords } from './hooks.ts';
import type { TextFile } from './host.ts';
import type { ServerEntry } from './server-entry.ts';
import * as say from './wording.ts';

const MARK = '// Written by `t2a setup opencode`, which replaces this file each time.';

const source = (words: string[], config: string | undefined): string => `${MARK}
import { spawnSync } from 'node:child_process';

const [COMMAND, ...ARGS] = ${JSON.stringify(words)};

export const T2a = async ({ client, directory }) => {
  // The MCP server is named after these, so the shell and the hook get them too.
  const window = { OPENCODE: '1', OPENCODE_PID: process.env.OPENCODE_PID ?? String(process.pid) };
  const env = { ...process.env, ...window${config ? `, T2A_CONFIG: ${JSON.stringify(config)}` : ''} };
  const [briefed, subagents] = [new Set(), new Set()];

  function hook(name, session) {
    const input = JSON.stringify({ hook_event_name: name, session_id: session, agent_id: subagents.has(session) });
    try {
      const answer = JSON.parse(spawnSync(COMMAND, ARGS, { cwd: directory, env, input, timeout: 10000 }).stdout);
      return answer.reason ?? answer.hookSpecificOutput.additionalContext;
    } catch {
      return undefined;
    }
  }

  function news(session) {
    const name = briefed.has(session) ? 'PostToolUse' : 'SessionStart';
    briefed.add(session);
    return hook(name, session);
  }

  const end = () => void hook('SessionEnd', window.OPENCODE_PID);
  process.once('exit', end);

  return {
    'shell.env': async (_input, output) => void Object.assign(output.env, window),
    'chat.message': async ({ sessionID }, { parts }) => {
      const part = parts.find(({ type }) => type === 'text');
      const text = part && news(sessionID);
      if (text) part.text += '\\n\\n' + text;
    },
    'tool.execute.after': async ({ sessionID }, output) => {
      const text = output && news(sessionID);
      if (text && Array.isArray(output.content)) output.content.push({ type: 'text', text });
      else if (text) output.output += '\\n\\n' + text;
    },
    event: async ({ event: { type, properties } }) => {
      if (type === 'session.created' && properties.info.parentID) subagents.add(properties.info.id);
      if (type === 'session.compacted') briefed.delete(properties.sessionID);
      if (type === 'server.instance.disposed') end();
      const text = type === 'session.idle' && hook('Stop', properties.sessionID);
      if (!text) return;
      const body = { parts: [{ type: 'text', text }] };
      client.session.prompt({ path: { id: properties.sessionID }, body }).catch(() => {});
    },
  };
};
`;

export function withPlugin({ path, text, eol }: TextFile, entry: ServerEntry): string {
  if (text.trim() && !text.startsWith(MARK)) throw brokenSettings(path, say.NOT_OUR_PLUGIN);
  return source(hookWords('opencode', entry), entry.env.T2A_CONFIG).replaceAll('\n', eol);
}
