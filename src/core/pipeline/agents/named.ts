/** What the name of an agent means, and running that agent. Every flag that names an agent goes through here. */

import path from 'node:path';
import { T2aError } from '../../base/errors.ts';
import { programIn } from '../../board/runs/assignment.ts';
import type { Conversation } from '../../board/runs/conversation.ts';
import type { Environment } from '../../store/workspace/environment.ts';
import { acpProgram } from './acp/turn.ts';
import type { AgentEnd, AgentTurn } from './command.ts';
import { runOwnCommand } from './command.ts';
import { runnablePrograms } from './index.ts';
import type { RunnableProgram } from './program.ts';
import { checkInstalled, type FollowedProgram, isExecutable, isOnPath, runProgram } from './run-program.ts';
import { watched, watchedAndResumed } from './watch.ts';
import * as say from './wording.ts';

interface AnyAgent {
  /** The name with its model, such as `codex:gpt-5`. Its runs are recorded under it, and a `with:` label gives it. */
  name: string;
  /** For a known program, more arguments, among them its model. Otherwise the program with its arguments. */
  command: string[];
}

export type Agent = AnyAgent &
  (
    | { kind: 'known'; known: RunnableProgram; model: string | undefined }
    /** A program that speaks the Agent Client Protocol. */
    | { kind: 'acp'; known?: undefined }
    /** The user's own program, which gets the brief and is judged by its exit code. */
    | { kind: 'own'; known?: undefined }
  );

export function ownAgent(command: string[]): Agent {
  const { name } = path.parse(command[0] ?? '');
  return { kind: 'own', name, command };
}

/** Spaces part the words, except inside quotes. Nothing is expanded, since no shell reads the line. */
const wordsOf = (line: string): string[] =>
  (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));

/** `flag` is what an error calls the name. `args` are what the user typed after `--`. */
function agentNamed(name: string, flag: string, args: string[] = []): Agent {
  const [head = '', ...rest] = name.trim().split(':');
  const [word, detail] = [head.toLowerCase(), rest.join(':').trim()];
  const programs = runnablePrograms();
  const known = programs.find((program) => program.name === word);
  if (known && rest.length === 0) return { kind: 'known', name: word, known, model: undefined, command: args };
  if (known && /^[^\s-]\S*$/.test(detail)) {
    if (args.some((arg) => /^(-m|--model)(=|$)/.test(arg))) throw new T2aError('USAGE', say.modelTwice(name));
    const command = ['--model', detail, ...args];
    return { kind: 'known', name: `${word}:${detail}`, known, model: detail, command };
  }
  const words = word === 'acp' ? wordsOf(detail) : [];
  if (words[0]) return { kind: 'acp', name: `acp:${path.parse(words[0]).name}`, command: [...words, ...args] };
  // In `clod:provider/model`, the slash is a model's and the program is misspelt. One letter before a colon is a drive.
  if (!/^\w{2,}:/.test(name) && path.basename(name) !== name) return ownAgent([name, ...args]);
  throw new T2aError('USAGE', say.unknownAgent(flag, name, programs.map((program) => program.name).sort()));
}

/** A list in order of preference. Commas part its entries, except inside quotes. */
export type AgentList = [Agent, ...Agent[]];

export function agentsNamed(list: string, flag: string, args: string[] = []): AgentList {
  const entries = [...new Set((list.match(/(?:"[^"]*"|'[^']*'|[^,])+/g) ?? [list]).map((entry) => entry.trim()))];
  const agents = entries.map((entry) => agentNamed(entry, flag, args));
  // Limits and labels go by the name, so two commands whose files have the same name are told apart by what was typed.
  const named = agents.map((agent, index) =>
    !agent.known && agents.some((other) => other !== agent && other.name === agent.name)
      ? { ...agent, name: entries[index] ?? '' }
      : agent,
  );
  if (args.length > 0 && programsOf(named).length > 1) throw new T2aError('USAGE', say.argumentsForSeveral(flag));
  return named as AgentList;
}

export const programsOf = (agents: readonly Agent[]): string[] => [
  ...new Set(agents.map(({ name }) => programIn(name))),
];

/** Makes a relative path mean the file in `cwd`, in whichever folder the agent is later started. */
export function anchoredAt(cwd: string, agent: Agent): Agent {
  const [file = '', ...args] = agent.command;
  return agent.known || path.basename(file) === file
    ? agent
    : { ...agent, command: [path.resolve(cwd, file), ...args] };
}

/** Throws if the agent cannot be started. It takes a known program, or one that is anchored. */
export function checkAgent({ known, command: [file = ''] }: Agent, env: Environment): void {
  if (known) checkInstalled(known, env);
  else if (!(path.isAbsolute(file) ? isExecutable(file) : isOnPath(file, env)))
    throw new T2aError('RUN_FAILED', say.notAProgram(file));
}

/** Undefined for the user's own program, whose output t2a cannot follow. */
export const programOf = ({ kind, known, command: [file = ''] }: Agent): FollowedProgram | undefined =>
  kind === 'acp' ? acpProgram(file) : known;

function startAgent(agent: Agent, turn: AgentTurn, resume: Conversation | null): Promise<AgentEnd> {
  const { command } = agent;
  const program = programOf(agent);
  return program ? runProgram(program, { ...turn, extra: command }, resume) : runOwnCommand(command, turn);
}

/** Runs the agent with the turn's prompt in the turn's folder. Without `resume`, its conversation is a new one. */
export function runAgent(agent: Agent, turn: AgentTurn, resume: Conversation | null = null): Promise<AgentEnd> {
  if (agent.kind !== 'own') return watchedAndResumed(turn, resume, (...start) => startAgent(agent, ...start));
  // The user's own program may print nothing until it ends, so its silence counts only if `--idle` was given.
  return watched(turn, { idleMs: turn.context.settings.idleMs, resume }, (one) => startAgent(agent, one, resume));
}
