/** The agent programs that t2a knows. */

import { parseChoice } from '../../base/input/values.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { cursor, vscode } from './editors.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';
import type { AgentProgram, HookedProgram, RunnableProgram } from './program.ts';

/** When one program was started inside another, the one that comes first here is taken for the caller. */
export const AGENT_PROGRAMS: readonly AgentProgram[] = [claude, codex, cursor, gemini, vscode, opencode];

export const runnablePrograms = (): RunnableProgram[] =>
  AGENT_PROGRAMS.filter((program): program is RunnableProgram => program.run !== undefined);

export const hookedPrograms = (): HookedProgram[] =>
  AGENT_PROGRAMS.filter((program): program is HookedProgram => program.hooks !== undefined);

/** Git pathspecs for the settings of every program, since a user's own command may start any of them. */
export const localSettingsPaths = (): string[] => [
  ...new Set(AGENT_PROGRAMS.flatMap((program) => program.localSettings)),
  // A skill or a plugin may have packages installed beside it.
  ':(exclude,glob)**/node_modules/**',
];

/** Throws, naming the choices, if none has this name. `field` is what the error calls it. */
export function programNamed<Program extends AgentProgram>(
  among: readonly Program[],
  name: string,
  field: string,
): Program {
  const known = parseChoice(name, among.map((program) => program.name).sort(), field);
  return among.find((program) => program.name === known) as Program;
}
