import type { Host } from './host.ts';
import { JSON_FORMAT } from './json-format.ts';
import { TOML_FORMAT } from './toml-format.ts';
import * as say from './wording.ts';

export type HostName = 'claude' | 'codex' | 'cursor' | 'gemini' | 'opencode' | 'vscode';

export const HOSTS: Record<HostName, Host> = {
  claude: {
    title: 'Claude Code',
    config: '.mcp.json',
    instructions: 'CLAUDE.md',
    format: JSON_FORMAT,
    servers: 'mcpServers',
    type: 'stdio',
    expands: /\$\{/,
    hooks: { file: '.claude/settings.json', host: 'claude' },
    permission: 'mcp__t2a',
    trust: () => [say.CLAUDE_TRUST],
  },
  codex: {
    title: 'Codex',
    config: '.codex/config.toml',
    instructions: 'AGENTS.md',
    format: TOML_FORMAT,
    servers: 'mcp_servers',
    sandbox: (folder, insideWorktree) => [insideWorktree ? say.codexCanWrite(folder) : say.codexMustWrite(folder)],
    passes: ['T2A_AGENT', 'T2A_CLAIM', 'T2A_TASK_ID', 'T2A_RUN'],
    headless: { default_tools_approval_mode: 'approve' },
    hooks: { file: '.codex/hooks.json', host: 'codex' },
    trust: (withHooks) => [say.CODEX_TRUST, ...(withHooks ? [say.CODEX_HOOKS_TRUST] : [])],
  },
  cursor: {
    title: 'Cursor',
    config: '.cursor/mcp.json',
    instructions: 'AGENTS.md',
    format: JSON_FORMAT,
    servers: 'mcpServers',
    type: 'stdio',
    expands: /\$\{/,
  },
  gemini: {
    title: 'Gemini CLI',
    config: '.gemini/settings.json',
    instructions: 'GEMINI.md',
    format: JSON_FORMAT,
    servers: 'mcpServers',
    expands: /\$[{\w]/,
    headless: { trust: true },
    hooks: { file: '.gemini/settings.json', host: 'gemini' },
    trust: () => [say.GEMINI_TRUST],
  },
  opencode: {
    title: 'opencode',
    config: 'opencode.json',
    otherConfig: 'opencode.jsonc',
    instructions: 'AGENTS.md',
    format: JSON_FORMAT,
    servers: 'mcp',
    type: 'local',
    commandIsList: true,
    envKey: 'environment',
    expands: /\{(env|file):/,
    hooks: { file: '.opencode/plugins/t2a.js', host: 'opencode' },
  },
  vscode: {
    title: 'VS Code',
    config: '.vscode/mcp.json',
    instructions: '.github/copilot-instructions.md',
    format: JSON_FORMAT,
    servers: 'servers',
    type: 'stdio',
    expands: /\$\{/,
  },
};
