/** Shows a file's text with its invisible characters spelled out, and searches that text. */
import type { DiffLine } from '../../../core/index.ts';
import type { Piece } from '../../text/pieces.ts';
import { safeText } from '../../text/safe-text.ts';

const PRINTABLE_ASCII = /^[ -~]*$/;
const UNSEEN = /(?!\t)[\p{Cc}\p{Bidi_Control}\u200b\u2028\u2029\u2060\ufeff]/gu;

function spelledOut(character: string): string {
  const code = character.charCodeAt(0);
  return code < 32 ? `^${String.fromCharCode(code + 64)}` : `<U+${code.toString(16).toUpperCase().padStart(4, '0')}>`;
}

/** Elsewhere control characters are dropped. A reviewer must see them, since they are part of what is approved. */
export function visible(line: string): string {
  return PRINTABLE_ASCII.test(line) ? line : safeText(line.replace(UNSEEN, spelledOut));
}

/** Every line of a file with Windows endings has a carriage return, which matters only on a line that changed. */
export const shownText = ({ sign, text }: DiffLine): string => visible(sign === ' ' ? text.replace(/\r$/, '') : text);

/** The matches that touch a piece, as indexes into its whole line. Case counts only if the query has a capital. */
export function matchesIn({ whole, start, end }: Piece, query: string): [from: number, to: number][] {
  if (!query) return [];
  const offset = Math.max(0, start - query.length + 1);
  const near = whole.slice(offset, end + query.length - 1);
  // The lower case of "İ" is two code units long, which would shift every index after it.
  const text = query === query.toLowerCase() ? near.replaceAll('İ', 'I').toLowerCase() : near;
  const found: [number, number][] = [];
  for (let at = text.indexOf(query); at >= 0; at = text.indexOf(query, at + query.length))
    found.push([offset + at, offset + at + query.length]);
  return found;
}
