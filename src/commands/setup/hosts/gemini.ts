import type { Host } from '../host.ts';
import { JSON_FORMAT } from '../json-format.ts';

export const gemini: Host = {
  title: 'Gemini CLI',
  config: '.gemini/settings.json',
  instructions: 'GEMINI.md',
  format: JSON_FORMAT,
  servers: 'mcpServers',
  expands: /\$[{\w]/,
};
