import type { Host } from '../host.ts';
import { JSON_FORMAT } from '../json-format.ts';

export const cursor: Host = {
  title: 'Cursor',
  config: '.cursor/mcp.json',
  instructions: 'AGENTS.md',
  format: JSON_FORMAT,
  servers: 'mcpServers',
  type: 'stdio',
  expands: /\$\{/,
};
