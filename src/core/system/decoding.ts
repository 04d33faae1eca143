/** From the bytes that people save to text, and from text to JSON values. */

import { T2aError } from '../errors.ts';
import { checkBatchSize } from '../input/values.ts';
import { EMPTY_BATCH } from '../tasks/wording.ts';
import { JsonScanner, type JsonSpan } from './json-scan.ts';
import * as say from './wording.ts';

/** How much of a file is weighed to tell its encoding. */
const SAMPLE = 1 << 20;

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return 'utf-8';
}

function decodeAs(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/^\ufeff/, '');
  } catch {
    return undefined;
  }
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/**
 * Nearly any bytes are valid GB18030, so two look-alikes are ruled out first. Damaged UTF-8 still has a mark, or more
 * sound characters than faults; and in a Western code page, bytes above ASCII stand alone rather than in pairs.
 */
function mayBeGb18030(bytes: Buffer): boolean {
  const start = bytes.findIndex((byte) => byte > 0x7f);
  const sample = bytes.subarray(start, start + SAMPLE);
  const asUtf8 = sample.toString();
  const sound = count(asUtf8, /[\u2000-\u9fff\uac00-\udbff\uff00-\uffef]|[a-z][À-ÿ]|[À-ÿ][a-z]/g);
  if (asUtf8.startsWith('\ufeff') || sound > count(asUtf8, /\ufffd/g)) return false;
  const raw = sample.toString('latin1');
  return count(raw, /(?<![\x80-\xff])[\x80-\xff](?![\x80-\xff\d])/g) * 3 < count(raw, /[\x80-\xff]/g);
}

/** Reads UTF-8, UTF-16 or GB18030, dropping a byte-order mark. Anything else is refused, never guessed at. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const text =
    decodeAs(encoding, bytes) ??
    (encoding === 'utf-8' && mayBeGb18030(buffer) ? decodeAs('gb18030', bytes) : undefined);
  if (text !== undefined) return text;
  const damaged = new TextDecoder(encoding).decode(bytes);
  const fault = damaged.indexOf('\ufffd');
  let line = 1;
  for (let index = 0; index < fault; index++) if (damaged[index] === '\n') line++;
  throw new T2aError('USAGE', say.BAD_ENCODING).at(say.line(line), { line });
}

/** `firstLine` is where this text starts in its file, for the error. */
export function parseJson(text: string, firstLine = 1): unknown {
  new JsonScanner(text, firstLine).document();
  return JSON.parse(text);
}

/** The values of a JSON array, of JSON Lines, or of a single object. All are checked and counted before one is built. */
export function jsonItems(text: string): Iterable<{ value: unknown; line: number }> {
  const spans: JsonSpan[] = [];
  new JsonScanner(text).items((span) => checkBatchSize(spans.push(span)));
  return {
    *[Symbol.iterator]() {
      for (const { start, end, line } of spans) yield { value: JSON.parse(text.slice(start, end)), line };
    },
  };
}

export function parseJsonItems(text: string): unknown[] {
  if (!text.trim()) throw new T2aError('USAGE', EMPTY_BATCH);
  return Array.from(jsonItems(text.trimEnd()), ({ value }) => value);
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
