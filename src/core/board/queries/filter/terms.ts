/** Splits a filter into its terms. Chinese keyboards type the full-width signs, so each sign is read in both widths. */
import { T2aError } from '../../../base/errors.ts';
import { checkLength } from '../../../base/input/values.ts';
import * as say from './wording.ts';

export const KEYS = ['label', 'status', 'priority', 'project', 'parent', 'older', 'is'] as const;

export interface Term {
  kind: (typeof KEYS)[number] | 'id' | 'name' | 'word';
  /** Empty while the term is still being typed. */
  value: string;
  negated: boolean;
  /** Whether the value is in quotation marks. `open` means that the closing mark has not been typed yet. */
  quotes: 'none' | 'closed' | 'open';
  /** As it was typed. */
  text: string;
}

/** SQLite limits the depth of an expression and the length of a pattern. */
const MOST_TERMS = 32;
const LONGEST_TERM = 500;

/**
 * Matches one term. A quotation mark counts only at the start of a value, so that 5" is a word. A NUL separates terms,
 * because SQLite would end a search pattern at it.
 */
const TERM =
  /(?=[^\s\0])(?<minus>[-－−])?(?<sign>[@＠]|[#＃](?=[\d０-９]{0,15}(?![^\s\0]))|[a-zａ-ｚ]{2,8}[:：])?(?:["“”＂](?<quoted>[^"“”＂\0]*)(?<closed>["“”＂])?|(?<bare>[^\s\0]*))/giu;

function kindOf(sign: string): Term['kind'] {
  const plain = sign.normalize('NFKC').toLowerCase();
  return plain === '#' ? 'id' : plain === '@' ? 'name' : (KEYS.find((key) => `${key}:` === plain) ?? 'word');
}

export function termsOf(typed: string): Term[] {
  const terms = new Map<string, Term>();
  for (const { 0: text, groups = {} } of typed.toWellFormed().matchAll(TERM)) {
    const { minus, sign = '', quoted, closed, bare = '' } = groups;
    checkLength(text, 'filter term', LONGEST_TERM);
    const kind = kindOf(sign);
    const value = (kind === 'word' ? sign : '') + (quoted?.trim() ?? bare);
    const quotes = quoted === undefined ? 'none' : closed ? 'closed' : 'open';
    terms.set(text, { kind, value, negated: minus !== undefined, quotes, text });
    if (terms.size > MOST_TERMS) throw new T2aError('TOO_LARGE', say.tooManyTerms(MOST_TERMS), { limit: MOST_TERMS });
  }
  return [...terms.values()];
}
