/**
 * Collects the warnings about one file. A fault in a column repeats in every row, so each warning is given once, with a
 * count.
 */
import { type ErrorCode, T2aError } from '../../../../base/errors.ts';
import type { Phrase, Wording } from '../../../../base/text/phrase.ts';
import type { Warning } from '../../batch.ts';
import { andMore } from './wording.ts';

export class FileWarnings {
  readonly #file: string;
  readonly #warnings = new Map<string, { line: number; message: Phrase; more: number }>();

  constructor(file: string) {
    this.#file = file;
  }

  where(line: number): string {
    return `${this.#file}:${line}`;
  }

  refusal(line: number, wording: Wording, code: ErrorCode = 'USAGE'): T2aError {
    return new T2aError(code, wording).at(this.where(line), { file: this.#file, line });
  }

  /** Warnings of one `kind` are counted under the first of them. */
  warn(line: number, message: Phrase, kind = message.en): void {
    const first = this.#warnings.get(kind);
    if (first) first.more++;
    else this.#warnings.set(kind, { line, message, more: 0 });
  }

  get warnings(): Warning[] {
    return [...this.#warnings.values()]
      .sort((a, b) => a.line - b.line)
      .map(({ line, message, more }) => ({
        where: this.where(line),
        message: more ? andMore(message, more) : message,
      }));
  }
}
