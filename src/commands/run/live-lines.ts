/**
 * Writes a run's events in order. On a terminal it also keeps status lines below them, and redraws those as they
 * change.
 */
import { displayWidth, truncate } from '../../core/index.ts';
import type { Output, Reply } from '../shell/output/output.ts';

const REDRAW_MS = 250;

export interface LiveSource {
  lines(): string[];
  /** Whether the lines can change with no event, and so need a timer. */
  changing(): boolean;
}

export class LiveLines {
  /** Called when nobody reads the output any more. */
  onClosed = (): void => {};
  readonly #output: Output;
  #source: LiveSource | undefined;
  #timer: NodeJS.Timeout | undefined;
  #drawn: string[] = [];
  /** Writes are queued, so that they go out in order and a slow reader never delays the renewal of a lease. */
  #written: Promise<void> = Promise.resolve();

  /** Without a `source` there are only the events. */
  constructor(output: Output, source: LiveSource | undefined) {
    this.#output = output;
    this.#source = source;
    this.redraw();
  }

  get areShown(): boolean {
    return this.#source !== undefined;
  }

  writeAbove(reply: Reply): void {
    this.#queue(async () => {
      await this.#draw([]);
      await this.#output.reply(reply);
      await this.#draw(this.#fitted());
    });
  }

  redraw(): void {
    if (!this.#source) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#queue(() => this.#draw(this.#fitted()));
      if (this.#source?.changing()) this.redraw();
    }, REDRAW_MS);
  }

  /** Erases the lines for good, and resolves when everything so far has been written. */
  end(): Promise<void> {
    clearTimeout(this.#timer);
    this.#source = undefined;
    this.#queue(() => this.#draw([]));
    return this.#written;
  }

  #queue(write: () => Promise<void>): void {
    this.#written = this.#written
      .then(write)
      .catch(() => {})
      .then(() => (this.#output.closed ? this.onClosed() : undefined));
  }

  /** Cuts the lines to fit the screen, because the cursor cannot go back above its top to erase them. */
  #fitted(): string[] {
    if (!this.#source) return [];
    const { columns, rows } = process.stdout;
    const lines = this.#source.lines().slice(0, (rows || 24) - 1);
    return lines.map((line) => truncate(line, (columns || 80) - 1));
  }

  async #draw(lines: string[]): Promise<void> {
    if (lines.join('\n') === this.#drawn.join('\n')) return;
    // A terminal that has been narrowed has wrapped what was drawn.
    const columns = process.stdout.columns || 80;
    const rows = this.#drawn.reduce((sum, line) => sum + Math.ceil(displayWidth(line) / columns), 0);
    this.#drawn = lines;
    await this.#output.write(`${rows ? `\r\x1b[${rows}A\x1b[J` : ''}${lines.map((line) => `${line}\n`).join('')}`);
  }
}
