import { graphemes } from '../../core/index.ts';
import { cells, clip, type Line, type Span, widthOf } from './line.ts';

const CJK = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}';
const OPENERS = '（《「『“';
const CLOSERS = '，。、；：？！）》」』”';
/** Spaces, a word, or one Chinese character with the punctuation that may not be parted from it. */
const PIECES = new RegExp(` +|[${OPENERS}]*(?:[${CJK}]\\p{M}*|[^ ${CJK}${OPENERS}${CLOSERS}]+)[${CLOSERS}]*|.`, 'gsu');

/** Breaks a line at spaces and between Chinese characters. Past `most` lines, the last ends in `ellipsis`. */
export function wrap(line: Line, width: number, most = Number.POSITIVE_INFINITY, ellipsis = ''): Line[] {
  if (widthOf(line) <= width) return [line];
  const lines: Span[][] = [];
  let current: Span[] = [];
  let source: Span | undefined;
  let used = 0;
  for (const [span, piece] of pieces(line, width)) {
    const blank = piece.startsWith(' ');
    if (used > width && !blank && lines.length + 1 >= most) break;
    if (used > 0 && used + cells(piece) > width && !blank && lines.length + 1 < most) {
      lines.push(current);
      [current, source, used] = [[], undefined, 0];
    }
    const last = current.at(-1);
    if (last && source === span) last.text += piece;
    else current.push({ ...span, text: piece });
    source = span;
    used += cells(piece);
  }
  return [...lines.map((full) => clip(trimEnd(full), width)), clip(current, width, ellipsis)];
}

function* pieces(line: Line, width: number): Generator<[Span, string]> {
  for (const span of line) {
    for (const [piece] of span.text.matchAll(PIECES)) {
      for (const part of cells(piece) > width ? graphemes(piece) : [piece]) yield [span, part];
    }
  }
}

function trimEnd(line: Line): Line {
  const last = line.at(-1);
  return last ? line.with(-1, { ...last, text: last.text.trimEnd() }) : line;
}

/** Wraps spans whose text may hold line breaks. */
export function paragraph(spans: Line, width: number): Line[] {
  const lines: Span[][] = [[]];
  for (const span of spans) {
    span.text.split('\n').forEach((part, index) => {
      if (index) lines.push([]);
      lines.at(-1)?.push({ ...span, text: part });
    });
  }
  return lines.flatMap((line) => wrap(line, width));
}

/** Packs whole parts into lines, cutting only a part that is wider than a line. */
export function flow(parts: readonly Line[], separator: Span, width: number, ellipsis = ''): Line[] {
  const lines: Line[] = [];
  for (const part of parts.filter((each) => each.length)) {
    const last = lines.at(-1);
    const joined = last && [...last, separator, ...part];
    if (joined && widthOf(joined) <= width) lines[lines.length - 1] = joined;
    else lines.push(clip(part, width, ellipsis));
  }
  return lines;
}
