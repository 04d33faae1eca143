/** From the bytes that people save to text, and from text to JSON values. */

import { isUtf8 } from 'node:buffer';
import { T2aError } from '../errors.ts';
import { checkJson } from './json-check.ts';
import * as say from './wording.ts';

const BYTE_ORDER_MARKS = { 'utf-8': [0xef, 0xbb, 0xbf], 'utf-16le': [0xff, 0xfe], 'utf-16be': [0xfe, 0xff] };

/** The encoding that the bytes declare with a byte-order mark. */
export const markedEncoding = (bytes: Uint8Array): string | undefined =>
  Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => mark.every((byte, at) => bytes[at] === byte))?.[0];

/** English in UTF-16 is valid UTF-8 too, but its first character has a zero byte. */
export const isPlainUtf8 = (bytes: Uint8Array): boolean => isUtf8(bytes) && bytes[0] !== 0 && bytes[1] !== 0;

/** Drops a byte-order mark. Bytes that are not valid in the encoding are refused, with their line. */
export function decodeText(bytes: Uint8Array, encoding = markedEncoding(bytes) ?? 'utf-8'): string {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Unless it is streaming, Node 20 reads Windows-1252 as Latin-1, and loses € and curly quotes.
    return (decoder.decode(bytes, { stream: encoding === 'windows-1252' }) + decoder.decode()).replace(/^\ufeff/, '');
  } catch {
    const [sound = ''] = new TextDecoder(encoding).decode(bytes).split('\ufffd', 1);
    const line = sound.length - sound.replaceAll('\n', '').length + 1;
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
