/**
 * Reading bytes whose encoding is not known. Both libraries are slow to load, so only the importer's bundle has them.
 */
import iconv from 'iconv-lite';
import { T2aError } from '../../../base/errors.ts';
import { isPlainUtf8, markedEncoding } from '../../../base/system/decoding.ts';
import { badEncoding, line as lineNumber } from '../../../base/system/wording.ts';
import * as say from '../wording.ts';

/** Below this confidence jschardet often names the wrong encoding, and the text would be stored garbled. */
const LEAST_CONFIDENCE = 0.2;
/** The encodings that an error message suggests. */
const COMMON = ['utf-8', 'gb18030', 'big5', 'shift_jis', 'euc-kr', 'windows-1251', 'windows-1252'];
const SHOWN_CHARS = 40;

function detect(bytes: Uint8Array): string | undefined {
  const { chardet } = require('jschardet') as typeof import('jschardet');
  // By default it reads only the start, which may be all ASCII.
  const { encoding, confidence } = chardet.detect(bytes, { maxBytes: bytes.length });
  return confidence >= LEAST_CONFIDENCE ? encoding?.toLowerCase() : undefined;
}

/** Names the first line that cannot be read. If nobody declared an encoding, it shows that line in each likely one. */
function refusal(bytes: Uint8Array, declared: string | undefined): T2aError {
  const [sound = ''] = iconv.decode(bytes, declared ?? 'utf-8').split('\ufffd', 1);
  const line = sound.split('\n').length;
  if (declared) return new T2aError('USAGE', badEncoding(declared)).at(lineNumber(line), { line });
  // A long line is shown from the last few ASCII characters before the trouble.
  const lead = /[ -~]{0,12}[^\0-~]*$/.exec(sound.slice(-SHOWN_CHARS))?.[0] ?? '';
  const from = Buffer.byteLength(sound) - Buffer.byteLength(lead);
  const readings = COMMON.map((encoding) => {
    const [text = ''] = iconv.decode(bytes.subarray(from, from + 4 * SHOWN_CHARS), encoding).split(/[\r\n]/, 1);
    return { encoding, text: text.slice(0, SHOWN_CHARS) };
  });
  const likely = readings.filter(({ encoding, text }) => encoding === 'utf-8' || !text.includes('\ufffd'));
  return new T2aError('USAGE', say.unclearEncoding(likely)).at(lineNumber(line), { line });
}

export function parseEncoding(name: string): string {
  const encoding = name
    .trim()
    .toLowerCase()
    .replace(/^utf(?=\d)/, 'utf-');
  if (!iconv.encodingExists(encoding)) throw new T2aError('USAGE', say.unknownEncoding(name, COMMON));
  return encoding;
}

/** `named` is the caller's `--encoding`. Bytes whose encoding is in doubt are refused. */
export function decodeAny(bytes: Uint8Array, named?: string): { text: string; encoding: string } {
  const declared = named === undefined ? markedEncoding(bytes) : parseEncoding(named);
  const encoding = declared ?? (isPlainUtf8(bytes) ? undefined : detect(bytes)) ?? 'utf-8';
  try {
    return { text: iconv.decode(bytes, encoding, { fatal: true }), encoding };
  } catch {
    throw refusal(bytes, declared);
  }
}
