/** What `t2a plan` was asked for: a goal or a document, and which agent. */

import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { isT2aError, T2aError } from '../../base/errors.ts';
import { nearest } from '../../base/text/nearest.ts';
import { mergeWithSaved, type RunSetting } from '../../store/workspace/run-settings.ts';
import { acceptedSettings, type WorkingPlace } from '../../store/workspace/saved-run.ts';
import { absolutePath } from '../../store/workspace/workspace.ts';
import { runnablePrograms } from '../agents/index.ts';
import { type AgentList, agentsNamed, anchoredAt, checkAgent, ownAgent } from '../agents/named.ts';
import { isOnPath } from '../agents/run-program.ts';
import * as say from './wording.ts';

const DOCUMENT_ENDING = /\.(mdx?|markdown|txt|text|rst|adoc|org|[ct]sv|jsonl?|ya?ml|toml|xml|html?|docx?|pdf|xlsx?)$/i;

/** One word is no goal. A longer sentence may well end in the name of a file, as "List the flags in README.md" does. */
function looksLikeFileName(text: string): boolean {
  if (/^[!-~]+$/.test(text) || /^(\.{1,2}|~)?[/\\]\S*[/\\]|^(\.{1,2}|~)[/\\]/.test(text)) return true;
  const words = text.split(/\s+/);
  return DOCUMENT_ENDING.test(text) && (words.length <= 3 || /[/\\]/.test(words[0] ?? ''));
}

/** The path of the document that the argument names, or undefined if it is a goal. A mistyped name is refused. */
export function documentNamed(place: WorkingPlace, argument: string): string | undefined {
  const file = absolutePath(place, argument);
  if (argument && existsSync(file)) return file;
  if (!looksLikeFileName(argument.trim())) return undefined;
  const folder = path.dirname(file);
  const near = existsSync(`${folder}/`) ? nearest(path.basename(file), readdirSync(folder)) : undefined;
  throw new T2aError('NOT_FOUND', say.noSuchDocument(argument, near && path.join(path.dirname(argument), near)));
}

export const installedAgents = ({ env }: WorkingPlace): string[] =>
  runnablePrograms().flatMap(({ name }) => (isOnPath(name, env) ? name : []));

/** Agreeing to a plan is no agreement to the shell lines of `.t2a.json`, so `--yes` does not accept those here. */
function savedAgent(
  place: WorkingPlace,
  off: readonly RunSetting[],
): { with?: string | undefined; command?: string[] | undefined } {
  try {
    return mergeWithSaved(acceptedSettings(place, { given: { off }, names: ['with', 'command'] }), { off });
  } catch (error) {
    if (!isT2aError(error, 'CONFIRM_REQUIRED')) throw error;
    throw new T2aError('CONFIRM_REQUIRED', { ...error.wording, hint: say.ACCEPT_SAVED_AGENT }, error.details);
  }
}

/** The agents in order of preference, or undefined if none is named or saved. `args` are those after `--`. */
export function plannersFor(
  place: WorkingPlace,
  list: string | undefined,
  args: string[],
  off: readonly RunSetting[] = [],
): AgentList | undefined {
  const saved = list === undefined && !off.includes('with') ? savedAgent(place, off) : {};
  const [named, command = []] = [list ?? saved.with, saved.command];
  if (named === undefined && !command[0]) return undefined;
  const agents =
    named === undefined
      ? [ownAgent([...command, ...args])]
      : agentsNamed(named, '--with', args.length > 0 ? args : command);
  // The user's own script may be uncommitted, and so missing from the clone.
  const anchored = agents.map((agent) => anchoredAt(place.cwd, agent));
  for (const agent of anchored) checkAgent(agent, place.env);
  return anchored as AgentList;
}
