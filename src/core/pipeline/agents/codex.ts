import { amountOf, contentOf, fieldsOf, listOf, textOf } from './fields.ts';
import type { AgentEvent, AgentProgram, Fields, HowToRun } from './program.ts';
import { USUAL_MOMENTS } from './program.ts';
import * as say from './wording.ts';

/** Codex reads the value as TOML, in which strings, lists of strings and booleans are written as in JSON. */
const setting = (key: string, value: string | string[] | boolean): string[] => [
  '-c',
  `${key}=${JSON.stringify(value)}`,
];

const table = (key: string, values: Record<string, string>): string[] =>
  Object.entries(values).flatMap(([name, value]) => setting(`${key}.${name}`, value));

function readItem(item: Fields, started: boolean): AgentEvent[] | undefined {
  switch (item.type) {
    case 'agent_message':
      return started ? [] : [{ kind: 'message', text: textOf(item.text) }];
    case 'command_execution': {
      const call = { name: 'shell', input: { command: item.command } };
      if (item.status === 'declined') return [{ kind: 'refused', ...call }];
      return [started ? { kind: 'tool', ...call } : { kind: 'tool output', text: textOf(item.aggregated_output) }];
    }
    case 'mcp_tool_call': {
      const call = { name: `${textOf(item.server)}.${textOf(item.tool)}`, input: item.arguments };
      const error = textOf(fieldsOf(item.error).message);
      if (started) return [{ kind: 'tool', ...call }];
      if (/cancelled|requires approval/i.test(error)) return [{ kind: 'refused', ...call }];
      return [{ kind: 'tool output', text: error || contentOf(fieldsOf(item.result).content) }];
    }
    case 'file_change':
      return started ? [] : listOf(item.changes).map(({ path }) => ({ kind: 'tool', name: 'edit', input: { path } }));
    case 'error':
      return [{ kind: 'notice', text: textOf(item.message) }];
    case 'reasoning':
      return [];
    default:
      return undefined;
  }
}

const run: HowToRun = {
  npmPackage: '@openai/codex',
  editTools: ['edit'],
  runningTotals: ['input_tokens', 'output_tokens'],
  noCost: true,
  keyVariables: ['CODEX_API_KEY'],
  resumesWith: 'resume',
  howToAllow: say.HOW_TO_ALLOW.codex,
  missingStep: (_exit, stderr) => (/not inside a trusted directory/i.test(stderr) ? say.CODEX_NEEDS_GIT : undefined),

  commandLine({ server, resume, extra, env }) {
    return {
      args: [
        ...['exec', '--json'],
        ...setting('mcp_servers.t2a.command', server.command),
        ...setting('mcp_servers.t2a.args', server.args),
        ...setting('mcp_servers.t2a.default_tools_approval_mode', 'approve'),
        ...table('mcp_servers.t2a.env', server.env),
        // A login shell may reset PATH, and lose the user's tools.
        ...setting('allow_login_shell', false),
        ...table('shell_environment_policy.set', { ...server.env, ...(env.PATH && { PATH: env.PATH }) }),
        ...extra,
        ...(resume ? ['resume', resume] : []),
        '-',
      ],
    };
  },

  read(line) {
    switch (line.type) {
      case 'thread.started':
        return [{ kind: 'conversation', id: textOf(line.thread_id) }];
      case 'turn.started':
        return [];
      case 'item.started':
      case 'item.completed':
        return readItem(fieldsOf(line.item), line.type === 'item.started');
      case 'turn.completed': {
        const { input_tokens, output_tokens } = fieldsOf(line.usage);
        const tokens = { input_tokens: amountOf(input_tokens), output_tokens: amountOf(output_tokens) };
        return [{ kind: 'ended' }, { kind: 'usage', usage: { ...tokens, cost_usd: null } }];
      }
      // These are retries. Only `turn.failed` is final.
      case 'error':
        return [{ kind: 'notice', text: textOf(line.message) }];
      case 'turn.failed':
        return [{ kind: 'ended' }, { kind: 'error', text: textOf(fieldsOf(line.error).message) }];
      default:
        return undefined;
    }
  },
};

export const codex: AgentProgram = {
  name: 'codex',
  title: 'Codex',
  identity: { word: 'codex', marker: 'CODEX_THREAD_ID', conversation: 'CODEX_THREAD_ID', sendsConversation: true },
  connect: {
    config: '.codex/config.toml',
    format: 'toml',
    instructions: 'AGENTS.md',
    servers: 'mcp_servers',
    sandbox: (folder, insideWorktree) => [insideWorktree ? say.codexCanWrite(folder) : say.codexMustWrite(folder)],
    passes: ['T2A_AGENT', 'T2A_CLAIM', 'T2A_TASK_ID', 'T2A_RUN'],
    headless: { default_tools_approval_mode: 'approve' },
    trust: (withHooks) => [say.CODEX_TRUST, ...(withHooks ? [say.CODEX_HOOKS_TRUST] : [])],
  },
  hooks: { file: '.codex/hooks.json', moments: USUAL_MOMENTS },
  localSettings: [
    'AGENTS.md',
    'AGENTS.override.md',
    '.codex/config.toml',
    '.codex/hooks.json',
    '.codex/rules',
    '.codex/skills',
    '.agents/skills',
  ],
  run,
};
