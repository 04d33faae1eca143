/** Splits a stream into lines, without keeping an overlong line in memory. */

export class LineSplitter {
  #pending = '';
  #tooLong = false;
  readonly #onLine: (line: string) => void;
  readonly #onOverflow: (text: string) => void;
  readonly #longest: number;

  /**
   * A line of more than `longest` characters goes to `onOverflow` instead, in pieces as it comes. The last piece is
   * `\n`.
   */
  constructor(onLine: (line: string) => void, onOverflow: (text: string) => void, longest = 2 * 2 ** 20) {
    this.#onLine = onLine;
    this.#onOverflow = onOverflow;
    this.#longest = longest;
  }

  add(text: string): void {
    for (const [index, piece] of text.split('\n').entries()) {
      if (index > 0) this.endLine();
      this.#pending += piece;
      this.#tooLong ||= this.#pending.length > this.#longest;
      if (!this.#tooLong) continue;
      this.#onOverflow(this.#pending);
      this.#pending = '';
    }
  }

  /** Call it when the input ends, since the last line may have no newline. */
  endLine(): void {
    if (this.#tooLong) this.#onOverflow('\n');
    else if (this.#pending) this.#onLine(this.#pending);
    this.#pending = '';
    this.#tooLong = false;
  }
}
