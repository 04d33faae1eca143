/** Decodes the bytes of a file into text, and parses text as JSON. */

import { isUtf8 } from 'node:buffer';
import { T2aError } from '../errors.ts';
import { checkJson } from './json-check.ts';
import * as say from './wording.ts';

const BYTE_ORDER_MARKS = { 'utf-8': [0xef, 0xbb, 0xbf], 'utf-16le': [0xff, 0xfe], 'utf-16be': [0xfe, 0xff] };

/** The encoding that the bytes declare with a byte-order mark. */
export const markedEncoding = (bytes: Uint8Array): string | undefined =>
  Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => mark.every((byte, at) => bytes[at] === byte))?.[0];

/** In a text that starts with ASCII, the first bytes tell UTF-16 even without a byte-order mark. */
export const encodingAtStart = (head: Uint8Array): string | undefined =>
  markedEncoding(head) ?? (head[0] === 0 ? 'utf-16be' : head[1] === 0 ? 'utf-16le' : undefined);

/**
 * Whether the bytes are UTF-8. English text in UTF-16 would pass as UTF-8 too, so a zero among the first two bytes
 * rules it out.
 */
export const isPlainUtf8 = (bytes: Uint8Array): boolean => isUtf8(bytes) && bytes[0] !== 0 && bytes[1] !== 0;

/** Reads UTF-8, or what a byte-order mark says. Bytes that are not valid are refused, with their line. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = markedEncoding(bytes) ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/^\ufeff/, '');
  } catch {
    const [validStart = ''] = new TextDecoder(encoding).decode(bytes).split('\ufffd', 1);
    const line = validStart.length - validStart.replaceAll('\n', '').length + 1;
    throw new T2aError('USAGE', say.badEncoding(encoding)).at(say.line(line), { line });
  }
}

/** `firstLine` is where this text starts in its file, for the error. */
export function parseJson(text: string, firstLine = 1): unknown {
  checkJson(text, firstLine);
  return JSON.parse(text);
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
