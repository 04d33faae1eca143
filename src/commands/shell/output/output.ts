/** Where a command's answer goes: one JSON document on stdout, or text for people with hints on stderr. */
import {
  type Environment,
  errorDocument,
  type Language,
  type Page,
  type PageInfo,
  type Phrase,
  plainJson,
  plainText,
  systemCode,
  wantsDebug,
} from '../../../core/index.ts';
import { ERROR, HINT, morePages } from '../../wording.ts';
import type { Globals } from '../router.ts';
import { type OutputName, terminalWidth, writeTo } from '../stdio.ts';
import { hanging } from './hanging.ts';
import { aimed } from './hints.ts';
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
    text: (screen) => (items.length ? text(screen, items) : screen.translate(whenEmpty)),
    hint: page?.more ? morePages(page) : items.length ? undefined : hintWhenEmpty,
  };
}

/** The width of `error: ` in both languages. */
const ERROR_INDENT = 7;

export class Output {
  readonly json: boolean;
  readonly language: Language;
  readonly #env: Environment;
  /** What every suggested command needs in order to reach a remote board. */
  readonly #hintFlags: string;
  /** True once stdout's reader has gone, as `head` does. A stream should stop then. */
  closed = false;
  /** The global flags that were typed, for hints to repeat. */
  globals: Globals = {};

  constructor(env: Environment, json: boolean, language: Language, hintFlags = '') {
    this.#hintFlags = hintFlags;
    this.#env = env;
    this.json = json;
    this.language = language;
  }

  async screen(name: OutputName = 'stdout'): Promise<Screen> {
    const width = terminalWidth(name);
    return (await import('./screen.ts')).screenFor(width, this.#env, this.language);
  }

  async write(text: string, name: OutputName = 'stdout'): Promise<void> {
    if (name === 'stdout' && this.closed) return;
    try {
      await writeTo(name, text);
    } catch (error) {
      if (name === 'stderr') return;
      this.closed = true;
      if (systemCode(error) !== 'EPIPE') throw error;
    }
  }

  async reply({ data, text, hint, page }: Reply): Promise<void> {
    if (this.json) {
      return this.write(`${plainJson({ ok: true, data, hint: hint && this.#aimed(hint[this.language]), page })}\n`);
    }
    await this.write(`${text(await this.screen())}\n`);
    if (hint) await this.hint(hint);
  }

  hint(hint: Phrase): Promise<void> {
    return this.#hint(this.#aimed(hint[this.language]));
  }

  async fail(error: unknown): Promise<void> {
    const document = this.#documentOf(error);
    if (this.json && !this.closed) await this.write(`${plainJson(document)}\n`).catch(() => {});
    else {
      const screen = await this.screen('stderr');
      const { paint, translate } = screen;
      await this.write(
        `${hanging(screen, `${paint.red.bold(translate(ERROR))} `, document.error.message, ERROR_INDENT)}\n`,
        'stderr',
      );
      if (document.hint) await this.#hint(document.hint);
    }
    if (wantsDebug(this.#env) && error instanceof Error)
      await this.write(`${plainText(error.stack ?? '')}\n`, 'stderr');
  }

  /** One document whose data is `open`, the pieces and `close`, never held whole. `ok` comes last, when it is known. */
  async replyInPieces(open: string, pieces: Iterable<string>, close: string): Promise<void> {
    const endWith = (verdict: object): Promise<void> => this.write(`${close},${plainJson(verdict).slice(1)}\n`);
    await this.write(`{"data":${open}`);
    try {
      await this.writeAll(pieces);
    } catch (error) {
      await endWith(this.#documentOf(error));
      this.closed = true;
      throw error;
    }
    await endWith({ ok: true });
  }

  /** Takes each piece only once the one before has left, and none after the reader has gone. */
  async writeAll(pieces: Iterable<string>): Promise<void> {
    for (const piece of pieces) {
      await this.write(piece);
      if (this.closed) return;
    }
  }

  #documentOf(error: unknown): ReturnType<typeof errorDocument> {
    const document = errorDocument(error, this.language);
    if (document.hint) document.hint = this.#aimed(document.hint);
    return document;
  }

  #aimed(hint: string): string {
    return aimed(hint, this.globals, this.#hintFlags);
  }

  async #hint(hint: string): Promise<void> {
    const { paint, translate } = await this.screen('stderr');
    // A line break in a name or a path must not start a hint of its own.
    const commands = plainText(hint).replace(/`[^`]+`/g, (command) => paint.cyan(command.replaceAll('\n', ' ')));
    await this.write(`${commands.replace(/^/gm, `${paint.dim(translate(HINT))} `)}\n`, 'stderr');
  }
}
