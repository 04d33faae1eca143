/** The request that is sent with a remote command. It is built on the user's machine, and applied on the other one. */
import {
  callersRepository,
  type Environment,
  inheritedClaim,
  programVariables,
  shellWord,
  variable,
} from '../../../core/index.ts';
import type { Invocation } from '../context.ts';
import { isTerminal, terminalWidth } from '../stdio.ts';
import type { RemoteRequest } from './protocol.ts';
import type { RemoteUse } from './target.ts';

const T2A_SETTINGS = ['CLAIM', 'TASK_ID', 'PLAN_FILE', 'LANG', 'DEVICE', 'DEBUG'];
const DISPLAY_VARIABLES = [
  'TERM',
  'COLORTERM',
  'COLORFGBG',
  'NO_COLOR',
  'FORCE_COLOR',
  'COLUMNS',
  'LANG',
  'LC_ALL',
  'LC_MESSAGES',
];

/** Dates are read and shown in the caller's zone. A `TZ` that is a file's path means nothing on the other machine. */
const timeZone = ({ TZ }: Environment): string =>
  TZ && !/^:?\//.test(TZ) ? TZ : Intl.DateTimeFormat().resolvedOptions().timeZone;

function envToSend(invocation: Invocation, use: RemoteUse): Record<string, string> {
  const { env, project } = invocation.workspace;
  const { caller } = invocation;
  const perWindow = use.caller === 'window' && ['host', 'terminal', 'default'].includes(caller.source);
  const inherited = inheritedClaim(env);
  const pairs = [
    ...T2A_SETTINGS.map((name) => [`T2A_${name}`, variable(env, name)?.value]),
    ['T2A_CLAIM', inherited?.claim],
    ['T2A_TASK_ID', inherited?.id.toString()],
    ...[...DISPLAY_VARIABLES, ...(perWindow ? programVariables() : [])].map((name) => [name, env[name]]),
    ['T2A_AGENT', perWindow ? undefined : caller.value],
    // Sent as a variable, because --project would also filter a search and move a task that is being updated.
    ['T2A_PROJECT', project?.value],
    ['T2A_DB', variable(env, 'REMOTE_DB')?.value],
    ['TZ', timeZone(env)],
  ];
  return Object.fromEntries(pairs.filter(([, value]) => value));
}

export function buildRequest(invocation: Invocation, use: RemoteUse, args: readonly string[]): RemoteRequest {
  const { globals, workspace } = invocation;
  const flags = (['db', 'agent', 'project'] as const).flatMap((name) =>
    globals[name] === undefined ? [] : [`--${name}=${globals[name]}`],
  );
  const here = workspace.project ? undefined : callersRepository(workspace);
  return {
    origin: workspace.origin,
    repository: here && { host: here.host, path: here.path, name: here.name },
    env: envToSend(invocation, use),
    hintFlags: globals.remote ? ` --remote ${shellWord(globals.remote)}` : '',
    terminals: {
      stdin: isTerminal('stdin') ? 0 : undefined,
      stdout: terminalWidth('stdout'),
      stderr: terminalWidth('stderr'),
    },
    argv: [...flags, ...args],
  };
}

/** Replaces the login's caller, project and display variables with those sent. Its database and config stay. */
export function adoptRequest({ env: sent }: RemoteRequest, env: Record<string, Environment[string]>): void {
  const own = [...T2A_SETTINGS, 'AGENT', 'PROJECT', 'REMOTE'].flatMap((name) => [`T2A_${name}`, `TASKCLI_${name}`]);
  for (const name of [...own, ...DISPLAY_VARIABLES, ...programVariables()]) delete env[name];
  Object.assign(env, sent);
}
