import { byteDecoder } from './bytes.ts';
import { decode, type Input, sequenceWaitMs } from './decode.ts';

type Source = NodeJS.ReadableStream & { readableEncoding?: BufferEncoding | null };

const ESC = '\x1b';
/** A mouse report without its first byte. No hand types these two in one burst. */
const REST_OF_REPORT = /^\[[M<]/;

/** Calls `handle` once for each burst of input, until the returned function is called. */
export function listen(stdin: Source, handle: (inputs: Input[]) => void): () => void {
  const textOf = byteDecoder();
  let pending = '';
  let gaveUpOnEsc = false;
  let timer: NodeJS.Timeout | undefined;
  const take = (data: string, final: boolean): void => {
    clearTimeout(timer);
    // On a slow link a report's first byte may have passed for the Esc key. Its other bytes must not be keys too.
    const start = gaveUpOnEsc && REST_OF_REPORT.test(data) ? ESC : pending;
    gaveUpOnEsc = final && pending === ESC;
    const { inputs, rest } = decode(start + data, final);
    pending = rest;
    if (rest) timer = setTimeout(take, sequenceWaitMs(rest), '', true);
    if (inputs.length) handle(inputs);
  };
  const onData = (data: string): void => take(textOf(Buffer.from(data, stdin.readableEncoding ?? 'utf8')), false);
  // Ink asks for UTF-8, which loses bytes that are not. Latin-1 keeps every byte.
  stdin.setEncoding('latin1');
  stdin.on('data', onData);
  return () => {
    clearTimeout(timer);
    stdin.off('data', onData);
  };
}
