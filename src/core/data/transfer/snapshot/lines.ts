/** From an export's bytes, as they arrive, to its lines. Only a block of whole lines is in memory at a time. */
import { isAscii } from 'node:buffer';
import iconv from 'iconv-lite';
import { isT2aError, T2aError } from '../../../base/errors.ts';
import { decodeText } from '../../../base/system/decoding.ts';
import { badEncoding } from '../../../base/system/wording.ts';
import { linesOf } from '../readers/markdown/lines.ts';
import { decodeAny } from '../sources/encoding.ts';
import { atLine } from './check.ts';
import { lineTooLong } from './wording.ts';

/** A block is large enough for its encoding to be detected. */
const BLOCK_BYTES = 64 * 1024;
/** This is just under the longest string that Node can make, so it refuses nothing that `t2a export` can write. */
const LONGEST_LINE_BYTES = 500 * 1024 * 1024;

export class ExportDecoder {
  /** If no encoding is given, the first block that is not ASCII decides it. */
  encoding: string | undefined;
  readonly #file: string;
  readonly #onLine: (text: string, line: number) => void;
  readonly #lineFeed: Uint8Array;
  #waiting: Buffer[] = [];
  #waitingBytes = 0;
  #lines = 0;

  constructor(file: string, encoding: string | undefined, onLine: (text: string, line: number) => void) {
    this.encoding = encoding;
    this.#file = file;
    this.#onLine = onLine;
    this.#lineFeed = iconv.encode('\n', encoding ?? 'utf-8', { addBOM: false });
  }

  add(chunk: Buffer): void {
    const cut = this.#waitingBytes + chunk.length < BLOCK_BYTES ? 0 : this.#endOfLastLine(chunk);
    if (cut > 0) {
      this.#waiting.push(chunk.subarray(0, cut));
      this.flush();
    }
    this.#waiting.push(chunk.subarray(cut));
    this.#waitingBytes += chunk.length - cut;
    if (this.#waitingBytes > LONGEST_LINE_BYTES) {
      const limit = LONGEST_LINE_BYTES;
      throw atLine(new T2aError('TOO_LARGE', lineTooLong(limit), { limit }), this.#file, this.#lines + 1);
    }
  }

  /** Passes on all the lines that are still buffered. Call it at the end of the input. */
  flush(): void {
    const text = this.#decode(Buffer.concat(this.#waiting.splice(0)));
    this.#waitingBytes = 0;
    for (const line of linesOf(text.replace(/\r\n?/g, '\n'))) this.#onLine(line, ++this.#lines);
  }

  #endOfLastLine(chunk: Buffer): number {
    const width = this.#lineFeed.length;
    let at = chunk.lastIndexOf(this.#lineFeed);
    // In UTF-16 the same bytes can also be the halves of two other characters.
    while (at >= 0 && (this.#waitingBytes + at) % width) at = chunk.subarray(0, at).lastIndexOf(this.#lineFeed);
    return at < 0 ? 0 : at + width;
  }

  #decode(block: Buffer): string {
    try {
      if (!this.encoding && isAscii(block)) return decodeText(block);
      const { text, encoding } = decodeAny(block, this.encoding);
      this.encoding = encoding;
      return text;
    } catch (error) {
      if (!isT2aError(error)) throw error;
      // The error's line number is counted from the start of the block.
      const line = this.#lines + Number(error.details?.line);
      throw atLine(new T2aError('USAGE', badEncoding(this.encoding ?? 'utf-8')), this.#file, line);
    }
  }
}
