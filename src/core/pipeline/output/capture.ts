/** A command's output: in a private file, and only its end in memory. */
import type { Language } from '../../base/text/phrase.ts';
import { plainLine, plainOutput } from '../../base/text/plain.ts';
import { EVIDENCE_LIMITS } from '../../board/runs/rows.ts';
import { OutputLog } from './output-log.ts';

/** How much of a stream becomes a result or an error. */
const END_CHARS = 4000;

export class Capture {
  readonly path: string;
  /** The end of both streams, as they came. */
  tail = '';
  /** How many characters there have been. */
  length = 0;
  /**
   * What the agent last did, if the output is a transcript. `lastLine` gives this until other output comes on stdout.
   */
  activity: string | undefined;
  #ends = { stdout: '', stderr: '' };
  #file: OutputLog | undefined;

  /** Nothing is written to `file` until `open` is called. */
  constructor(file: string) {
    this.path = file;
  }

  open(language: Language): void {
    this.#file = new OutputLog(this.path, language);
  }

  /** The write is synchronous, so that a slow disk holds the command back instead of filling memory. */
  add(stream: 'stdout' | 'stderr', text: string): void {
    if (stream === 'stdout') this.activity = undefined;
    this.#ends[stream] = (this.#ends[stream] + text).slice(-END_CHARS);
    this.note(text);
  }

  /** Adds to the file without counting as either stream. */
  note(text: string): void {
    this.length += text.length;
    this.tail = (this.tail + text).slice(-EVIDENCE_LIMITS.output);
    try {
      this.#file?.append(text);
    } catch {
      // A full disk costs the rest of the file, not the work.
      this.close();
    }
  }

  get lastLine(): string {
    return (
      this.activity ??
      plainLine(
        this.tail
          .slice(-END_CHARS)
          .trimEnd()
          .split(/[\r\n]/)
          .at(-1) ?? '',
        200,
      )
    );
  }

  /** The end of each stream since this was last asked. */
  takeEnds(): { stdout: string; stderr: string } {
    const { stdout, stderr } = this.#ends;
    this.#ends = { stdout: '', stderr: '' };
    return { stdout: plainOutput(stdout).trim(), stderr: plainOutput(stderr).trim() };
  }

  close(): void {
    this.#file?.close();
  }
}
