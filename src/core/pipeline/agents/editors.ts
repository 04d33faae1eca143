/** The editors that t2a can connect to. They have no hooks, and a runner cannot start them. */
import type { AgentProgram } from './program.ts';

export const cursor: AgentProgram = {
  name: 'cursor',
  title: 'Cursor',
  identity: { word: 'cursor', marker: 'CURSOR_AGENT' },
  connect: {
    config: '.cursor/mcp.json',
    format: 'json',
    instructions: 'AGENTS.md',
    servers: 'mcpServers',
    type: 'stdio',
    expands: /\$\{/,
  },
  localSettings: [],
};

export const vscode: AgentProgram = {
  name: 'vscode',
  title: 'VS Code',
  identity: { word: 'copilot', marker: 'COPILOT_AGENT' },
  connect: {
    config: '.vscode/mcp.json',
    format: 'json',
    instructions: '.github/copilot-instructions.md',
    servers: 'servers',
    type: 'stdio',
    expands: /\$\{/,
  },
  localSettings: [],
};
