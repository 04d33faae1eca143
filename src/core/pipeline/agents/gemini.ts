import { amountOf, fieldsOf, textOf } from './fields.ts';
import type { AgentProgram, HowToRun } from './program.ts';
import { userGave } from './program.ts';
import * as say from './wording.ts';

const UNTRUSTED_FOLDER = 55;
/** These refusals have no error type of their own. */
const REFUSAL = /^Path not in workspace|^Tool execution for .* requires user confirmation/;

/**
 * Gemini CLI is not given t2a's MCP server, so its agent reports with the `t2a` command. No flag adds a server, and
 * Gemini CLI ignores a system settings file unless root owns it and every folder above it.
 */
const run: HowToRun = {
  npmPackage: '@google/gemini-cli',
  editTools: ['write_file', 'replace'],
  runningTotals: [],
  noCost: true,
  keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
  resumesWith: '--resume',
  howToAllow: '-- --allowed-tools "run_shell_command(make)"',
  missingStep: (exit) => (exit === UNTRUSTED_FOLDER ? say.GEMINI_NEEDS_TRUST : undefined),
  exitStatuses: { 41: 401, 145: 401, 146: 402, 173: 429, 244: 500, 246: 502, 247: 503, 248: 504 },

  withoutSandbox: ({ env, extra }) =>
    env.GEMINI_SANDBOX || userGave(extra, '--sandbox', '-s', '--yolo', '-y', '--approval-mode')
      ? undefined
      : say.noSandbox('Gemini CLI', say.GEMINI_SANDBOX),

  permit: async (request, scratch) => (await import('./gemini-policy.ts')).geminiPermits(request, scratch),

  // The prompt is added to what comes on stdin.
  commandLine: ({ resume, extra }) => ({
    args: ['-o', 'stream-json', '-p', '', ...(resume ? ['--resume', resume] : []), ...extra],
  }),

  read(line) {
    const error = fieldsOf(line.error);
    switch (line.type) {
      case 'init':
        return [{ kind: 'conversation', id: textOf(line.session_id) }];
      case 'message':
        // The user's message is the brief.
        return line.role === 'assistant'
          ? [{ kind: 'message', text: textOf(line.content), partial: line.delta === true }]
          : [];
      case 'tool_use':
        return [{ kind: 'tool', name: textOf(line.tool_name), input: line.parameters, id: textOf(line.tool_id) }];
      case 'tool_result':
        // A tool that needs approval is left out, and so is "not registered". A call's id starts with its tool's name.
        if (
          error.type === 'policy_violation' ||
          error.type === 'tool_not_registered' ||
          REFUSAL.test(textOf(error.message))
        )
          return [
            {
              kind: 'refused',
              name: textOf(line.tool_id).split('__', 1).join(''),
              input: undefined,
              id: textOf(line.tool_id),
            },
          ];
        return [{ kind: 'tool output', text: textOf(line.output) || textOf(error.message) }];
      case 'error':
        return [{ kind: 'notice', text: textOf(line.message) }];
      case 'result': {
        const { input_tokens, output_tokens } = fieldsOf(line.stats);
        const usage = { input_tokens: amountOf(input_tokens), output_tokens: amountOf(output_tokens), cost_usd: null };
        if (line.status !== 'error') return [{ kind: 'ended' }, { kind: 'usage', usage }];
        return [{ kind: 'ended' }, { kind: 'usage', usage }, { kind: 'error', text: textOf(error.message) }];
      }
      default:
        return undefined;
    }
  },
};

export const gemini: AgentProgram = {
  name: 'gemini',
  title: 'Gemini CLI',
  identity: { word: 'gemini', marker: 'GEMINI_CLI' },
  connect: {
    config: '.gemini/settings.json',
    format: 'json',
    instructions: 'GEMINI.md',
    servers: 'mcpServers',
    expands: /\$[{\w]/,
    headless: { trust: true },
    trust: () => [say.GEMINI_TRUST],
  },
  hooks: {
    file: '.gemini/settings.json',
    moments: { SessionStart: 'start', AfterTool: 'tool', AfterAgent: 'stop', SessionEnd: 'end' },
  },
  localSettings: [
    'GEMINI.md',
    '.geminiignore',
    '.gemini/settings.json',
    '.gemini/.env',
    '.gemini/agents',
    '.gemini/commands',
    '.gemini/hooks',
    '.gemini/policies',
    '.gemini/skills',
  ],
  run,
};
