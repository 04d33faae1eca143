import { T2aError } from '../../base/errors.ts';
import { SECOND_MS } from '../../base/model.ts';
import { amountOf, fieldsOf, sumOf, textOf } from './fields.ts';
import type { AgentEvent, AgentProgram, Fields, HowToRun } from './program.ts';
import { USUAL_MOMENTS } from './program.ts';
import * as say from './wording.ts';

/** The user's own inline settings may hold permissions, so ours are added to them. */
function inlineSettings(text: string | undefined): Fields {
  try {
    return fieldsOf(JSON.parse(text || '{}'));
  } catch {
    throw new T2aError('RUN_FAILED', say.OPENCODE_SETTINGS_UNREADABLE);
  }
}

function readTool(part: Fields): AgentEvent[] {
  const state = fieldsOf(part.state);
  const call = { name: textOf(part.tool), input: state.input };
  const error = textOf(state.error);
  const isRefused = /rejected permission|rule which prevents/i.test(error);
  return [
    { kind: 'tool', ...call },
    isRefused ? { kind: 'refused', ...call } : { kind: 'tool output', text: error || textOf(state.output) },
  ];
}

function readStep(part: Fields): AgentEvent {
  const tokens = fieldsOf(part.tokens);
  const cache = fieldsOf(tokens.cache);
  const usage = {
    input_tokens: sumOf(tokens.input, cache.read, cache.write),
    output_tokens: sumOf(tokens.output, tokens.reasoning),
    // A model whose price opencode does not know costs 0.
    cost_usd: amountOf(part.cost) || null,
  };
  return { kind: 'usage', usage, step: true };
}

function readError(error: Fields): AgentEvent {
  const data = fieldsOf(error.data);
  const seconds = amountOf(Number(textOf(fieldsOf(data.responseHeaders)['retry-after'])));
  // OpenAI answers an empty account with a 429, and only the body tells it from a rate limit.
  const status = textOf(data.responseBody).includes('"insufficient_quota"') ? 402 : amountOf(data.statusCode);
  return {
    kind: 'error',
    text: textOf(data.message) || textOf(error.name),
    status: error.name === 'ProviderAuthError' ? 401 : status,
    resetAt: seconds ? Date.now() + seconds * SECOND_MS : null,
  };
}

const run: HowToRun = {
  npmPackage: 'opencode-ai',
  editTools: ['edit', 'multiedit', 'write', 'patch', 'apply_patch'],
  runningTotals: [],
  keyVariables: ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'GEMINI_API_KEY', 'OPENROUTER_API_KEY', 'OPENCODE_API_KEY'],
  resumesWith: '--session',
  howToAllow: 'opencode.json: "permission": {"bash": {"make *": "allow"}}',

  withoutSandbox: () => say.noSandbox('opencode'),

  async permit(request, scratch, launch) {
    const inline = inlineSettings(request.env.OPENCODE_CONFIG_CONTENT);
    return (await import('./opencode-permissions.ts')).opencodePermits(request, inline, scratch, launch);
  },

  commandLine({ server, resume, extra, env }) {
    const own = inlineSettings(env.OPENCODE_CONFIG_CONTENT);
    const t2a = { type: 'local', enabled: true, command: [server.command, ...server.args], environment: server.env };
    return {
      args: ['run', '--format', 'json', ...(resume ? ['--session', resume] : []), ...extra],
      env: { OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...own, mcp: { ...fieldsOf(own.mcp), t2a } }) },
    };
  },

  read(line) {
    const part = fieldsOf(line.part);
    switch (line.type) {
      case 'step_start':
        return [{ kind: 'conversation', id: textOf(line.sessionID) }];
      case 'text':
        return [{ kind: 'message', text: textOf(part.text) }];
      case 'tool_use':
        // A subagent's steps are not in the stream.
        return part.tool === 'task' ? [...readTool(part), { kind: 'uncounted' }] : readTool(part);
      case 'step_finish':
        return part.reason === 'stop' ? [{ kind: 'ended' }, readStep(part)] : [readStep(part)];
      case 'error':
        return [{ kind: 'ended' }, readError(fieldsOf(line.error))];
      default:
        return undefined;
    }
  },
};

export const opencode: AgentProgram = {
  name: 'opencode',
  title: 'opencode',
  identity: { word: 'opencode', marker: 'OPENCODE', conversation: 'OPENCODE_PID' },
  connect: {
    config: 'opencode.json',
    otherConfig: 'opencode.jsonc',
    format: 'json',
    instructions: 'AGENTS.md',
    servers: 'mcp',
    type: 'local',
    commandIsList: true,
    envKey: 'environment',
    expands: /\{(env|file):/,
  },
  hooks: { file: '.opencode/plugins/t2a.js', isPlugin: true, moments: USUAL_MOMENTS },
  localSettings: [
    'AGENTS.md',
    'opencode.json',
    'opencode.jsonc',
    '.opencode/opencode.json',
    '.opencode/opencode.jsonc',
    '.opencode/agent',
    '.opencode/agents',
    '.opencode/command',
    '.opencode/commands',
    '.opencode/plugin',
    '.opencode/plugins',
    '.opencode/skill',
    '.opencode/skills',
    '.opencode/tool',
    '.opencode/tools',
  ],
  run,
};
