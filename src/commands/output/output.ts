/** Where a command's answer goes: one JSON document on stdout, or text for people with hints on stderr. */
import {
  type Environment,
  errorDocument,
  type Language,
  type Page,
  type PageInfo,
  type Phrase,
  plainText,
  systemCode,
  variable,
} from '../../core/index.ts';
import { isTerminal, type OutputName, writeTo } from '../stdio.ts';
import { ERROR, HINT, morePages } from '../text/results.ts';
import { hanging } from './hanging.ts';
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

/** The width of `error: ` in both languages. */
const ERROR_INDENT = 7;

export class Output {
  readonly json: boolean;
  readonly language: Language;
  readonly #env: Environment;
  /** True once stdout's reader has gone, as `head` does. A stream should stop then. */
  closed = false;

  constructor(env: Environment, json: boolean, language: Language) {
    this.#env = env;
    this.json = json;
    this.language = language;
  }

  async screen(name: OutputName = 'stdout'): Promise<Screen> {
    const width = isTerminal(name) ? process[name].columns || 80 : undefined;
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
    if (this.json) return this.write(`${JSON.stringify({ ok: true, data, hint: hint?.[this.language], page })}\n`);
    await this.write(`${text(await this.screen())}\n`);
    if (hint) await this.#hint(hint[this.language]);
  }

  async fail(error: unknown): Promise<void> {
    const document = errorDocument(error, this.language);
    if (this.json && !this.closed) await this.write(`${JSON.stringify(document)}\n`).catch(() => {});
    else {
      const screen = await this.screen('stderr');
      const { paint, say } = screen;
      await this.write(
        `${hanging(screen, `${paint.red.bold(say(ERROR))} `, document.error.message, ERROR_INDENT)}\n`,
        'stderr',
      );
      if (document.hint) await this.#hint(document.hint);
    }
    const debug = variable(this.#env, 'DEBUG')?.value ?? '0';
    if (debug !== '0' && error instanceof Error) await this.write(`${plainText(error.stack ?? '')}\n`, 'stderr');
  }

  async #hint(hint: string): Promise<void> {
    const { paint, say } = await this.screen('stderr');
    const commands = plainText(hint).replace(/`[^`]+`/g, (command) => paint.cyan(command));
    await this.write(`${commands.replace(/^/gm, `${paint.dim(say(HINT))} `)}\n`, 'stderr');
  }
}
