/** Puts our entry in a host's config, and keeps what the user has added to it. */
import type { HowToConnect } from '../../core/index.ts';
import { brokenSettings } from '../../core/index.ts';
import { listAt, read, tableAt, withValue } from './edits.ts';
import type { TextFile } from './host.ts';
import { JSON_FORMAT } from './json-format.ts';
import type { ServerEntry } from './server-entry.ts';
import { TOML_FORMAT } from './toml-format.ts';
import * as say from './wording.ts';

/** The flags that the user added, such as `--tools loop`, except those that would override the board named in `env`. */
function ownFlags(args: string[]): string[] {
  const flags = args.includes('mcp') ? args.slice(args.indexOf('mcp') + 1) : [];
  return flags.filter(
    (flag, at) => !/^--(db|project)(=|$)/.test(flag) && !/^--(db|project)$/.test(flags[at - 1] ?? ''),
  );
}

/** The new text, and the entry that the host will read from it. */
export function withEntry(file: TextFile, host: HowToConnect, ours: ServerEntry): { text: string; entry: ServerEntry } {
  const format = host.format === 'toml' ? TOML_FORMAT : JSON_FORMAT;
  const { commandIsList, envKey = 'env' } = host;
  const keys = [host.servers, 't2a'];
  const document = read(file, format);
  const old = tableAt(file, document, keys) ?? {};
  const oldEnv = tableAt(file, document, [...keys, envKey]) ?? {};
  const oldWords = commandIsList ? old.command : old.args;
  const oldArgs = Array.isArray(oldWords) ? oldWords.map(String) : [];
  const remote = oldEnv.T2A_REMOTE || oldEnv.TASKCLI_REMOTE || oldArgs.some((arg) => arg.startsWith('--remote'));
  if (remote || old.url || old.httpUrl) throw brokenSettings(file.path, say.ENTRY_IS_REMOTE);

  // An empty value counts as unset, and so clears a project that an earlier set-up wrote.
  const cleared = ['T2A_PROJECT', 'TASKCLI_PROJECT'].filter((name) => oldEnv[name]).map((name) => [name, '']);
  const env = { ...Object.fromEntries(cleared), ...ours.env };
  const [command, args] = [ours.command, [...ours.args, ...ownFlags(oldArgs)]];
  const passed = host.passes && [...new Set([...listAt(file, format, [...keys, 'env_vars']), ...host.passes])];
  const text = withValue(file, format, keys, {
    ...(host.type && { type: host.type }),
    ...(commandIsList ? { command: [command, ...args] } : { command, args }),
    [envKey]: env,
    ...(passed && { env_vars: passed }),
    ...Object.fromEntries(Object.entries(host.headless ?? {}).filter(([key]) => !(key in old))),
  });
  return { text, entry: { ...old, command, args, env: { ...oldEnv, ...env } } };
}
