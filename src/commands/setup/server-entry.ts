import path from 'node:path';
import { variable } from '../../core/index.ts';
import type { Invocation } from '../shell/context.ts';
import { remoteBoardEnv } from '../shell/remote/target.ts';

export interface ServerEntry {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/**
 * How a host should start the server. Hosts use another folder and a stripped environment, so every path is absolute
 * and the board is named outright. The caller is left out unless asked for, so that each window gets its own name.
 */
export function serverEntry(
  { installFolder, workspace, globals, remote }: Invocation,
  tools: 'all' | 'loop',
): ServerEntry {
  return {
    command: process.execPath,
    args: [path.join(installFolder, 'bin', 't2a'), 'mcp', ...(tools === 'all' ? [] : ['--tools', tools])],
    env: {
      ...(remote ? remoteBoardEnv(remote, globals, workspace.env) : { T2A_DB: workspace.database.value }),
      ...(workspace.project && { T2A_PROJECT: workspace.project.value }),
      ...(variable(workspace.env, 'CONFIG') && { T2A_CONFIG: workspace.configPath }),
      ...(globals.agent && { T2A_AGENT: globals.agent }),
    },
  };
}
