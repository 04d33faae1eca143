/** Splits bytes into lines, in bounded memory. */

const NEWLINE = 0x0a;
const END_BYTES = 512;

/** A line's text, or only its two ends if it was too long to keep. */
export type Line = string | { start: string; end: string };

export class LineSplitter {
  readonly #limit: number;
  readonly #onLine: (line: Line) => void;
  #parts: Buffer[] = [];
  #size = 0;

  constructor(limit: number, onLine: (line: Line) => void) {
    this.#limit = limit;
    this.#onLine = onLine;
  }

  add(chunk: Buffer): void {
    let from = 0;
    for (let to = chunk.indexOf(NEWLINE); to >= 0; to = chunk.indexOf(NEWLINE, from)) {
      this.#keep(chunk.subarray(from, to));
      this.endLine();
      from = to + 1;
    }
    this.#keep(chunk.subarray(from));
  }

  /** Call it when the input ends, since the last line may have no newline. */
  endLine(): void {
    const bytes = Buffer.concat(this.#parts);
    const tooLong = this.#size > this.#limit;
    this.#parts = [];
    this.#size = 0;
    this.#onLine(
      tooLong
        ? { start: bytes.toString('utf8', 0, END_BYTES), end: bytes.toString('utf8', END_BYTES) }
        : bytes.toString(),
    );
  }

  #keep(part: Buffer): void {
    this.#parts.push(part);
    this.#size += part.length;
    if (this.#size <= this.#limit) return;
    const bytes = Buffer.concat(this.#parts);
    this.#parts = [bytes.subarray(0, END_BYTES), bytes.subarray(-END_BYTES)];
  }
}
