/** What the runner's own environment would mean to the agents that it starts. */

import type { Phrase } from '../../base/text/phrase.ts';
import type { Environment } from '../../store/workspace/environment.ts';
import { programVariables } from './caller.ts';
import { AGENT_PROGRAMS } from './index.ts';
import type { Agent } from './named.ts';
import * as say from './wording.ts';

/** A runner may be started from an agent's shell. Its own agents must not take themselves for part of that conversation. */
export function withoutAgentVariables(env: Environment): Environment {
  const marks = [...programVariables(), ...AGENT_PROGRAMS.flatMap(({ identity }) => identity.alsoSets ?? [])];
  return Object.fromEntries(Object.entries(env).filter(([name]) => !marks.includes(name)));
}

/** One sentence for each program that has an API key to bill. */
export const billingNotes = (agents: Agent[], env: Environment): Phrase[] =>
  [...new Set(agents.flatMap(({ known }) => known ?? []))].flatMap(({ title, run }) => {
    const variable = run.keyVariables.find((name) => env[name]);
    return variable ? [say.keyIsBilled(title, variable)] : [];
  });
