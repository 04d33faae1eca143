import { existsSync } from 'node:fs';
import path from 'node:path';
import { amountOf, fieldsOf, textOf } from './fields.ts';
import { type Host, type HostRequest, T2A_COMMANDS } from './host.ts';
import * as say from './wording.ts';

const UNTRUSTED_FOLDER = 55;
const SYSTEM_SETTINGS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/GeminiCli/settings.json',
  win32: 'C:\\ProgramData\\gemini-cli\\settings.json',
};

/**
 * No flag adds a server, and only the system settings outrank a repository's. An administrator's file is never
 * displaced: where there is one, the agent reports with the `t2a` command.
 */
function serverSettings({ server, env, writeFile }: HostRequest): Record<string, string> {
  const system =
    env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || SYSTEM_SETTINGS[process.platform] || '/etc/gemini-cli/settings.json';
  if (existsSync(system)) return {};
  const settings = { mcpServers: { t2a: { ...server, trust: true } } };
  return {
    GEMINI_CLI_SYSTEM_SETTINGS_PATH: writeFile('settings.json', JSON.stringify(settings)),
    // The defaults are otherwise looked for beside the settings.
    GEMINI_CLI_SYSTEM_DEFAULTS_PATH:
      env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || path.join(path.dirname(system), 'system-defaults.json'),
  };
}

export const gemini: Host = {
  title: 'Gemini CLI',
  npmPackage: '@google/gemini-cli',
  runningTotals: [],
  noCost: true,
  howToAllow: '-- --allowed-tools "run_shell_command(make)"',
  missingStep: (exit) => (exit === UNTRUSTED_FOLDER ? say.GEMINI_NEEDS_TRUST : undefined),
  exitStatuses: { 41: 401, 145: 401, 173: 429 },

  commandLine(request) {
    const { checks, resume, extra } = request;
    // A comma or a bracket would end the rule early.
    const commands = [...T2A_COMMANDS, ...checks.filter((line) => !/[(),]/.test(line))];
    return {
      args: [
        ...commands.flatMap((command) => ['--allowed-tools', `run_shell_command(${command})`]),
        ...(extra.some((word) => /^--approval-mode(=|$)/.test(word)) ? [] : ['--approval-mode', 'auto_edit']),
        // The prompt is added to what comes on stdin.
        ...['-o', 'stream-json', '-p', ''],
        ...(resume ? ['--resume', resume] : []),
        ...extra,
      ],
      env: serverSettings(request),
    };
  },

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
        return [{ kind: 'tool', name: textOf(line.tool_name), input: line.parameters }];
      case 'tool_result':
        // A tool that needs approval is left out, and so is "not registered". A call's id starts with its tool's name.
        if (error.type === 'policy_violation' || error.type === 'tool_not_registered')
          return [{ kind: 'refused', name: textOf(line.tool_id).split('__', 1).join(''), input: undefined }];
        return [{ kind: 'tool output', text: textOf(line.output) || textOf(error.message) }];
      case 'error':
        return [{ kind: 'notice', text: textOf(line.message) }];
      case 'result': {
        const { input_tokens, output_tokens } = fieldsOf(line.stats);
        const usage = { input_tokens: amountOf(input_tokens), output_tokens: amountOf(output_tokens), cost_usd: null };
        if (line.status !== 'error') return [{ kind: 'usage', usage }];
        return [
          { kind: 'usage', usage },
          { kind: 'error', text: textOf(error.message) },
        ];
      }
      default:
        return undefined;
    }
  },
};
