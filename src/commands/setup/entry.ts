/** Puts our entry in a host's config, a key at a time, proving after each that nothing else has changed. */
import { isDeepStrictEqual } from 'node:util';
import { brokenSettings, isRecord, messageOf } from '../../core/index.ts';
import type { ConfigFormat, Host, TextFile } from './host.ts';
import type { ServerEntry } from './server-entry.ts';
import * as say from './wording.ts';

type Table = Record<string, unknown>;

/** The parsers make objects without a prototype. Cloning gives them one, so that they can be compared. */
const read = (format: ConfigFormat, text: string): unknown => structuredClone(format.parse(text));

function tableAt(file: TextFile, document: unknown, keys: string[]): Table | undefined {
  let value = document;
  for (let depth = 0; value !== undefined; depth++) {
    if (!isRecord(value)) throw brokenSettings(file.path, say.notATable(keys.slice(0, depth)));
    const key = keys[depth];
    if (key === undefined) return value;
    value = value[key];
  }
  return undefined;
}

function withValue(file: TextFile, format: ConfigFormat, keys: string[], value: unknown): string {
  const expected = read(format, file.text);
  const [parentKeys, key = ''] = [keys.slice(0, -1), keys.at(-1)];
  const parent = tableAt(file, expected, parentKeys);
  if (!parent) return withValue(file, format, parentKeys, { [key]: value });
  if (isDeepStrictEqual(parent[key], value)) return file.text;
  if (isRecord(value) && tableAt(file, expected, keys)) {
    return Object.entries(value).reduce(
      (text, [inner, wanted]) => withValue({ ...file, text }, format, [...keys, inner], wanted),
      file.text,
    );
  }
  parent[key] = value;
  for (const text of format.edits(file, keys, value)) {
    try {
      if (isDeepStrictEqual(read(format, text), expected)) return text;
    } catch {
      // This edit did not parse, so try the next candidate.
    }
  }
  throw brokenSettings(file.path, say.cannotEdit(keys));
}

/** Flags that the user added, such as `--tools loop`, less those that would override the board in `env`. */
function ownFlags(args: string[]): string[] {
  const flags = args.includes('mcp') ? args.slice(args.indexOf('mcp') + 1) : [];
  return flags.filter(
    (flag, at) => !/^--(db|project)(=|$)/.test(flag) && !/^--(db|project)$/.test(flags[at - 1] ?? ''),
  );
}

/** The new text, and the entry that the host will read from it. */
export function withEntry(file: TextFile, host: Host, ours: ServerEntry): { text: string; entry: ServerEntry } {
  const { format } = host;
  const keys = [host.servers, 't2a'];
  let document: unknown;
  try {
    document = read(format, file.text);
  } catch (error) {
    throw brokenSettings(file.path, say.unparsable(messageOf(error)));
  }
  const old = tableAt(file, document, keys) ?? {};
  const oldEnv = tableAt(file, document, [...keys, 'env']) ?? {};
  const oldArgs = Array.isArray(old.args) ? old.args.map(String) : [];
  const remote = oldEnv.T2A_REMOTE || oldEnv.TASKCLI_REMOTE || oldArgs.some((arg) => arg.startsWith('--remote'));
  if (remote || old.url || old.httpUrl) throw brokenSettings(file.path, say.ENTRY_IS_REMOTE);

  // An empty value counts as unset, and so clears a project that an earlier set-up wrote.
  const cleared = ['T2A_PROJECT', 'TASKCLI_PROJECT'].filter((name) => oldEnv[name]).map((name) => [name, '']);
  const text = withValue(file, format, keys, {
    ...(host.type && { type: host.type }),
    command: ours.command,
    args: [...ours.args, ...ownFlags(oldArgs)],
    env: { ...Object.fromEntries(cleared), ...ours.env },
  });
  return { text, entry: tableAt(file, read(format, text), keys) as Table & ServerEntry };
}
