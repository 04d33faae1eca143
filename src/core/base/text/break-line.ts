/**
 * Wraps text that may contain Chinese. Breaking lines only at spaces, as Ink does, would move a whole Chinese sentence
 * to the next line.
 */
import { displayWidth, graphemes } from './width.ts';

const ESCAPE = '\x1b';
const CJK = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}';
const OPENERS = '（《「『“';
const CLOSERS = '，。、；：？！）》」』”';
const STYLE = `${ESCAPE}\\[[\\d;]*m`;
const STYLES = new RegExp(`(${STYLE})`, 'g');
/**
 * A style's escape code counts as part of the word next to it, so that styled and plain text break at the same places.
 */
const styled = (letters: string): string => `(?:[${letters}]|${STYLE})`;
const LETTER = styled(`^ ${ESCAPE}${CJK}${OPENERS}${CLOSERS}`);
const WORD = `${styled(OPENERS)}*(?:[${CJK}]\\p{M}*|${LETTER}+)${styled(CLOSERS)}*`;
/**
 * Matches a piece that stays on one line: spaces, a word, or one Chinese character with its punctuation. The pattern is
 * built on first use.
 */
let piecePattern: RegExp | undefined;

interface BreakOptions {
  /** The width of plain text. */
  measure?: (text: string) => number;
  /** Whether a word that is wider than a line may overflow, instead of being split. */
  keepWhole?: (word: string) => boolean;
}

const lettersOf = (word: string): string[] =>
  word.split(STYLES).flatMap((part) => (part.startsWith(ESCAPE) ? part : graphemes(part)));

/** Breaks one line, which may be styled, at spaces and between Chinese characters. */
export function breakLine(line: string, width: number, { measure = displayWidth, keepWhole }: BreakOptions): string[] {
  piecePattern ??= new RegExp(` +|${WORD}|.`, 'gsu');
  const widthOf = (piece: string): number => measure(piece.includes(ESCAPE) ? piece.replace(STYLES, '') : piece);
  const fitted = (piece: string): string | string[] =>
    widthOf(piece) > width && !keepWhole?.(piece) ? lettersOf(piece) : piece;
  const pieces = (line.match(piecePattern) ?? []).flatMap(fitted);
  const lines: string[] = [];
  let current = '';
  let used = 0;
  for (const piece of pieces) {
    const size = widthOf(piece);
    const blank = piece.startsWith(' ');
    if (!blank && size > 0 && used > 0 && used + size > width) {
      lines.push(current.trimEnd());
      [current, used] = ['', 0];
    }
    used += size;
    if (!blank || used <= width) current += piece;
  }
  return [...lines, current];
}
