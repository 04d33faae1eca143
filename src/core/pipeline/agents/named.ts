/** What the name of an agent means, and running that agent. Every flag that names an agent goes through here. */

import path from 'node:path';
import { T2aError } from '../../base/errors.ts';
import type { Conversation } from '../../board/runs/conversation.ts';
import type { Environment } from '../../store/workspace/environment.ts';
import type { AgentEnd, AgentTurn } from './command.ts';
import { runOwnCommand } from './command.ts';
import { runnablePrograms } from './index.ts';
import type { RunnableProgram } from './program.ts';
import { checkInstalled, isExecutable, runProgram } from './run-program.ts';
import * as say from './wording.ts';

export interface Agent {
  /** What its runs are recorded under. */
  name: string;
  /** Unset for the user's own program. */
  known: RunnableProgram | undefined;
  /** The user's own program with its arguments, or more arguments for a known one. */
  command: string[];
}

export const ownAgent = (command: string[]): Agent => ({
  name: path.parse(command[0] ?? '').name,
  known: undefined,
  command,
});

/** `name` is a known program, or else a path with a slash in it. `flag` is what an error calls it. */
export function agentNamed(name: string, flag: string, args: string[] = []): Agent {
  if (path.basename(name) !== name) return ownAgent([name, ...args]);
  const programs = runnablePrograms();
  const known = programs.find((program) => program.name === name.trim().toLowerCase());
  if (known) return { name: known.name, known, command: args };
  throw new T2aError('USAGE', say.unknownAgent(flag, name, programs.map((program) => program.name).sort()));
}

/** Makes a relative path mean the file in `cwd`, in whichever folder the agent is later started. */
export function anchoredAt(cwd: string, agent: Agent): Agent {
  const [file = '', ...args] = agent.command;
  return agent.known ? agent : { ...agent, command: [path.resolve(cwd, file), ...args] };
}

/** Throws if the agent cannot be started. It takes a known program, or one that is anchored. */
export function checkAgent({ known, command: [file = ''] }: Agent, env: Environment): void {
  if (known) checkInstalled(known, env);
  else if (!isExecutable(file)) throw new T2aError('RUN_FAILED', say.notAProgram(file));
}

/** Runs the agent with the turn's prompt in the turn's folder. Without `resume`, its conversation is a new one. */
export function runAgent(agent: Agent, turn: AgentTurn, resume: Conversation | null = null): Promise<AgentEnd> {
  const { known, command } = agent;
  return known ? runProgram(known, { ...turn, extra: command }, resume) : runOwnCommand(command, turn);
}
