/** What a host is told about the board and the check. */
import { type Environment, realFolderOf } from '../../index.ts';
import type { RunContext } from '../context.ts';
import type { HostRequest } from './program.ts';

/** A host may merge our entry with the repository's. An empty value counts as unset, and so clears what that names. */
const NO_BOARD = { T2A_DB: '', T2A_REMOTE: '', T2A_REMOTE_DB: '' };
/** With XDG_RUNTIME_DIR, the server of a remote board finds the ssh connection that the runner has open. */
const PASSED_ON = ['T2A_TASK_ID', 'T2A_CLAIM', 'T2A_AGENT', 'T2A_PROJECT', 'T2A_CONFIG', 'XDG_RUNTIME_DIR'];

/** Hosts judge each command of a line by itself. A line with quotes is not split, since they may hide an operator. */
function commandsIn(check: string | undefined): string[] {
  if (!check) return [];
  const parts = /['"`\\]/.test(check) ? [] : check.split(/&&|\|\|?|[;\n]/);
  return [...new Set([check, ...parts].map((part) => part.trim()).filter(Boolean))];
}

export function requestFor({ client, settings, t2aPath }: RunContext, env: Environment): Omit<HostRequest, 'resume'> {
  const worker = Object.fromEntries(PASSED_ON.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
  const database = client.childEnv.T2A_DB;
  return {
    server: { command: process.execPath, args: [t2aPath, 'mcp'], env: { ...NO_BOARD, ...client.childEnv, ...worker } },
    databaseFolder: database && realFolderOf(database),
    checks: commandsIn(settings.check),
    extra: settings.command,
    env,
  };
}
