/**
 * Checks JSON text before it is parsed into values. `JSON.parse` alone often does not say where it failed, silently
 * keeps the last of two equal keys, and has already used the memory by the time a limit could be tested.
 */
import { T2aError } from '../errors.ts';
import { LIMITS } from '../model.ts';
import type { Wording } from '../text/phrase.ts';
import * as say from './wording.ts';

export interface JsonSpan {
  start: number;
  end: number;
  line: number;
}

const STRING_FAULTS: Record<string, Wording> = {
  UnexpectedEndOfString: say.JSON_OPEN_STRING,
  InvalidCharacter: say.JSON_OPEN_STRING,
  InvalidEscapeCharacter: say.JSON_BAD_ESCAPE,
  InvalidUnicode: say.JSON_BAD_ESCAPE,
};

let library: typeof import('jsonc-parser') | undefined;

const refusal = (cause: Wording, line: number): T2aError => new T2aError('USAGE', cause).at(say.line(line), { line });

/** `fault` is jsonc-parser's name for what is wrong at `offset`, which is on `line`. */
function syntaxError(text: string, fault: string, offset: number, line: number, inObject: boolean): T2aError {
  const [rest = ''] = text.slice(offset, offset + 24).split(/[\r\n]/, 1);
  // A record of JSON Lines that was cut short is noticed only where the next one starts.
  if (!rest || (inObject && fault === 'CommaExpected' && text.startsWith('\n{', offset - 1))) {
    const gap = text.slice(text.slice(0, offset).trimEnd().length, offset);
    return refusal(say.JSON_CUT_SHORT, line - (gap.match(/\r\n?|\n/g)?.length ?? 0));
  }
  if (/^(<{7}|={7}|>{7})/.test(rest)) return refusal(say.MERGE_CONFLICT, line);
  return refusal(STRING_FAULTS[fault] ?? say.unexpectedInJson(rest), line);
}

/**
 * Checks that the text is one JSON value. If `onItem` is given, the text may contain many values, with or without
 * commas between them, and `onItem` is called for each value or array element. `firstLine` is where the text starts in
 * its file.
 */
export function checkJson(text: string, firstLine = 1, onItem?: (span: JsonSpan) => void): void {
  // Loaded on first use, since most commands read no JSON.
  library ??= require('jsonc-parser') as typeof import('jsonc-parser');
  const { visit, printParseErrorCode } = library;
  /** The objects and arrays that are open. Only an object has keys. */
  const open: { start: number; line: number; keys: Set<string> | undefined }[] = [];
  /** The library reads one value at a time, and counts offsets and lines from the start of that value. */
  let base = { offset: 0, line: firstLine };
  let next: typeof base | undefined = base;

  const begin = (offset: number, relativeLine: number, keys?: Set<string>): void => {
    const [limit, line] = [LIMITS.nesting, base.line + relativeLine];
    if (open.length >= limit) throw new T2aError('TOO_LARGE', say.tooDeep(limit)).at(say.line(line), { limit, line });
    open.push({ start: offset, line: relativeLine, keys });
  };
  const report = (start: number, end: number, line: number, isArray = false): void => {
    const isItem = open.length === 0 ? !isArray : open.length === 1 && !open[0]?.keys;
    if (isItem) onItem?.({ start: base.offset + start, end: base.offset + end, line: base.line + line });
  };
  const end = (offset: number): void => {
    const closed = open.pop();
    if (closed) report(closed.start, offset + 1, closed.line, !closed.keys);
  };
  const visitor: import('jsonc-parser').JSONVisitor = {
    onObjectBegin: (offset, _length, line) => begin(offset, line, new Set()),
    onArrayBegin: (offset, _length, line) => begin(offset, line),
    onObjectEnd: end,
    onArrayEnd: end,
    onLiteralValue: (_value, offset, length, line) => report(offset, offset + length, line),
    onObjectProperty(key, _offset, _length, line) {
      const keys = open.at(-1)?.keys;
      if (keys?.has(key)) throw refusal(say.repeatedField(key), base.line + line);
      keys?.add(key);
    },
    onError(code, relativeOffset, length, relativeLine) {
      const [fault, offset, line] = [printParseErrorCode(code), base.offset + relativeOffset, base.line + relativeLine];
      if (fault === 'UnexpectedEndOfString' && offset + length === text.length) throw refusal(say.JSON_CUT_SHORT, line);
      if (!onItem || fault !== 'EndOfFileExpected') throw syntaxError(text, fault, offset, line, !!open.at(-1)?.keys);
      next = { offset: text[offset] === ',' ? offset + 1 : offset, line };
    },
  };
  while (next) {
    [base, next] = [next, undefined];
    visit(text.slice(base.offset), visitor, { disallowComments: true, allowEmptyContent: Boolean(onItem) });
  }
}
