import { StringDecoder } from 'node:string_decoder';
import { decode, type Input, sequenceWaitMs } from './decode.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminals speak in control characters
const HIGH_BYTE_OF_REPORT = /(?<=\x1b\[M.{0,2})[\x80-\xff]/gs;
const LOOKBEHIND_BYTES = 5;

/**
 * Returns a function that turns a terminal's bytes into text, one chunk after another. They are UTF-8, but for the
 * three bytes of an old-style mouse report: each of those is a number, and becomes the character with that code.
 */
function byteDecoder(): (bytes: Buffer) => string {
  const utf8 = new StringDecoder('utf8');
  let before = '';
  return (bytes) => {
    const seen = before + bytes.toString('latin1');
    const mended = seen.replace(HIGH_BYTE_OF_REPORT, (byte, index: number) =>
      index < before.length ? byte : Buffer.from(byte).toString('latin1'),
    );
    const text = utf8.write(Buffer.from(mended.slice(before.length), 'latin1'));
    before = seen.slice(-LOOKBEHIND_BYTES);
    return text;
  };
}

type Source = NodeJS.ReadableStream & { readableEncoding?: BufferEncoding | null };

const ESC = '\x1b';
/** A mouse report without its leading Esc. A person cannot type these two characters fast enough to arrive together. */
const REST_OF_REPORT = /^\[[M<]/;

/** Calls `handle` once for each burst of input, until the returned function is called. */
export function listen(stdin: Source, handle: (inputs: Input[]) => void): () => void {
  const textOf = byteDecoder();
  let pending = '';
  let gaveUpOnEsc = false;
  let timer: NodeJS.Timeout | undefined;
  const take = (data: string, final: boolean): void => {
    clearTimeout(timer);
    // On a slow link, a mouse report's first byte may have been taken for the Esc key. The rest must not be read as
    // keys.
    const start = gaveUpOnEsc && REST_OF_REPORT.test(data) ? ESC : pending;
    gaveUpOnEsc = final && pending === ESC;
    const { inputs, rest } = decode(start + data, final);
    pending = rest;
    if (rest) timer = setTimeout(take, sequenceWaitMs(rest), '', true);
    if (inputs.length) handle(inputs);
  };
  const onData = (data: string): void => take(textOf(Buffer.from(data, stdin.readableEncoding ?? 'utf8')), false);
  // Ink sets the encoding to UTF-8, which loses invalid bytes. Latin-1 keeps every byte.
  stdin.setEncoding('latin1');
  stdin.on('data', onData);
  return () => {
    clearTimeout(timer);
    stdin.off('data', onData);
  };
}
