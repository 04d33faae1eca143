/** Masks a command's input before it leaves this machine, because the other one does not know this one's secrets. */
import { isUtf8 } from 'node:buffer';
import { encodingAtStart, LIMITS, type Mask } from '../../../core/index.ts';

/** Latin-1 gives each byte a character of its own, so a file in any encoding that extends ASCII comes back unharmed. */
function textOf(bytes: Buffer, utf16: string | undefined): { text: string; encode(text: string): Buffer } {
  if (!utf16) {
    const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
    return { text: bytes.toString(encoding), encode: (text) => Buffer.from(text, encoding) };
  }
  return {
    text: new TextDecoder(utf16, { ignoreBOM: true }).decode(bytes),
    encode: (text) => (utf16 === 'utf-16be' ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, 'utf16le')),
  };
}

/**
 * Masks whole lines, since a secret may lie across two chunks. All other bytes stay as they are. If `staysWhole` accepts
 * the start of the input, none of it is masked.
 */
export async function* maskedInput(
  input: AsyncIterable<Buffer>,
  mask: () => Mask,
  staysWhole?: (start: string) => boolean,
): AsyncGenerator<Buffer> {
  let utf16: string | undefined;
  let isWhole: boolean | undefined;
  const masked = (bytes: Buffer): Buffer => {
    const { text, encode } = textOf(bytes, utf16);
    isWhole ??= staysWhole?.(text);
    const safe = isWhole ? text : mask().text(text);
    return safe === text ? bytes : encode(safe);
  };
  let start = Buffer.alloc(0);
  let held: Buffer[] = [];
  let heldBytes = 0;
  for await (const chunk of input) {
    if (start.length < 2) {
      start = Buffer.concat([start, chunk.subarray(0, 2)]);
      utf16 = encodingAtStart(start)?.match(/^utf-16.*/)?.[0];
    }
    // In UTF-16 the byte of a line feed is also part of other characters, so such a file is masked in one piece.
    const lineEnd = utf16 ? 0 : chunk.lastIndexOf('\n') + 1;
    // The board refuses anything this long but an export, and waiting for its end could take all the memory.
    const cut = heldBytes > LIMITS.batchBytes ? chunk.length : lineEnd;
    if (cut > 0) {
      yield masked(Buffer.concat([...held, chunk.subarray(0, cut)]));
      [held, heldBytes] = [[], 0];
    }
    held.push(chunk.subarray(cut));
    heldBytes += chunk.length - cut;
  }
  if (heldBytes > 0) yield masked(Buffer.concat(held));
}
