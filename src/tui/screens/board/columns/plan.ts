/** How wide each column is, and which of them fit. */

import { STATUS_NAMES, STATUSES, type Status } from '../../../../core/index.ts';
import type { ViewContext } from '../../../screen.ts';
import { cells } from '../../../text/cells.ts';
import { paneShows } from '../layout.ts';
import type { BoardState } from '../state.ts';

export interface ColumnsPlan {
  columns: { status: Status; width: number }[];
  /** The statuses that have scrolled out of sight on each side. */
  before: Status[];
  after: Status[];
  /** What is left for the columns beside the pane, and above the line that names those out of sight. */
  width: number;
  height: number;
  paneWidth: number;
}

/** Widths include the cell before a card, where the selection's mark goes. */
const NARROWEST = { doing: 22, other: 15 };
/** The width of a column when the view has to scroll sideways anyway. */
const COMFORTABLE = 24;
const WIDEST = 60;
/** These columns are narrowed so that they stay in sight together, except on a phone. */
const URGENT: readonly Status[] = ['doing', 'blocked', 'review'];
const ROOM_FOR_URGENT = 60;

export const HEADING_LINES = 2;
export const CARD_GAP = 1;

/** One cell is for the selection mark. All but the narrowest columns also leave a margin on the right. */
export const textWidth = (columnWidth: number): number =>
  columnWidth - (columnWidth >= 26 ? 3 : columnWidth >= 16 ? 2 : 1);

export function planColumns(state: BoardState, context: ViewContext): ColumnsPlan {
  const paneWidth = paneShows(state, context) ? Math.min(80, Math.max(42, Math.round(context.width * 0.38))) : 0;
  const width = context.width - paneWidth - 1;
  const total = (status: Status): number => context.shared.overview?.counts[status] ?? 0;
  const hasCards = (status: Status): boolean => total(status) > 0 && !state.folded.includes(status);
  const heading = (status: Status): number => cells(`${context.translate(STATUS_NAMES[status])} ${total(status)}`) + 1;
  const tight = (status: Status): number =>
    Math.max(heading(status), hasCards(status) ? NARROWEST[status === 'doing' ? 'doing' : 'other'] : 0);
  const sum = (statuses: readonly Status[], each: (status: Status) => number): number =>
    statuses.reduce((used, status) => used + each(status), 0);

  const scrolls = sum(STATUSES, tight) > width;
  const selected = STATUSES.indexOf(state.selection?.status ?? 'idea');
  const urgent = width >= ROOM_FOR_URGENT ? URGENT.filter(hasCards) : [];
  const [from, to] = mustShow(selected, urgent, (statuses) => sum(statuses, tight) <= width);
  const atLeast =
    (roomy: number) =>
    (status: Status): number =>
      hasCards(status) ? Math.min(width, Math.max(roomy, tight(status))) : tight(status);
  let roomy = scrolls ? COMFORTABLE : 0;
  while (roomy > 0 && sum(STATUSES.slice(from, to), atLeast(roomy)) > width) roomy--;
  const least = atLeast(roomy);
  const fits = (start: number, stop: number): boolean => sum(STATUSES.slice(start, stop), least) <= width;
  const isBare = (index: number): boolean => scrolls && !hasCards(STATUSES[index] ?? 'idea');
  let first = Math.min(state.firstColumn, from);
  while (first < from && (isBare(first) || !fits(first, to))) first++;
  let end = to;
  while (end < STATUSES.length && fits(first, end + 1)) end++;
  while (first > 0 && end === STATUSES.length && fits(first - 1, end)) first--;

  const columns = STATUSES.slice(first, end).map((status) => ({ status, width: least(status) }));
  const growing = columns.filter(({ status }) => hasCards(status));
  for (let spare = width - sum(STATUSES.slice(first, end), least); spare > 0; spare--) {
    const candidates = growing.some((column) => column.width < WIDEST) ? growing : columns;
    candidates.reduce((a, b) => (b.width < a.width ? b : a)).width++;
  }
  const [before, after] = [STATUSES.slice(0, first), STATUSES.slice(end)];
  return { columns, before, after, width, height: context.height - (scrolls ? 1 : 0), paneWidth };
}

/** The range of columns that holds the selected one, and as many of the urgent ones as fit beside it. */
function mustShow(selected: number, urgent: Status[], fit: (statuses: Status[]) => boolean): [number, number] {
  let range: [number, number] = [selected, selected + 1];
  for (const index of urgent.map((status) => STATUSES.indexOf(status))) {
    const wider: [number, number] = [Math.min(range[0], index), Math.max(range[1], index + 1)];
    if (fit(STATUSES.slice(...wider))) range = wider;
  }
  return range;
}
