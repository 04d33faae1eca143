import type { Host } from '../host.ts';
import { JSON_FORMAT } from '../json-format.ts';

export const vscode: Host = {
  title: 'VS Code',
  config: '.vscode/mcp.json',
  instructions: '.github/copilot-instructions.md',
  format: JSON_FORMAT,
  servers: 'servers',
  type: 'stdio',
  expands: /\$\{/,
};
