/** Ordinary work as permissions for one start of opencode, which by itself would run any command. */

import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { T2aError } from '../../base/errors.ts';
import { SECOND_MS } from '../../base/model.ts';
import { shellWord } from '../../base/text/plain.ts';
import { fieldsOf } from './fields.ts';
import type { BoundLauncher, Fields, OrdinaryWork, Permits, StartRequest } from './program.ts';
import { userGave } from './program.ts';
import * as say from './wording.ts';

/** A pattern and what to do. The last rule that matches decides. */
type Rule = [string, unknown];

const all = (action: string, patterns: string[]): Rule[] => patterns.map((pattern) => [pattern, action]);

/** With nobody to ask, `ask` refuses. Unlike `deny`, it gives way to the flag with which a user approves everything. */
function rulesFor({ commands, lines, fileCommands, refusedFlags }: OrdinaryWork): Rule[] {
  const endings = (ends: string[], starts: string[]): string[] =>
    starts.flatMap((start) => ends.map((end) => start + end));
  return [
    ...all('ask', ['*']),
    // opencode checks the paths of the file commands itself, but not those behind a variable or a redirection.
    ...all('allow', endings([' *'], [...commands, ...fileCommands])),
    ...all('ask', ['*>*']),
    ...all('allow', endings([' *2>&1', ' *>/dev/null'], commands)),
    ...all('ask', ['*>*>*', ...endings([' *$*', ' *.git *', ' *.git/*'], fileCommands)]),
    ...Object.entries(refusedFlags).flatMap(([program, flags]) => {
      const given = flags.flatMap((flag) => (flag.length === 2 ? `${flag}*` : [`${flag} *`, `${flag}=*`]));
      return all('ask', endings(given, [`${program} `, `${program} * `]));
    }),
    // A pattern cannot escape `*` or `?`, so a line that contains either gets no rule.
    ...all(
      'allow',
      lines.filter((line) => !/[*?]/.test(line)),
    ),
  ];
}

const isAboutShell = (name: string): boolean =>
  new RegExp(
    `^${name
      .replace(/[^\w*?]/g, '\\$&')
      .replace(/\*/g, '.*')
      .replace(/\?/g, '.')}$`,
  ).test('bash');

/** The rules for the shell: ours, and then the user's own again, so that theirs decide. */
function shellRules(ordinary: OrdinaryWork, permission: unknown): Fields {
  const byPattern = (value: unknown): Rule[] =>
    Object.entries(typeof value === 'string' ? { '*': value } : fieldsOf(value));
  const theirs = byPattern(permission).flatMap(([name, value]) => (isAboutShell(name) ? byPattern(value) : []));
  // Each key is deleted first, because a key that is only set again keeps its earlier place in the order.
  const rules = new Map<string, unknown>();
  for (const [pattern, action] of [...rulesFor(ordinary), ...theirs]) {
    rules.delete(pattern);
    rules.set(pattern, action);
  }
  return Object.fromEntries(rules);
}

/**
 * opencode's rules never see the redirection in `a && b > file`, so a plugin refuses one that may lead out of the folder.
 * Its error has the words by which a refusal is recognised.
 */
const redirectionGuard = (top: string): string => String.raw`
const REDIRECTION = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|>[>|&]?\s*((?:'[^']*'|"[^"]*"|[^\s;&|<>()])+)/gs;
const leadsOut = (file) =>
  /\.\.|[$\x60]|^~/.test(file) || (file.startsWith('/') && file !== '/dev/null' && !file.startsWith(${JSON.stringify(`${top}/`)}));
export const guard = async () => ({
  'tool.execute.before': async ({ tool }, { args }) => {
    if (tool !== 'bash') return;
    for (const [, file = ''] of args.command.matchAll(REDIRECTION))
      if (leadsOut(file.replace(/['"]/g, ''))) throw new Error('t2a rejected permission to write outside your folder.');
  },
});
`;

/** Only opencode knows all the places from which its settings come, an employer's server among them. */
async function settingsInForce({ cwd, env }: StartRequest, scratch: string, launch: BoundLauncher): Promise<Fields> {
  // The answer goes to a file, because opencode may exit before a pipe has taken all of a long answer.
  const file = path.join(scratch, 'settings.json');
  const program =
    process.platform === 'win32'
      ? `opencode debug config > "${file}"`
      : `exec opencode debug config > ${shellWord(file)}`;
  // This command begins to install a package of opencode's own, and may exit with a lock held, for which the real start
  // would wait a minute. So it gets a separate folder for its locks, and no registry to install from.
  const apart = { XDG_STATE_HOME: scratch, npm_config_cache: scratch, npm_config_offline: 'true' };
  await launch({
    program,
    args: [],
    shell: true,
    stdin: '',
    cwd,
    env: { ...env, ...apart },
    timeoutMs: 120 * SECOND_MS,
  });
  try {
    return fieldsOf(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    throw new T2aError('RUN_FAILED', say.OPENCODE_SETTINGS_UNKNOWN);
  }
}

export async function opencodePermits(
  request: StartRequest,
  inline: Fields,
  scratch: string,
  launch: BoundLauncher,
): Promise<Permits> {
  const { permission } = await settingsInForce(request, scratch, launch);
  const own = typeof inline.permission === 'string' ? { '*': inline.permission } : fieldsOf(inline.permission);
  const rules = shellRules(request.ordinary, permission);
  const guard = path.join(scratch, 'guard.mjs');
  writeFileSync(guard, redirectionGuard(request.ordinary.top));
  const allowsAll =
    rules['*'] === 'allow' || userGave(request.extra, '--auto', '--yolo', '--dangerously-skip-permissions');
  const settings = {
    ...inline,
    plugin: [inline.plugin ?? [], allowsAll ? [] : pathToFileURL(guard).href].flat(),
    // Rules under `bash` would be merged into the user's, in the wrong order. This name matches the same tool.
    permission: { ...own, 'bash*': rules },
    // Otherwise the first refusal ends the run.
    experimental: { continue_loop_on_deny: true, ...fieldsOf(inline.experimental) },
  };
  return { extra: request.extra, env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(settings) } };
}
