/** Cuts a stream into lines, and never holds more than a bounded part of one. */

const LONGEST_LINE = 2 * 1024 * 1024;

export class LineSplitter {
  #pending = '';
  #tooLong = false;
  readonly #onLine: (line: string) => void;
  readonly #onOverflow: (text: string) => void;

  /** A line that is too long goes to `onOverflow` instead, in pieces as it comes. */
  constructor(onLine: (line: string) => void, onOverflow: (text: string) => void) {
    this.#onLine = onLine;
    this.#onOverflow = onOverflow;
  }

  add(text: string): void {
    for (const [index, piece] of text.split('\n').entries()) {
      if (index > 0) this.endLine();
      this.#pending += piece;
      this.#tooLong ||= this.#pending.length > LONGEST_LINE;
      if (!this.#tooLong) continue;
      this.#onOverflow(this.#pending);
      this.#pending = '';
    }
  }

  endLine(): void {
    if (this.#tooLong) this.#onOverflow('\n');
    else if (this.#pending) this.#onLine(this.#pending);
    this.#pending = '';
    this.#tooLong = false;
  }
}
