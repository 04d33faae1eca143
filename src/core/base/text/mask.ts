/** Replaces secret values in text with the names of their variables. */

import type { Secret } from './secrets.ts';
import { SHORTEST_SECRET } from './secrets.ts';

/** Lets another process recognise a secret without being told it. */
export interface Fingerprint {
  name: string;
  length: number;
  /** A cheap hash of the secret's first characters. The costly digest is computed only where this hash matches. */
  opening: number;
  digest: string;
}

/**
 * Masks a text that comes in pieces. An ending that could be the start of a secret is held back until more has come.
 */
export interface MaskedStream {
  add(piece: string): string;
  /** What was still held back. */
  end(): string;
}

interface Span {
  name: string;
  start: number;
  end: number;
}

/**
 * A line of a multi-line secret is masked by itself only if it is this long. Shorter ones, such as the braces of a key
 * file, also occur in ordinary text.
 */
const SHORTEST_LINE = 16;

/**
 * Fields with these names are never masked, because they are used to find things. Masking part of a path, for example,
 * would make the path useless.
 */
const IDENTIFIER =
  /^(id|code|claim|claim_id|conversation|project|project_name|host|worker|branch|base|target|into|landed|repository|place|root|folder|files|basedOn|(.*_)?(path|commits?))$/;

/**
 * JSON is masked only to this depth. Nothing that t2a stores is deeper, and an agent's JSON could be nested deeply
 * enough to overflow the stack.
 */
const DEEPEST = 32;

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);

/**
 * The forms in which a secret may appear: plain, escaped for JSON, or encoded for a URL. Each of its lines is also
 * looked for alone, because a diff or a numbered listing puts other text between the lines.
 */
function spellingsOf(value: string): string[] {
  const lines = value.split(/\r?\n|\\n/).map((line) => line.trim());
  const distinctiveLines = lines.filter((line) => line.length >= SHORTEST_LINE && !line.startsWith('-----'));
  const spellings = [value, ...distinctiveLines].flatMap((text) => [text, inJson(text), inJson(inJson(text))]);
  return [...spellings, encodeURIComponent(value.toWellFormed())];
}

function openingAt(text: string, start: number): number {
  let hash = 0;
  for (let at = start; at < start + SHORTEST_SECRET; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

/** `crypto` is loaded only here, because importing it would slow every command. */
const digestOf = (text: string): string => process.getBuiltinModule('node:crypto').hash('sha256', text, 'base64');

export class Mask {
  /** The variable's name, for each spelling of a secret. */
  readonly #names = new Map<string, string>();
  /** The spellings of values that may be samples. Each moves to `#names` once it proves to be a real secret. */
  readonly #unconfirmed = new Map<string, Required<Omit<Secret, 'value'>>>();
  readonly #fingerprints = new Map<number, Fingerprint[]>();

  constructor(secrets: readonly Secret[] = [], fingerprints: readonly Fingerprint[] = []) {
    this.learn(secrets);
    for (const one of fingerprints)
      this.#fingerprints.set(one.opening, [...(this.#fingerprints.get(one.opening) ?? []), one]);
  }

  learn(secrets: readonly Secret[]): void {
    for (const { name: variable, value, isSample } of secrets) {
      // The name must be safe inside JSON, since a stream is masked before it is parsed.
      const name = variable.replace(/\W/g, '_');
      for (const spelling of spellingsOf(value)) {
        if (isSample) this.#unconfirmed.set(spelling, { name, isSample });
        else this.#names.set(spelling, name);
      }
    }
  }

  /** Finds out which unconfirmed values are real secrets: those that occur in the text, or all if there is no text. */
  #confirm(text?: string): void {
    for (const [spelling, { name, isSample }] of this.#unconfirmed) {
      if (text !== undefined && !text.includes(spelling)) continue;
      this.#unconfirmed.delete(spelling);
      if (!isSample()) this.#names.set(spelling, name);
    }
  }

  get spellings(): Iterable<string> {
    this.#confirm();
    return this.#names.keys();
  }

  get fingerprints(): Fingerprint[] {
    this.#confirm();
    const own = [...this.#names].map(([text, name]) => ({
      name,
      length: text.length,
      opening: openingAt(text, 0),
      digest: digestOf(text),
    }));
    return [...own, ...[...this.#fingerprints.values()].flat()];
  }

  /**
   * Where secrets occur in the text, in order. Secrets that overlap make one span, so that no part of either stays
   * visible.
   */
  spansIn(text: string): Span[] {
    this.#confirm(text);
    const found: Span[] = [];
    for (const [spelling, name] of this.#names) {
      for (let start = text.indexOf(spelling); start >= 0; start = text.indexOf(spelling, start + spelling.length))
        found.push({ name, start, end: start + spelling.length });
    }
    for (let start = 0; this.#fingerprints.size > 0 && start + SHORTEST_SECRET <= text.length; start++) {
      for (const { name, length, digest } of this.#fingerprints.get(openingAt(text, start)) ?? [])
        if (digestOf(text.slice(start, start + length)) === digest) found.push({ name, start, end: start + length });
    }
    const spans: Span[] = [];
    for (const span of found.sort((a, b) => a.start - b.start || b.end - a.end)) {
      const last = spans.at(-1);
      if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
      else spans.push(span);
    }
    return spans;
  }

  text(text: string): string {
    let [masked, from] = ['', 0];
    for (const { name, start, end } of this.spansIn(text)) {
      masked += `${text.slice(from, start)}[masked:${name}]`;
      from = end;
    }
    return masked + text.slice(from);
  }

  /** Plain JSON data with all of its text masked, apart from identifiers. The original is not changed. */
  data<Data>(data: Data, depth = 0): Data {
    if (this.#names.size + this.#unconfirmed.size + this.#fingerprints.size === 0) return data;
    if (typeof data === 'string') return this.text(data) as Data;
    if (typeof data !== 'object' || data === null || depth > DEEPEST) return data;
    if (Array.isArray(data)) return data.map((item: unknown) => this.data(item, depth + 1)) as Data;
    const fields = Object.entries(data).map(([key, value]) => [
      key,
      IDENTIFIER.test(key) ? value : this.data(value, depth + 1),
    ]);
    return Object.fromEntries(fields) as Data;
  }
}

/** How much of an unfinished text can be masked now, whatever follows it. */
function settledLength(mask: Mask, text: string): number {
  let length = text.length;
  for (const spelling of mask.spellings) {
    let at = text.indexOf(spelling.charAt(0), text.length - spelling.length + 1);
    while (at >= 0 && !spelling.startsWith(text.slice(at))) at = text.indexOf(spelling.charAt(0), at + 1);
    if (at >= 0) length = Math.min(length, at);
  }
  if (length === text.length) return length;
  return mask.spansIn(text).find(({ start, end }) => start < length && length < end)?.start ?? length;
}

/** This is no method of `Mask`, so that the commands that never use it do not load it. */
export function maskedStream(mask: Mask): MaskedStream {
  let held = '';
  const release = (length: number): string => {
    const released = held.slice(0, length);
    held = held.slice(length);
    return mask.text(released);
  };
  return {
    add: (piece) => {
      held += piece;
      return release(settledLength(mask, held));
    },
    end: () => release(held.length),
  };
}
