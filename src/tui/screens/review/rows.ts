/** A review is one long list, with an item for each row of the terminal, so that a key costs the same in any diff. */
import {
  type DiffLine,
  type FileDiff,
  type LineComment,
  type Phrase,
  placeOfComment,
  plainLine,
} from '../../../core/index.ts';
import { breakLines } from '../../text/break-lines.ts';
import { type Piece, piecesOf } from '../../text/pieces.ts';
import { safeText } from '../../text/safe-text.ts';
import type { Role } from '../../theme.ts';
import type { ReviewedFile } from './doubts.ts';
import { type Passage, passagesOf } from './passages.ts';
import { shownText, visible } from './text.ts';
import { ABOUT_FILE } from './wording.ts';

type Meaning =
  | { kind: 'section' }
  | { kind: 'prose'; role?: Role | undefined }
  /** A line of the list of files, which a narrow screen has in its summary. */
  | { kind: 'entry'; opens: FileDiff }
  | { kind: 'file'; file: FileDiff }
  | { kind: 'hunk' }
  | { kind: 'line'; line: DiffLine; passage: Passage; digits: number }
  | { kind: 'comment'; comment: LineComment };

/** The rows of the summary have no `file`. */
export type Row = Piece & Meaning & { file?: ReviewedFile | undefined };

export interface Measures {
  /** The width of a row's text, without the cursor's column and the scroll bar. */
  width: number;
  translate(phrase: Phrase): string;
}

/** Under this width a line has one number: its new one, or its old one if it was removed. */
export const BOTH_NUMBERS_MIN_WIDTH = 70;
const COMMENT_INDENT = 4;

export const oneRow = (whole: string): Piece => ({ whole, start: 0, end: whole.length });
export const blankRow = (file?: FileDiff): Row => ({ ...oneRow(''), kind: 'prose', file });

const prose = (text: string, width: number): Piece[] => breakLines(safeText(text), width).map(oneRow);

export function proseRows(text: string, width: number, role?: Role, file?: FileDiff): Row[] {
  return prose(text, width).map((piece) => ({ ...piece, kind: 'prose', role, file }));
}

/**
 * Joins the summary and the diff. The files that have doubts come first in the diff, and are moved up to just before
 * the summary's `result` heading, so that the reviewer sees them first.
 */
export function joinRows(summary: readonly Row[], diff: readonly Row[], result: string): Row[] {
  const doubted = diff.findLastIndex(({ file }) => file?.doubts?.length) + 1;
  const lead = Math.max(0, summary.findIndex(({ kind, whole }) => kind === 'section' && whole === result) - 1);
  return summary.slice(0, lead).concat(diff.slice(0, doubted), summary.slice(lead), diff.slice(doubted));
}

/** A comment that does not stand under its line says where it belongs. */
export function commentRows(comment: LineComment, width: number, file?: FileDiff, inPlace = false): Row[] {
  const text = inPlace ? comment.text : `${placeOfComment(comment)}: ${comment.text}`;
  return prose(text, width - COMMENT_INDENT).map((piece) => ({ ...piece, kind: 'comment', comment, file }));
}

export const placeOf = ({ sign, text, before, after }: DiffLine): NonNullable<LineComment['line']> => ({
  number: after ?? before ?? 0,
  sign,
  text,
});

/** The diff may have changed since `place` was noted. A line that moved is known by its text, if no other has that. */
export function findLine(file: FileDiff, place: LineComment['line']): DiffLine | undefined {
  if (!place) return undefined;
  const isAlike = ({ sign, text }: DiffLine): boolean => text === place.text && (sign === '-') === (place.sign === '-');
  const alike = file.hunks.flatMap(({ lines }) => lines.filter(isAlike));
  return alike.length === 1 ? alike[0] : alike.find((line) => placeOf(line).number === place.number);
}

function notesOn({ from, oldMode, newMode, binary, change, hunks }: FileDiff): Phrase[] {
  const special = ABOUT_FILE.modes[newMode ?? ''];
  return [
    from !== undefined && ABOUT_FILE.renamed(visible(from)),
    oldMode && newMode ? ABOUT_FILE.modeChanged(oldMode, newMode) : special,
    binary ? ABOUT_FILE.binary : !hunks.length && (change === 'added' || change === 'deleted') && ABOUT_FILE.empty,
  ].flatMap((note) => note || []);
}

export function fileRows(file: ReviewedFile, comments: readonly LineComment[], { width, translate }: Measures): Row[] {
  const note = (phrase: Phrase): Row[] => proseRows(translate(phrase), width, 'muted', file);
  const placed = comments.map((comment) => ({ comment, line: findLine(file, comment.line) }));
  const commentsOn = (line: DiffLine | undefined): Row[] =>
    placed
      .filter((each) => each.line === line)
      .flatMap(({ comment }) => commentRows(comment, width, file, line !== undefined || !comment.line));
  const rows: Row[] = [
    blankRow(file),
    { ...oneRow(visible(file.path)), kind: 'file', file },
    ...(file.doubts ?? []).flatMap(({ message }) => proseRows(plainLine(message), width, 'warning', file)),
    ...notesOn(file).flatMap(note),
    ...commentsOn(undefined),
  ];
  const last = file.hunks.at(-1)?.lines ?? [];
  const highest = last.reduce((most, { before = 0, after = 0 }) => Math.max(most, before, after), 0);
  const digits = Math.max(3, String(highest).length);
  const room = width - (digits + 1) * (width >= BOTH_NUMBERS_MIN_WIDTH ? 2 : 1) - '+ '.length;
  for (const { heading, lines } of file.hunks) {
    rows.push({ ...oneRow(visible(heading)), kind: 'hunk', file });
    for (const passage of passagesOf(file.path, lines)) {
      for (const line of passage.lines) {
        for (const { whole, start, end } of piecesOf(shownText(line), room))
          rows.push({ whole, start, end, kind: 'line', line, passage, digits, file });
        if (line.unterminated && line.sign !== ' ') rows.push(...note(ABOUT_FILE.unterminated));
        if (placed.length) rows.push(...commentsOn(line));
      }
    }
  }
  return rows;
}
