import type { Host } from '../host.ts';
import { TOML_FORMAT } from '../toml-format.ts';
import * as say from '../wording.ts';

export const codex: Host = {
  title: 'Codex',
  config: '.codex/config.toml',
  instructions: 'AGENTS.md',
  format: TOML_FORMAT,
  servers: 'mcp_servers',
  sandbox: (folder, insideWorktree) => [
    insideWorktree ? say.codexCanWrite(folder) : say.codexMustWrite(folder),
    say.CODEX_TRUST,
  ],
};
