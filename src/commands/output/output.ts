/** Where a command's answer goes: one JSON document on stdout, or text for people with hints on stderr. */
import {
  errorDocument,
  type Language,
  type Page,
  type PageInfo,
  type Phrase,
  plainText,
  systemCode,
  variable,
} from '../../core/index.ts';
import type { Surroundings } from '../context.ts';
import { ERROR, HINT, morePages } from '../text/results.ts';
import type { Screen } from './screen.ts';

export interface Reply {
  data: unknown;
  /** Not called with `--json`, so programs never pay for formatting. */
  text: (screen: Screen) => string;
  hint?: Phrase | undefined;
  page?: PageInfo | undefined;
}

export function listReply<Item>(
  { items, page }: Page<Item>,
  text: (screen: Screen, items: Item[]) => string,
  whenEmpty: Phrase,
  hintWhenEmpty?: Phrase,
): Reply {
  return {
    data: items,
    page,
    text: (screen) => (items.length ? text(screen, items) : screen.say(whenEmpty)),
    hint: page?.more ? morePages(page) : items.length ? undefined : hintWhenEmpty,
  };
}

type StreamName = 'stdout' | 'stderr';

export class Output {
  readonly json: boolean;
  readonly language: Language;
  readonly #surroundings: Surroundings;
  /** True once stdout's reader has gone, as `head` does. A stream should stop then. */
  closed = false;

  constructor(surroundings: Surroundings, json: boolean, language: Language) {
    this.#surroundings = surroundings;
    this.json = json;
    this.language = language;
  }

  async screen(name: StreamName = 'stdout'): Promise<Screen> {
    const { env, streams } = this.#surroundings;
    return (await import('./screen.ts')).screenFor(streams[name], env, this.language);
  }

  /** Resolves once the text has been handed on, so that a slow reader holds the writer back. */
  write(text: string, name: StreamName = 'stdout'): Promise<void> {
    const stream = this.#surroundings.streams[name];
    // The callback below gets the error; without a listener it would be thrown as well.
    if (stream.listenerCount('error') === 0) stream.on('error', () => {});
    if (name === 'stdout' && this.closed) return Promise.resolve();
    return new Promise((resolve, reject) => {
      stream.write(text, (error) => {
        if (error && name === 'stdout') this.closed = true;
        if (error && name === 'stdout' && systemCode(error) !== 'EPIPE') reject(error);
        else resolve();
      });
    });
  }

  async reply({ data, text, hint, page }: Reply): Promise<void> {
    if (this.json) return this.write(`${JSON.stringify({ ok: true, data, hint: hint?.[this.language], page })}\n`);
    await this.write(`${text(await this.screen())}\n`);
    if (hint) await this.#hint(hint[this.language]);
  }

  async fail(error: unknown): Promise<void> {
    const document = errorDocument(error, this.language);
    if (this.json && !this.closed) await this.write(`${JSON.stringify(document)}\n`).catch(() => {});
    else {
      const { paint, say } = await this.screen('stderr');
      await this.write(`${paint.red.bold(say(ERROR))} ${plainText(document.error.message)}\n`, 'stderr');
      if (document.hint) await this.#hint(document.hint);
    }
    const debug = variable(this.#surroundings.env, 'DEBUG')?.value ?? '0';
    if (debug !== '0' && error instanceof Error) await this.write(`${plainText(error.stack ?? '')}\n`, 'stderr');
  }

  async #hint(hint: string): Promise<void> {
    const { paint, say } = await this.screen('stderr');
    const commands = plainText(hint).replace(/`[^`]+`/g, (command) => paint.cyan(command));
    await this.write(`${paint.dim(say(HINT))} ${commands}\n`, 'stderr');
  }
}
