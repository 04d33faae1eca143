/**
 * Edits TOML. One key can be spelled in many ways and the parser gives no positions, so this offers an edit at each
 * likely place, and the caller keeps the one that works.
 */
import { parse as parseToml, TomlError } from 'smol-toml';
import { isRecord } from '../../core/index.ts';
import type { ConfigFormat, Keys, TextFile } from './host.ts';

function parse(text: string): unknown {
  try {
    return parseToml(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new Error(`${error.line}:${error.column} ${error.message.split('\n')[0]}`);
  }
}

const pair = ([key, value]: [string, unknown]): string => `${key} = ${inline(value)}`;

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  return isRecord(value) ? `{ ${Object.entries(value).map(pair).join(', ')} }` : JSON.stringify(value);
}

const endsOf = (text: string, pattern: RegExp): number[] =>
  [...text.matchAll(pattern)].map((match) => match.index + match[0].length);

function* edits({ text, eol }: TextFile, keys: Keys, value: unknown): Iterable<string> {
  const splice = (from: number, to: number, added: string): string => text.slice(0, from) + added + text.slice(to);
  const nested = keys.length === 1 && isRecord(value) && Object.entries(value)[0];
  if (nested) return yield* edits({ path: '', text, eol }, [...keys, nested[0]], nested[1]);

  if (isRecord(value)) {
    const gap = text.trim() ? eol.repeat(text.endsWith('\n') ? 1 : 2) : '';
    if (keys.length === 2) yield text + gap + [`[${keys.join('.')}]`, ...Object.entries(value).map(pair), ''].join(eol);
  } else {
    for (const start of endsOf(text, new RegExp(`\\b${keys.at(-1)}["']?[ \\t]*=[ \\t]*`, 'g'))) {
      for (const length of endsOf(text.slice(start), /["'\]]/g)) {
        if (!isValue(text.slice(start, start + length))) continue;
        yield splice(start, start + length, inline(value));
      }
    }
  }

  const spellings = keys.map((_, index) => pair([keys.slice(-1 - index).join('.'), value]));
  for (const spelling of spellings) {
    for (const at of endsOf(text, /^[ \t]*\[.*\].*$/gm)) yield splice(at, at, eol + spelling);
    for (const at of endsOf(text, /\{/g)) {
      yield splice(at, at, ` ${spelling},`);
      yield splice(at, at, ` ${spelling} `);
    }
    yield spelling + eol + text;
  }
}

function isValue(text: string): boolean {
  try {
    // In brackets, a comment or a further line after the value does not parse.
    parseToml(`value = [${text}]`);
    return true;
  } catch {
    return false;
  }
}

export const TOML_FORMAT: ConfigFormat = { parse, edits };
