/** Where a command's answer goes: one JSON document on stdout, or text for people with hints on stderr. */

import {
  asCommand,
  type Environment,
  errorDocument,
  forOwnTask,
  type Hint,
  inChunks,
  inheritedClaim,
  jsonPieces,
  type Language,
  type LogLine,
  messageHeading,
  messageOf,
  type Page,
  type PageInfo,
  type Phrase,
  plainJson,
  plainText,
  type ShowStep,
  showHint,
  systemCode,
  T2aError,
  wantsDebug,
} from '../../../core/index.ts';
import { ERROR, HINT, morePages } from '../../wording.ts';
import { type OutputName, terminalWidth, writeTo } from '../stdio.ts';
import { answerLost } from '../wording.ts';
import { wrapIndented } from './indent.ts';
import type { Screen } from './screen.ts';

export interface Reply {
  data: unknown;
  /** Not called with `--json`, so programs never pay for formatting. A text that may be huge comes in pieces. */
  text: (screen: Screen) => string | Iterable<string>;
  hint?: Hint | undefined;
  page?: PageInfo | undefined;
  /** Messages that the call itself delivered, as a claim does. */
  messages?: LogLine[];
}

export function listReply<Item>(
  { items, page }: Page<Item>,
  text: (screen: Screen, items: Item[]) => string | Iterable<string>,
  whenEmpty: Phrase,
  hintWhenEmpty?: Hint,
): Reply {
  return {
    data: items,
    page,
    text: (screen) => (items.length ? text(screen, items) : screen.translate(whenEmpty)),
    hint: page?.more ? morePages(page) : items.length ? undefined : hintWhenEmpty,
  };
}

function* withLineEnd(pieces: Iterable<string>): Generator<string> {
  yield* pieces;
  yield '\n';
}

/** The width of `error: ` in both languages. */
const ERROR_INDENT = 7;

export class Output {
  readonly json: boolean;
  readonly language: Language;
  readonly #env: Environment;
  /** True once stdout's reader has gone, as `head` does. A stream should stop then. */
  closed = false;
  /** Replaced once the global flags are known, so that a suggested command repeats them. */
  showStep: ShowStep = asCommand;
  /**
   * The messages that the core has delivered with this call. The answer carries them, whether it is a reply or an
   * error.
   */
  readonly messages: LogLine[] = [];

  constructor(env: Environment, json: boolean, language: Language) {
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
      if (systemCode(error) !== 'EPIPE') throw new T2aError('ERROR', answerLost(messageOf(error)));
    }
  }

  async reply({ data, text, hint, page, messages = [] }: Reply): Promise<void> {
    this.messages.push(...messages);
    if (this.json) {
      const document = { ok: true, data, hint: hint && this.#textOf(hint), page, ...this.#carried };
      return this.#writeLine(jsonPieces(document));
    }
    await this.#writeMessages('stdout');
    const shown = text(await this.screen());
    await this.#writeLine(typeof shown === 'string' ? [shown] : shown);
    if (hint) await this.hint(hint);
  }

  hint(hint: Hint): Promise<void> {
    return this.#writeHint(this.#textOf(hint));
  }

  async fail(error: unknown): Promise<void> {
    const document = errorDocument(error, this.language, (hint) => this.#textOf(hint));
    if (this.json && !this.closed)
      await this.write(`${plainJson({ ...document, ...this.#carried })}\n`).catch(() => {});
    else {
      await this.#writeMessages('stderr');
      const screen = await this.screen('stderr');
      const { paint, translate } = screen;
      const lead = `${paint.red.bold(translate(ERROR))} `;
      await this.write(`${wrapIndented(screen, lead, document.error.message, ERROR_INDENT)}\n`, 'stderr');
      if (document.hint) await this.#writeHint(document.hint);
    }
    if (wantsDebug(this.#env) && error instanceof Error)
      await this.write(`${plainText(error.stack ?? '')}\n`, 'stderr');
  }

  /** Streams one JSON document, whose data is `open`, the pieces and `close`. `ok` comes last, as a piece may fail. */
  async replyInPieces(open: string, pieces: Iterable<string>, close: string): Promise<void> {
    const endWith = (verdict: object): Promise<void> => this.write(`${close},${plainJson(verdict).slice(1)}\n`);
    let begun = false;
    // Nothing is written before the first piece, so that bad input is an ordinary error.
    function* opened(): Generator<string> {
      for (const piece of pieces) {
        const lead = begun ? '' : `{"data":${open}`;
        begun = true;
        yield lead + piece;
      }
      if (!begun) yield `{"data":${open}`;
    }
    try {
      await this.writeAll(opened());
    } catch (error) {
      if (!begun) throw error;
      await endWith(errorDocument(error, this.language, (hint) => this.#textOf(hint)));
      this.closed = true;
      throw error;
    }
    await endWith({ ok: true });
  }

  /** Asks for a piece only when the one before is written, and stops when stdout's reader has gone. */
  async writeAll(pieces: Iterable<string>): Promise<void> {
    for (const piece of pieces) {
      await this.write(piece);
      if (this.closed) return;
    }
  }

  #writeLine(pieces: Iterable<string>): Promise<void> {
    return this.writeAll(inChunks(withLineEnd(pieces)));
  }

  get #carried(): { messages?: LogLine[] } {
    return this.messages.length > 0 ? { messages: this.messages } : {};
  }

  async #writeMessages(name: OutputName): Promise<void> {
    for (const line of this.messages) {
      const screen = await this.screen(name);
      const body = line.kind === 'message' ? `${wrapIndented(screen, '  ', line.content)}\n` : '';
      await this.write(`${screen.paint.yellow.bold(screen.translate(messageHeading(line)))}\n${body}\n`, name);
    }
  }

  #textOf(hint: Hint): string {
    return showHint(forOwnTask(hint, inheritedClaim(this.#env)?.id), this.language, this.showStep);
  }

  async #writeHint(hint: string): Promise<void> {
    const { paint, translate } = await this.screen('stderr');
    // A line break in a name or a path must not start a hint of its own.
    const commands = plainText(hint).replace(/`[^`]+`/g, (command) => paint.cyan(command.replaceAll('\n', ' ')));
    await this.write(`${commands.replace(/^/gm, `${paint.dim(translate(HINT))} `)}\n`, 'stderr');
  }
}
