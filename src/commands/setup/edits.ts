/** Edits a config file a key at a time, proving after each that nothing else has changed. */
import { isDeepStrictEqual } from 'node:util';
import { brokenSettings, isRecord, messageOf } from '../../core/index.ts';
import type { ConfigFormat, Keys, TextFile } from './host.ts';
import * as say from './wording.ts';

export type Table = Record<string, unknown>;

/** The parsers make objects without a prototype. Cloning gives them one, so that they can be compared. */
export function read(file: TextFile, format: ConfigFormat): unknown {
  try {
    return structuredClone(format.parse(file.text));
  } catch (error) {
    throw brokenSettings(file.path, say.unparsable(messageOf(error)));
  }
}

/** With `orList`, what is at the keys may be a list, to be read by index. */
export function tableAt(file: TextFile, document: unknown, keys: Keys, orList = false): Table | undefined {
  let value = document;
  for (let depth = 0; value !== undefined; depth++) {
    const key = keys[depth];
    const indexed = Array.isArray(value) && (key === undefined ? orList : typeof key === 'number');
    if (!isRecord(value) && !indexed) throw brokenSettings(file.path, say.notATable(keys.slice(0, depth)));
    if (key === undefined) return value as Table;
    value = (value as Table)[key];
  }
  return undefined;
}

export function listAt(file: TextFile, format: ConfigFormat, keys: string[]): unknown[] {
  const list = tableAt(file, read(file, format), keys.slice(0, -1))?.[keys.at(-1) ?? ''] ?? [];
  if (!Array.isArray(list)) throw brokenSettings(file.path, say.notAList(keys));
  return list;
}

export function withValue(file: TextFile, format: ConfigFormat, keys: Keys, value: unknown): string {
  const expected = read(file, format);
  const [parentKeys, key = ''] = [keys.slice(0, -1), keys.at(-1)];
  const parent = tableAt(file, expected, parentKeys, typeof key === 'number');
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
      if (isDeepStrictEqual(read({ ...file, text }, format), expected)) return text;
    } catch {
      // This edit did not parse, so try the next candidate.
    }
  }
  throw brokenSettings(file.path, say.cannotEdit(keys));
}

/** Adds an item to the end of a list, unless it is there already. */
export function withItem(file: TextFile, format: ConfigFormat, keys: string[], item: unknown): string {
  const list = listAt(file, format, keys);
  if (list.some((one) => isDeepStrictEqual(one, item))) return file.text;
  return list.length ? withValue(file, format, [...keys, list.length], item) : withValue(file, format, keys, [item]);
}
