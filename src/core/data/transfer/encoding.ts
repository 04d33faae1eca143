/** Reading bytes whose encoding is not known. jschardet is slow to load, so only the importer's bundle has it. */
import { T2aError } from '../../base/errors.ts';
import { decodeText, isPlainUtf8, markedEncoding } from '../../base/system/decoding.ts';
import * as say from './wording.ts';

/** The encodings that are detected: jschardet's name for each, then `TextDecoder`'s. */
const DETECTED: Record<string, string> = {
  'utf-8': 'utf-8',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  gb18030: 'gb18030',
  cp932: 'shift_jis',
  cp949: 'euc-kr',
  big5: 'big5',
  'windows-1251': 'windows-1251',
  'windows-1252': 'windows-1252',
};

const LONG_RUN = 4096;

function detect(bytes: Uint8Array): string {
  const { chardet } = require('jschardet') as typeof import('jschardet');
  // jschardet reads only the start, so a long run of ASCII is skipped. An even offset keeps UTF-16's pairs together.
  const asciiBytes = bytes.findIndex((byte) => byte > 0x7f);
  const from = asciiBytes > LONG_RUN ? asciiBytes & ~1 : 0;
  const { encoding } = chardet.detect(bytes.subarray(from), { includeEncodings: Object.keys(DETECTED) });
  return DETECTED[encoding?.toLowerCase() ?? ''] ?? 'utf-8';
}

/** The standard name for an encoding that the caller named. */
export function parseEncoding(name: string): string {
  try {
    return new TextDecoder(name).encoding;
  } catch {
    throw new T2aError('USAGE', say.unknownEncoding(name, Object.values(DETECTED)));
  }
}

export function decodeAny(bytes: Uint8Array, named?: string): { text: string; encoding: string } {
  const encoding = named ?? markedEncoding(bytes) ?? (isPlainUtf8(bytes) ? 'utf-8' : detect(bytes));
  return { text: decodeText(bytes, encoding), encoding };
}
