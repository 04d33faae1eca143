import type { Host } from '../host.ts';
import { JSON_FORMAT } from '../json-format.ts';

export const claude: Host = {
  title: 'Claude Code',
  config: '.mcp.json',
  instructions: 'CLAUDE.md',
  format: JSON_FORMAT,
  servers: 'mcpServers',
  type: 'stdio',
  expands: /\$\{/,
};
