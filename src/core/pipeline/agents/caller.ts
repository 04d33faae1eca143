/** Who is calling: a name that was given, or else one made from the agent program and its conversation. */

import { parseName } from '../../base/input/values.ts';
import { aliasIn, loginName } from '../../store/workspace/caller.ts';
import { readConfig } from '../../store/workspace/config.ts';
import type { Chosen } from '../../store/workspace/environment.ts';
import { chosen, variable } from '../../store/workspace/environment.ts';
import { hostProcessKey, readNote, windowOf } from '../../store/workspace/window-notes.ts';
import type { Workspace } from '../../store/workspace/workspace.ts';
import { AGENT_PROGRAMS } from './index.ts';
import type { AgentProgram } from './program.ts';

/** The variables by which an agent program and its conversation are recognised. */
export const programVariables = (): string[] =>
  AGENT_PROGRAMS.flatMap(({ identity: { marker, conversation = marker } }) => [marker, conversation]);

export interface CallerClues {
  /** The value of `--agent`. */
  agent?: string | undefined;
  /** Whether stdin or stderr is a terminal. Asked only when nothing else decides. */
  isTerminal?: () => boolean;
  /** Given by the MCP server: the client's name, and the `_meta.threadId` of this call. */
  mcp?: { client?: string | undefined; threadId?: string | undefined };
  /** Given by a hook: its agent program, and the conversation that it is about. */
  hook?: { program: AgentProgram; conversation: string };
}

function agentProgramName(workspace: Workspace, { mcp, hook }: CallerClues): string | undefined {
  const { env } = workspace;
  const client = (mcp?.client ?? '').toLowerCase().replace('visual studio code', 'copilot');
  const identities = AGENT_PROGRAMS.map(({ identity }) => identity);
  const identity =
    hook?.program.identity ??
    identities.find(({ word, sendsConversation }) => client.includes(word) || (sendsConversation && mcp?.threadId)) ??
    identities.find(({ marker, conversation = marker }) => env[marker] || env[conversation]);
  if (!identity) return undefined;
  const inherited = identity.conversation && env[identity.conversation];
  let id = inherited;
  if (identity.sendsConversation) id = hook?.conversation || mcp?.threadId || inherited;
  if (identity.renamesConversation) {
    const conversation = hook?.conversation ?? inherited;
    id = (mcp && readNote(workspace, hostProcessKey())) || (conversation && windowOf(workspace, conversation));
  }
  return id ? `${identity.word}-${id.trim().slice(-4)}` : identity.word;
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

/** Whether every window gets this same name: the fallback, or an agent program that gives no conversation id. */
export function isSharedName({ value, source }: Chosen): boolean {
  return source === 'default' || (source === 'host' && AGENT_PROGRAMS.some(({ identity }) => identity.word === value));
}
