/** A review's state, and how it is brought up to date. */
import {
  type BoardQueries,
  type Card,
  type Changes,
  type LineComment,
  type MergeOutlook,
  openDoubts,
  type Submission,
} from '../../../core/index.ts';
import { scrollToShow } from '../../keys/list.ts';
import type { ViewContext } from '../../screen.ts';
import { doubtedFirst } from './doubts.ts';
import type { Inquiry } from './inquiry.ts';
import { fileRows, findLine, joinRows, placeOf, type Row } from './rows.ts';
import { summaryRows } from './summary.ts';
import { matchesIn } from './text.ts';
import { SECTIONS } from './wording.ts';

/** A computed value and its inputs. It is computed again only when an input changes. */
interface Cached<Value> {
  from: readonly unknown[];
  value: Value;
}

export interface ReviewState {
  inquiry: Inquiry;
  /** If the task has been deleted, this is the last version that was read. */
  card: Card;
  isGone?: boolean;
  submission?: Submission | undefined;
  changes?: Changes | undefined;
  merge?: MergeOutlook | undefined;
  /** The tasks in review, oldest first. */
  queue: readonly number[];
  /** The tasks that were approved or sent back here, which undo returns to. */
  decided: readonly number[];
  comments: readonly LineComment[];
  since: boolean;
  query: string;
  /** The query has just changed, and the cursor is yet to go to its first match. */
  seeking?: boolean;
  rows: readonly Row[];
  /** The rows in which a match starts. */
  matches: readonly number[];
  cursor: number;
  scroll: number;
  cache: {
    ordered?: Cached<Changes | undefined>;
    summary?: Cached<Row[]>;
    diff?: Cached<Row[]>;
    rows?: Cached<Row[]>;
    matches?: Cached<number[]>;
  };
  /** Where the cursor was before git was asked again. */
  wanted?: Row | undefined;
}

const SIDE_BY_SIDE = 100;
/** The title, the check and merge, and the name of the file at the cursor. */
const HEADING_ROWS = 3;
/** The cursor's column and the scroll bar, and a space inside each. */
const MARGINS = 4;

export interface Plan {
  /** The width of the list of files, or 0 if there is no room for it. */
  list: number;
  width: number;
  height: number;
}

export function plan({ width, height }: { width: number; height: number }): Plan {
  const list = width >= SIDE_BY_SIDE ? Math.min(44, Math.round(width * 0.27)) : 0;
  return { list, width: width - list - MARGINS, height: Math.max(1, height - HEADING_ROWS) };
}

function cached<Value>(old: Cached<Value> | undefined, from: unknown[], make: () => Value): Cached<Value> {
  return old && from.every((part, index) => part === old.from[index]) ? old : { from, value: make() };
}

/**
 * Finds the row `old` among rebuilt rows: the same line, or else the same place in the same file. Returns -1 if it is
 * gone.
 */
function findAgain(old: Row, rows: readonly Row[]): number {
  const same = rows.indexOf(old);
  if (same >= 0 || !old.file) return same;
  const top = rows.findIndex((row) => row.kind === 'file' && row.file.path === old.file?.path);
  const file = rows[top]?.file;
  if (!file) return -1;
  const place = old.kind === 'line' ? placeOf(old.line) : old.kind === 'comment' ? old.comment.line : undefined;
  const line = findLine(file, place);
  const isThere = (row: Row): boolean => {
    if (!place) return row.kind === old.kind && row.whole === old.whole;
    return row.kind === 'line' && (line ? row.line === line : placeOf(row.line).number >= place.number);
  };
  const found = rows.findIndex((row) => row.file === file && isThere(row));
  return found >= 0 ? found : top;
}

function withRows(state: ReviewState, { check }: Submission, context: ViewContext): ReviewState {
  const { card, merge, comments, since, query, cache } = state;
  const doubts = openDoubts(card);
  const ordered = cached(cache.ordered, [state.changes, JSON.stringify(doubts)], () =>
    doubtedFirst(state.changes, doubts),
  );
  const changes = ordered.value;
  const { list, width } = plan(context);
  const look = [ordered, comments, width, context.language, context.symbols];
  const summary = cached(
    cache.summary,
    [...look, list, card.status, card.result, card.content, check.output, merge],
    () => summaryRows({ card, check, changes, merge, comments, since, listsFiles: list === 0 }, width, context),
  );
  const diff = cached(cache.diff, look, () =>
    (changes?.files ?? []).flatMap((file) => {
      const own = comments.filter(({ path }) => path === file.path);
      return fileRows(file, own, { width, translate: context.translate });
    }),
  );
  const rows = cached(cache.rows, [summary, diff], () =>
    joinRows(summary.value, diff.value, context.translate(SECTIONS.result)),
  );
  const matches = cached(cache.matches, [rows, query], () =>
    query ? rows.value.flatMap((row, at) => (matchesIn(row, query).some(([from]) => from >= row.start) ? at : [])) : [],
  );
  return {
    ...state,
    changes,
    rows: rows.value,
    matches: matches.value,
    cache: { ordered, summary, diff, rows, matches },
  };
}

/** The state with its cursor on the nearest match from a row on, going round at the ends. */
export function atMatch(state: ReviewState, from: number, direction: 1 | -1, height: number): ReviewState {
  const { matches, scroll } = state;
  const cursor =
    direction > 0
      ? (matches.find((at) => at >= from) ?? matches[0])
      : (matches.findLast((at) => at <= from) ?? matches.at(-1));
  if (cursor === undefined) return state;
  const shows = cursor >= scroll && cursor < scroll + height;
  return { ...state, cursor, scroll: shows ? scroll : Math.max(0, cursor - Math.floor(height / 3)) };
}

export function loadReview(old: ReviewState, queries: BoardQueries, context: ViewContext): ReviewState {
  const { inquiry } = old;
  const card = queries.anyCard(old.card.id);
  const submission = queries.submission(old.card.id) ?? old.submission;
  if (!submission) return old;
  inquiry.follow(submission, old.since);
  const { changes, merge } = inquiry;
  const facts = { card: card ?? old.card, isGone: !card, submission, changes, merge, queue: queries.inReview() };
  const state = withRows({ ...old, ...facts }, submission, context);
  const { rows } = state;
  const wanted = old.wanted ?? old.rows[old.cursor];
  const found = rows === old.rows || !wanted ? -1 : findAgain(wanted, rows);
  const cursor = Math.max(0, Math.min(found >= 0 ? found : old.cursor, rows.length - 1));
  const scroll = scrollToShow(
    cursor,
    old.scroll + (found >= 0 ? cursor - old.cursor : 0),
    rows.length,
    plan(context).height,
  );
  const placed = { ...state, cursor, scroll, wanted: changes ? undefined : wanted, seeking: false };
  return old.seeking ? atMatch(placed, cursor, 1, plan(context).height) : placed;
}
