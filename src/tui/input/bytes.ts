import { StringDecoder } from 'node:string_decoder';

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminals speak in control characters
const HIGH_BYTE_OF_REPORT = /(?<=\x1b\[M.{0,2})[\x80-\xff]/gs;
const LOOKS_BACK = 5;

/**
 * Returns a function that turns a terminal's bytes into text, one chunk after another. They are UTF-8, but for the
 * three bytes of an old-style mouse report: each of those is a number, and becomes the character with that code.
 */
export function byteDecoder(): (bytes: Buffer) => string {
  const utf8 = new StringDecoder('utf8');
  let before = '';
  return (bytes) => {
    const seen = before + bytes.toString('latin1');
    const mended = seen.replace(HIGH_BYTE_OF_REPORT, (byte, index: number) =>
      index < before.length ? byte : Buffer.from(byte).toString('latin1'),
    );
    const text = utf8.write(Buffer.from(mended.slice(before.length), 'latin1'));
    before = seen.slice(-LOOKS_BACK);
    return text;
  };
}
