/**
 * Checks JSON text before any of it is built. `JSON.parse` alone cannot: it often does not say where it failed, keeps
 * the last of two equal keys in silence, and has spent the memory by the time a limit could be tested.
 */
import { T2aError } from '../errors.ts';
import { LIMITS } from '../model.ts';
import type { Wording } from '../text/phrase.ts';
import * as say from './wording.ts';

const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;
const STRING_STOP = /["\\]|[^ -\uffff]/g;

export interface JsonSpan {
  start: number;
  end: number;
  line: number;
}

export class JsonScanner {
  readonly #text: string;
  #index = 0;
  #line: number;
  /** Where the last token was: a text that stops short is broken there, not on the blank lines after it. */
  #tokenLine: number;

  constructor(text: string, firstLine = 1) {
    this.#text = text;
    this.#line = firstLine;
    this.#tokenLine = firstLine;
  }

  /** Exactly one value. */
  document(): void {
    this.#value(0);
    if (this.#peek()) this.#unexpected();
  }

  /** Any number of values, with or without commas between. An array among them stands for its elements. */
  items(found: (span: JsonSpan) => void): void {
    const item = (depth: number): void => {
      this.#peek();
      const [start, line] = [this.#index, this.#line];
      this.#value(depth);
      found({ start, end: this.#index, line });
    };
    while (this.#peek()) {
      if (this.#accept('[')) this.#members(']', () => item(1));
      else item(0);
      this.#accept(',');
    }
  }

  /** Recursion is safe here, because the depth is limited. */
  #value(depth: number): void {
    const first = this.#peek();
    if ((first === '{' || first === '[') && depth >= LIMITS.nesting) {
      const line = this.#line;
      throw new T2aError('TOO_LARGE', say.tooDeep(LIMITS.nesting)).at(say.line(line), { limit: LIMITS.nesting, line });
    }
    if (this.#accept('{')) this.#object(depth + 1);
    else if (this.#accept('[')) this.#members(']', () => this.#value(depth + 1));
    else if (first === '"') this.#string();
    else if (!this.#match(LITERAL)) this.#unexpected();
  }

  #object(depth: number): void {
    const keys = new Set<string>();
    this.#members('}', () => {
      if (this.#peek() !== '"') this.#unexpected();
      const start = this.#index;
      this.#string();
      const written = this.#text.slice(start + 1, this.#index - 1);
      const key: string = written.includes('\\') ? JSON.parse(`"${written}"`) : written;
      if (keys.has(key)) this.#refuse(say.repeatedField(key));
      keys.add(key);
      if (!this.#accept(':')) this.#unexpected();
      this.#value(depth);
    });
  }

  #members(closer: string, member: () => void): void {
    if (this.#accept(closer)) return;
    do member();
    while (this.#accept(','));
    if (this.#accept(closer)) return;
    // In JSON Lines, the next record is where a record that was cut short comes to light.
    if (closer === '}' && this.#text.startsWith('\n{', this.#index - 1))
      this.#refuse(say.JSON_CUT_SHORT, this.#tokenLine);
    this.#unexpected();
  }

  #string(): void {
    this.#index++;
    while (this.#match(STRING_STOP)) {
      const stop = this.#text[this.#index - 1];
      if (stop === '"') return;
      if (stop !== '\\') this.#refuse(say.JSON_OPEN_STRING);
      this.#index--;
      if (!this.#match(ESCAPE)) this.#refuse(say.JSON_BAD_ESCAPE);
    }
    this.#refuse(say.JSON_CUT_SHORT);
  }

  #match(pattern: RegExp): boolean {
    pattern.lastIndex = this.#index;
    if (!pattern.test(this.#text)) return false;
    this.#index = pattern.lastIndex;
    this.#tokenLine = this.#line;
    return true;
  }

  #accept(character: string): boolean {
    if (this.#peek() !== character) return false;
    this.#index++;
    this.#tokenLine = this.#line;
    return true;
  }

  /** The next character that is not white space, or "" at the end. */
  #peek(): string {
    for (; ; this.#index++) {
      const character = this.#text.charAt(this.#index);
      if (character === '\n' || (character === '\r' && this.#text[this.#index + 1] !== '\n')) this.#line++;
      else if (character !== ' ' && character !== '\t' && character !== '\r') return character;
    }
  }

  #unexpected(): never {
    const [rest = ''] = this.#text.slice(this.#index, this.#index + 24).split(/[\r\n]/, 1);
    if (!rest) this.#refuse(say.JSON_CUT_SHORT, this.#tokenLine);
    this.#refuse(/^(<{7}|={7}|>{7})/.test(rest) ? say.MERGE_CONFLICT : say.unexpectedInJson(rest));
  }

  #refuse(wording: Wording, line = this.#line): never {
    throw new T2aError('USAGE', wording).at(say.line(line), { line });
  }
}
