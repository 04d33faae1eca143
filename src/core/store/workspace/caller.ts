/** Who is calling. Names keep agents apart; they are not authentication. */
import os from 'node:os';
import { parseName } from '../../base/input/values.ts';
import { type Config, readConfig } from './config.ts';
import { type Chosen, chosen, type Environment, variable } from './environment.ts';
import { hostProcessKey, readNote, windowOf } from './window-notes.ts';
import type { Workspace } from './workspace.ts';

/** `marker` is set in the host's shells; `conversation` holds an id that differs from window to window. */
const HOSTS: readonly { word: string; marker: string; conversation?: string }[] = [
  { word: 'claude', marker: 'CLAUDECODE', conversation: 'CLAUDE_CODE_SESSION_ID' },
  { word: 'codex', marker: 'CODEX_THREAD_ID', conversation: 'CODEX_THREAD_ID' },
  { word: 'cursor', marker: 'CURSOR_AGENT' },
  { word: 'gemini', marker: 'GEMINI_CLI' },
  { word: 'copilot', marker: 'COPILOT_AGENT' },
  { word: 'opencode', marker: 'OPENCODE', conversation: 'OPENCODE_PID' },
];

export const HOST_VARIABLES = HOSTS.flatMap(({ marker, conversation = marker }) => [marker, conversation]);

export interface CallerClues {
  /** The value of `--agent`. */
  agent?: string | undefined;
  /** Whether stdin or stderr is a terminal. Asked only when nothing else decides. */
  isTerminal?: () => boolean;
  /** Given by the MCP server: the client's name, and the `_meta.threadId` of this call. */
  mcp?: { client?: string | undefined; threadId?: string | undefined };
  /** Given by a hook: its host, and the conversation that it is about. */
  hook?: { host: string; conversation: string };
}

function agentProgramName(workspace: Workspace, { mcp, hook }: CallerClues): string | undefined {
  const { env } = workspace;
  const client = (hook?.host ?? mcp?.client ?? '').toLowerCase().replace('visual studio code', 'copilot');
  const host =
    HOSTS.find(({ word }) => client.includes(word) || (word === 'codex' && mcp?.threadId)) ??
    HOSTS.find(({ marker, conversation = marker }) => env[marker] || env[conversation]);
  if (!host) return undefined;
  const inherited = host.conversation && env[host.conversation];
  let id = inherited;
  if (host.word === 'codex') id = hook?.conversation || mcp?.threadId || inherited;
  if (host.word === 'claude') {
    const conversation = hook?.conversation ?? inherited;
    id = (mcp && readNote(workspace, hostProcessKey())) || (conversation && windowOf(workspace, conversation));
  }
  return id ? `${host.word}-${id.trim().slice(-4)}` : host.word;
}

function loginName(env: Environment): string {
  try {
    return env.USER || env.LOGNAME || env.USERNAME || os.userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return 'user';
  }
}

const aliasIn = ({ agentAliases }: Config, name: string): string =>
  (Object.hasOwn(agentAliases, name) && agentAliases[name]) || name;

/** The right spelling of a name that was typed. */
export function aliased({ configPath }: { configPath: string }, name: string): string {
  return aliasIn(readConfig(configPath), name.trim());
}

export function identifyCaller(workspace: Workspace, clues: CallerClues): Chosen {
  const { env, configPath, hasRemoteCaller } = workspace;
  const config = readConfig(configPath);
  const { value, source } = (clues.agent === undefined ? undefined : { value: clues.agent, source: '--agent' }) ??
    variable(env, 'AGENT') ??
    chosen(hasRemoteCaller ? undefined : config.agent, configPath) ??
    chosen(agentProgramName(workspace, clues), 'host') ??
    (clues.isTerminal?.() ? chosen(config.user || loginName(env), 'terminal') : undefined) ?? {
      value: clues.mcp ? 'mcp' : 'agent',
      source: 'default',
    };
  return { value: parseName(aliasIn(config, value.trim()), 'agent'), source };
}

/** Whether every window gets this same name: the fallback, or a host that gives no conversation id. */
export function isSharedName({ value, source }: Chosen): boolean {
  return source === 'default' || (source === 'host' && HOSTS.some(({ word }) => word === value));
}

/** The board always acts as the person, even when an agent's shell started it. */
export function personName({ env, configPath }: Workspace, user?: string): string {
  const config = readConfig(configPath);
  return parseName(aliasIn(config, user ?? (config.user || loginName(env))), 'user');
}

/** The claim that a runner passed down to the command working on this task. */
export function inheritedClaims(env: Environment): Map<number, string> {
  const claim = variable(env, 'CLAIM')?.value;
  const taskId = Number(variable(env, 'TASK_ID')?.value);
  return new Map(claim && Number.isInteger(taskId) ? [[taskId, claim]] : []);
}
