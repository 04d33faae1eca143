import { SECOND_MS } from '../../base/model.ts';
import { amountOf, contentOf, fieldsOf, listOf, sumOf, textOf } from './fields.ts';
import type { AgentProgram, HowToRun } from './program.ts';
import { type AgentEvent, type Fields, T2A_COMMANDS, USUAL_MOMENTS } from './program.ts';
import * as say from './wording.ts';

function readBlock(block: Fields): AgentEvent[] {
  if (block.type === 'text') return [{ kind: 'message', text: textOf(block.text) }];
  return block.type === 'tool_use' ? [{ kind: 'tool', name: textOf(block.name), input: block.input }] : [];
}

const inputOf = (tokens: Fields): number | null =>
  sumOf(tokens.input_tokens, tokens.cache_creation_input_tokens, tokens.cache_read_input_tokens);

/**
 * Reads one message's input tokens, which are all that is known of a run that is killed before its result. A message's
 * output count is not final yet, so it is left out.
 */
function readTokens({ id, usage }: Fields): AgentEvent[] {
  const input_tokens = inputOf(fieldsOf(usage));
  if (input_tokens === null) return [];
  return [{ kind: 'usage', usage: { input_tokens, output_tokens: null, cost_usd: null }, step: true, id: textOf(id) }];
}

function readResult(line: Fields): AgentEvent[] {
  const tokens = fieldsOf(line.usage);
  // Only the figures for each model include subagents.
  const models = listOf(Object.values(fieldsOf(line.model_usage_since_last_result)));
  const inputs = models.flatMap((one) => [one.inputTokens, one.cacheCreationInputTokens, one.cacheReadInputTokens]);
  const usage = {
    input_tokens: sumOf(...inputs) ?? inputOf(tokens),
    output_tokens: sumOf(...models.map((one) => one.outputTokens)) ?? amountOf(tokens.output_tokens),
    cost_usd: amountOf(line.total_cost_usd),
  };
  const status = amountOf(line.api_error_status);
  const isCap = line.subtype === 'error_max_budget_usd';
  const text = textOf(line.result);
  const errors = Array.isArray(line.errors) ? line.errors.map(textOf).join('\n') : '';
  return [
    { kind: 'ended' },
    { kind: 'usage', usage },
    ...listOf(line.permission_denials).map(
      (denial): AgentEvent => ({ kind: 'refused', name: textOf(denial.tool_name), input: denial.tool_input }),
    ),
    // The subtype is "success" even after an error.
    line.is_error === true
      ? { kind: 'error', text: text || errors || textOf(line.subtype), status, isCap }
      : { kind: 'final', text },
  ];
}

/** These repeat what other lines say: a background task is a tool call, and the result lists each denial with its input. */
const REDUNDANT_SUBTYPES = /^(permission_denied|task_(started|progress|updated|notification))$/;

const run: HowToRun = {
  npmPackage: '@anthropic-ai/claude-code',
  editTools: ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'],
  runningTotals: ['cost_usd'],
  capFlag: '--max-budget-usd',
  stopSignal: 'SIGINT',
  keyVariables: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'],
  resumesWith: '--resume',
  howToAllow: say.HOW_TO_ALLOW.claude,

  commandLine({ server, checks, resume, extra }) {
    // A check with a parenthesis gets no rule, because the parenthesis would end `Bash(…)` early.
    const rules = [...T2A_COMMANDS.map((command) => `${command}:*`), ...checks.filter((line) => !/[()]/.test(line))];
    return {
      args: [
        ...['--mcp-config', JSON.stringify({ mcpServers: { t2a: { type: 'stdio', ...server } } })],
        ...['--allowedTools', 'mcp__t2a', ...rules.map((rule) => `Bash(${rule})`)],
        ...['-p', '--output-format', 'stream-json', '--verbose'],
        ...(resume ? ['--resume', resume] : []),
        ...extra,
      ],
    };
  },

  read(line) {
    const blocks = listOf(fieldsOf(line.message).content);
    switch (line.type) {
      case 'system':
        if (line.subtype === 'init') return [{ kind: 'conversation', id: textOf(line.session_id) }];
        if (REDUNDANT_SUBTYPES.test(textOf(line.subtype))) return [];
        return line.subtype === 'api_retry'
          ? [{ kind: 'notice', text: `api_retry: ${textOf(line.error)}` }]
          : undefined;
      case 'assistant':
        // An error message is skipped here, because the result line repeats it.
        return line.is_api_error_message === true
          ? []
          : [...blocks.flatMap(readBlock), ...readTokens(fieldsOf(line.message))];
      case 'user':
        return blocks.map((block) => ({ kind: 'tool output', text: contentOf(block.content) }));
      case 'rate_limit_event': {
        const { status, resetsAt } = fieldsOf(line.rate_limit_info);
        const seconds = amountOf(resetsAt);
        if (status !== 'rejected') return [];
        return [{ kind: 'error', text: 'rate_limit', status: 429, resetAt: seconds && seconds * SECOND_MS }];
      }
      case 'tool_progress':
        return [];
      case 'result':
        return readResult(line);
      default:
        return undefined;
    }
  },
};

export const claude: AgentProgram = {
  name: 'claude',
  title: 'Claude Code',
  identity: {
    word: 'claude',
    marker: 'CLAUDECODE',
    alsoSets: ['CLAUDE_CODE_ENTRYPOINT', 'CLAUDE_CODE_CHILD_SESSION', 'CLAUDE_CODE_SSE_PORT', 'CLAUDE_ENV_FILE'],
    conversation: 'CLAUDE_CODE_SESSION_ID',
    renamesConversation: true,
  },
  connect: {
    config: '.mcp.json',
    format: 'json',
    instructions: 'CLAUDE.md',
    servers: 'mcpServers',
    type: 'stdio',
    expands: /\$\{/,
    permission: 'mcp__t2a',
    trust: () => [say.CLAUDE_TRUST],
  },
  hooks: { file: '.claude/settings.json', moments: USUAL_MOMENTS },
  localSettings: [
    '.mcp.json',
    'CLAUDE.md',
    'CLAUDE.local.md',
    '.claude/settings.json',
    '.claude/settings.local.json',
    '.claude/CLAUDE.md',
    '.claude/agents',
    '.claude/commands',
    '.claude/hooks',
    '.claude/rules',
    '.claude/skills',
  ],
  run,
};
