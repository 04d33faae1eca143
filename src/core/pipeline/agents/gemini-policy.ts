/** Ordinary work as a policy file for one start of Gemini CLI. */

import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { fieldsOf } from './fields.ts';
import type { Fields, OrdinaryWork, Permits, StartRequest } from './program.ts';
import { T2A_COMMANDS, userGave } from './program.ts';
import { geminiFolder, parseCommentedJson, readRecord, textsOf } from './trust.ts';

/**
 * Gemini CLI matches a pattern against the start of the command as a JSON string. So an unescaped `"` marks the end of
 * the command.
 */
const literal = (text: string): string =>
  JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

// Gemini CLI rejects a pattern that repeats a group, so these repeat only sets of characters. `\x00` ends the command too.
const EARLIER_WORDS = String.raw`(?: | [^;&|\x00]* )`;
const NO_FILE_WRITTEN = String.raw`(?: | [^<>\x00]*)(?:2>&1|> ?/dev/null|> ?/dev/null 2>&1)[^<>\x00]*\x00`;
/** This may stop at `&&` or `;`, because Gemini CLI judges each later command of the line separately. */
const PLAIN_WORDS = String.raw` [\w@+*./ -]*[\w*./] ?(?:"|&&|;)`;
const PATH_OUTSIDE = String.raw`${EARLIER_WORDS}(?:/|-[^ \x00]*/|[^ \x00]*(?:\.\.|\.git[ /";&]))`;

/**
 * Priority 0 is below every rule of the user's, and among rules of equal priority the first decides. The `plan` and
 * `yolo` modes are not listed, so they stay as strict or as free as the user meant them.
 */
const rule = (decision: 'allow' | 'deny', match: Fields): Fields => ({
  toolName: 'run_shell_command',
  decision,
  priority: 0,
  modes: ['default', 'autoEdit'],
  ...match,
});

function rulesFor({ cwd, commands, lines, fileCommands, refusedFlags }: OrdinaryWork, granted: string[]): Fields[] {
  const redirecting = (commandRegex: string): Fields => rule('allow', { commandRegex, allowRedirection: true });
  return [
    ...granted.map((commandPrefix) => rule('allow', { commandPrefix })),
    ...lines.map((line) => redirecting(`${literal(line)}"`)),
    ...Object.entries(refusedFlags).map(([program, flags]) => {
      const anyFlag = flags.map((flag) => (flag.length === 2 ? flag : `${flag}[ ="]`)).join('|');
      return rule('deny', { commandRegex: `${program}${EARLIER_WORDS}(?:${anyFlag})` });
    }),
    // Any redirection, even `2>&1`, is refused unless the rule allows them all.
    ...commands.map((command) => redirecting(literal(command) + NO_FILE_WRITTEN)),
    rule('allow', { commandPrefix: commands }),
    rule('allow', { commandRegex: `cd ${literal(cwd)} ?(?:"|&&|;)` }),
    rule('deny', { commandRegex: `(?:${fileCommands.join('|')})${PATH_OUTSIDE}` }),
    rule('allow', { commandRegex: `(?:${fileCommands.join('|')})${PLAIN_WORDS}` }),
  ];
}

const SHELL_RULE = /^run_shell_command\((.+)\)$/;

/** `--allowed-tools` with a command forbids all other commands. The user means "this too", so such a flag becomes a rule. */
function takeGrants(extra: string[]): { granted: string[]; rest: string[] } {
  const rest = extra.flatMap((word) => word.match(/^(--allowed-tools)=(.*)$/)?.slice(1) ?? word);
  const granted: string[] = [];
  for (let at = rest.length - 2; at >= 0; at--) {
    const commands = (rest[at + 1] ?? '').split(',').map((tool) => SHELL_RULE.exec(tool.trim())?.[1] ?? '');
    if (rest[at] !== '--allowed-tools' || commands.includes('')) continue;
    granted.push(...commands);
    rest.splice(at, 2);
  }
  return { granted, rest };
}

export function geminiPermits({ ordinary, extra, env, cwd }: StartRequest, scratch: string): Permits {
  const own = geminiFolder(env);
  const [user = {}, project = {}] = [own, path.join(cwd, '.gemini')].map((folder) =>
    readRecord(path.join(folder, 'settings.json'), parseCommentedJson),
  );
  const setting = (section: string, key: string): unknown =>
    fieldsOf(project[section])[key] ?? fieldsOf(user[section])[key];
  const { granted, rest } = takeGrants(extra);
  const file = path.join(scratch, 'ordinary-work.toml');
  writeFileSync(file, stringify({ rule: rulesFor(ordinary, granted) }));

  // `--policy` replaces the user's own policies, so they are named again.
  const named = [user, project].flatMap(({ policyPaths }) => textsOf(policyPaths));
  const theirs = textsOf(user.policyPaths).length > 0 ? named : [path.join(own, 'policies'), ...named];
  // A user whose settings list the allowed commands keeps that limit, but the agent must still be able to report.
  const listed = textsOf(setting('tools', 'allowed'));
  const tools = listed.some((tool) => SHELL_RULE.test(tool))
    ? [...listed, ...[...T2A_COMMANDS, ...granted].map((command) => `run_shell_command(${command})`)]
    : [];
  const hasMode =
    userGave(rest, '--approval-mode', '--yolo', '-y') || setting('general', 'defaultApprovalMode') === 'plan';
  return {
    extra: [
      ...(hasMode ? [] : ['--approval-mode', 'auto_edit']),
      ...tools.flatMap((tool) => ['--allowed-tools', tool]),
      ...(userGave(rest, '--policy') ? [] : theirs.flatMap((policy) => ['--policy', policy])),
      ...rest,
      ...['--policy', file],
    ],
    env: {},
  };
}
