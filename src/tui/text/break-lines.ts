/** Ink breaks lines only at spaces, so it would move a whole Chinese sentence to the next line. */
import { graphemes } from '../../core/index.ts';
import { cells, cut } from './cells.ts';

const ESCAPE = '\x1b';
const CJK = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}';
const OPENERS = '（《「『“';
const CLOSERS = '，。、；：？！）》」』”';
const STYLE = `${ESCAPE}\\[[\\d;]*m`;
const STYLES = new RegExp(`(${STYLE})`, 'g');
/** A change of style is part of the word that it touches, so that text breaks at the same places with and without. */
const styled = (letters: string): string => `(?:[${letters}]|${STYLE})`;
const LETTER = styled(`^ ${ESCAPE}${CJK}${OPENERS}${CLOSERS}`);
const WORD = `${styled(OPENERS)}*(?:[${CJK}]\\p{M}*|${LETTER}+)${styled(CLOSERS)}*`;
/** Spaces, a word, or one Chinese character with the punctuation that may not be parted from it. */
const PIECES = new RegExp(` +|${WORD}|.`, 'gsu');

const widthOf = (piece: string): number => cells(piece.includes(ESCAPE) ? piece.replace(STYLES, '') : piece);

const lettersOf = (word: string): string[] =>
  word.split(STYLES).flatMap((part) => (part.startsWith(ESCAPE) ? part : graphemes(part)));

function breakLine(line: string, width: number): string[] {
  const pieces = (line.match(PIECES) ?? []).flatMap((piece) => (widthOf(piece) > width ? lettersOf(piece) : piece));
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

/** Breaks text, which may be styled, at line breaks, at spaces and between Chinese characters. */
export function breakLines(text: string, width: number): string[] {
  return text.split('\n').flatMap((line) => breakLine(line, width));
}

/** One line of plain text, broken into at most `most`. The last holds as much of the rest as it can. */
export function clampLines(text: string, width: number, most: number, ellipsis: string): string[] {
  if (most <= 1 || cells(text) <= width) return [cut(text, width, ellipsis)];
  const [first = ''] = breakLine(text, width);
  const rest = text.slice(first.length).trimStart();
  return rest ? [first, ...clampLines(rest, width, most - 1, ellipsis)] : [first];
}
