import type { Host } from './host.ts';
import { JSON_FORMAT } from './json-format.ts';
import { TOML_FORMAT } from './toml-format.ts';
import * as say from './wording.ts';

export type HostName = 'claude' | 'codex' | 'cursor' | 'gemini' | 'vscode';

export const HOSTS: Record<HostName, Host> = {
  claude: {
    title: 'Claude Code',
    config: '.mcp.json',
    instructions: 'CLAUDE.md',
    format: JSON_FORMAT,
    servers: 'mcpServers',
    type: 'stdio',
    expands: /\$\{/,
  },
  codex: {
    title: 'Codex',
    config: '.codex/config.toml',
    instructions: 'AGENTS.md',
    format: TOML_FORMAT,
    servers: 'mcp_servers',
    sandbox: (folder, insideWorktree) => [
      insideWorktree ? say.codexCanWrite(folder) : say.codexMustWrite(folder),
      say.CODEX_TRUST,
    ],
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
