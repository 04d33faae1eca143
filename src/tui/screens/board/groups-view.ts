/** The narrow layout: the status on the left, or above when compact, and a row for each task. */

import { type Card, STATUSES, type TaskDetail } from '../../../core/index.ts';
import {
  cells,
  clip,
  fit,
  gap,
  join,
  joinWithin,
  type Line,
  slice,
  spread,
  styled,
  text,
  widthOf,
} from '../../draw/line.ts';
import { scrolled } from '../../draw/picture.ts';
import { flow, wrap } from '../../draw/wrap.ts';
import type { ViewContext } from '../../screen.ts';
import { badgesOf, standingSeparator, stateLinesOf, statusName, titleOf } from '../../views/card.ts';
import { shortDetail } from '../../views/detail.ts';
import { emphasisOf, marked } from '../../views/emphasis.ts';
import { isCompact } from '../../views/widths.ts';
import { LANE } from '../../views/wording.ts';
import { countLabel } from './lane.ts';
import type { BoardState, Lane } from './state.ts';

export interface Row {
  line: Line;
  selected: boolean;
  /** The status and count that stand beside the first row of its group. */
  label?: Line;
}

/** A tall page can afford a line between groups, and so can one with few tasks on it. */
export function isSpacious(context: ViewContext): boolean {
  const { height, shared } = context;
  const rows = STATUSES.reduce((sum, status) => sum + Math.max(1, shared.overview?.counts[status] ?? 0), 0);
  return !shared.still && (height >= 28 || (!isCompact(context) && rows + STATUSES.length - 1 <= height));
}

/** The width of the status column with its rule, which depends on the language and the largest count. */
function labelWidth(context: ViewContext): number {
  if (isCompact(context)) return 0;
  const counts = Object.values(context.shared.overview?.counts ?? {});
  const names = STATUSES.map((status) => cells(statusName(status, context).text));
  return Math.max(...names) + String(Math.max(0, ...counts)).length + 4;
}

/** The last cell is left for the scroll bar. */
const rowWidth = (context: ViewContext): number => context.width - labelWidth(context) - 1;

interface RowOptions {
  /** Given when the row is open. */
  detail?: TaskDetail | undefined;
  selected?: boolean;
  /** The largest id on the page, which the titles line up after. */
  largestId?: number;
}

/** A task's row, and under it whatever did not fit or was opened. */
export function cardRows(
  card: Card,
  { detail, selected = false, largestId = 0 }: RowOptions,
  context: ViewContext,
): Line[] {
  const { symbols, shared } = context;
  const { id, status } = card;
  const idWidth = String(Math.max(10, id, isCompact(context) ? 0 : largestId)).length + 2;
  const arrow = text(` ${detail ? symbols.open : symbols.closed} `, {
    role: selected ? 'accent' : 'border',
    target: { kind: 'arrow', id, status },
  });
  const end = shared.still ? [] : [arrow];
  const width = rowWidth(context) - 1 - idWidth - widthOf(end);
  const [first = [], ...rest] = (isCompact(context) ? compactLines : wideLines)(
    card,
    Boolean(detail),
    selected,
    width,
    context,
  );
  const lines = [
    [...fit([text(`#${id}`, 'muted')], idWidth), ...fit(first, width), ...end],
    ...rest.map((line) => [gap(idWidth), ...line]),
  ].map((line, row) => marked(line, emphasisOf(card, selected, context), rowWidth(context), context, row));
  const indent = isCompact(context) ? 1 : idWidth;
  const edge = selected ? text(symbols.selected, 'accent') : gap(1);
  const opened = detail ? shortDetail(detail, rowWidth(context) - indent - 2, context) : [];
  return [...lines, ...opened.map((line) => fit([edge, gap(indent), ...line], rowWidth(context)))].map((line) =>
    styled(line, { target: { kind: 'card', id, status } }),
  );
}

/** An open row shows its whole title. */
function titleLines(title: Line, open: boolean, width: number, { symbols }: ViewContext): Line[] {
  return open ? wrap(title, width, 4, symbols.ellipsis) : [clip(title, width, symbols.ellipsis)];
}

function wideLines(card: Card, open: boolean, selected: boolean, width: number, context: ViewContext): Line[] {
  const { ellipsis } = context.symbols;
  const title = titleOf(card, context, selected);
  const parts = stateLinesOf(card, context);
  const most = Math.max(Math.floor(width * (card.status === 'doing' ? 0.7 : 0.45)), width - widthOf(title) - 2);
  const whole = join(parts, standingSeparator(card, context));
  // A claim gives up its bar before its countdown.
  const barless = whole.filter((span) => span.role !== 'border' && !span.text.startsWith(context.symbols.barFull));
  const standing = clip(card.status === 'doing' && widthOf(whole) > most ? barless : whole, most, ellipsis);
  const room = width - widthOf(standing) - 2;
  const [first = [], ...rest] = titleLines(title, open, room, context);
  const badges = open ? [] : joinWithin(badgesOf(card, context), gap(1), room - widthOf(first) - 2);
  return [spread([...first, gap(2), ...badges], standing, width), ...rest];
}

function compactLines(card: Card, open: boolean, selected: boolean, width: number, context: ViewContext): Line[] {
  const { ellipsis } = context.symbols;
  const title = titleOf(card, context, selected);
  const parts = stateLinesOf(card, context);
  const separator = standingSeparator(card, context);
  const standing = join(parts, separator);
  const waits = card.status === 'todo' && card.waiting_on.length > 0;
  const telling = card.status === 'doing' || card.status === 'review' || card.blocked_reason !== '' || waits;
  if (card.status !== 'doing' && widthOf(title) + 2 + widthOf(standing) <= width)
    return [spread(title, standing, width)];
  const lines = titleLines(title, open, width, context);
  if (!telling && !open) return lines;
  // These lines may run on under the arrow, where there is one.
  const room = width + (context.shared.still ? 0 : 2);
  // An open row has the question in full below.
  const under = open && card.status === 'blocked' ? [] : flow(parts, separator, room, ellipsis);
  const last = under.pop();
  const badges = last && !open ? joinWithin(badgesOf(card, context), gap(1), room - widthOf(last) - 2) : [];
  return [...lines, ...under, ...(last ? [join([last, badges], gap(2))] : [])];
}

function laneRows(lane: Lane, state: BoardState, context: ViewContext): Row[] {
  const { translate, symbols } = context;
  const { status, total, cards, above, below } = lane;
  const { selection } = state;
  const expanded = state.expanded === status;
  const onLane = selection?.status === status && selection.id === undefined && !context.shared.still;
  const note = (words: string, direction: 1 | -1, selected = false): Row => {
    const line = marked([text(words, 'muted')], selected ? 'selected' : undefined, rowWidth(context), context);
    return { line: styled(line, { target: { kind: 'more', status, direction } }), selected };
  };
  const more = (mark: string, count: number): string => `${mark} ${translate(LANE.more(countLabel(count)))}`;
  const hidden = state.folded.includes(status)
    ? translate(LANE.folded)
    : `${symbols.ellipsis} ${translate(LANE.hidden(total))}`;
  const largestId = Math.max(...state.lanes.flatMap((each) => each.cards.map(({ id }) => id)));
  const rows = cards.flatMap((card) => {
    const selected = card.id === selection?.id && !context.shared.still;
    return cardRows(card, { detail: state.details.get(card.id), selected, largestId }, context).map((line) => ({
      line,
      selected,
    }));
  });
  if (above) rows.unshift(note(more(symbols.up, above), -1));
  if (below && cards.length) rows.push(note(more(expanded ? symbols.down : symbols.ellipsis, below), 1, onLane));

  const name = statusName(status, context);
  const count = text(String(total), 'muted');
  if (isCompact(context)) {
    if (!total) return [];
    const end = cards.length ? [] : [text(` ${state.folded.includes(status) ? hidden : symbols.ellipsis} `, 'muted')];
    const rule = text(` ${symbols.rule.repeat(context.width)}`, 'border');
    const selected = onLane && !cards.length;
    const heading = [...clip([name, gap(1), count, rule], rowWidth(context) - 1 - widthOf(end)), ...end];
    return [
      { line: marked(heading, selected ? 'selected' : undefined, rowWidth(context), context), selected },
      ...rows,
    ];
  }
  const label = spread([gap(1), total ? name : text(name.text, 'muted')], [count, gap(1)], labelWidth(context) - 1);
  const edge = text(symbols.upright, total ? status : 'border');
  const body = rows.length ? rows : [total ? note(hidden, 1, onLane) : { line: [], selected: false }];
  return body.map((row, y) => ({ ...row, label, line: [...(y ? [gap(widthOf(label))] : label), edge, ...row.line] }));
}

export function groupRows(state: BoardState, context: ViewContext): Row[] {
  const spacer: Row[] = isSpacious(context) ? [{ line: [], selected: false }] : [];
  return state.lanes
    .map((lane) =>
      laneRows(lane, state, context).map((row) => ({
        ...row,
        ...(row.label && { label: styled(row.label, { target: { kind: 'lane', status: lane.status } }) }),
        line: styled(fit(row.line, context.width - 1), { target: { kind: 'lane', status: lane.status } }),
      })),
    )
    .filter((rows) => rows.length)
    .flatMap((rows, index) => (index ? [...spacer, ...rows] : rows));
}

export function groupsView(state: BoardState, context: ViewContext): Line[] {
  const lines = groupRows(state, context).map(({ line, label }, y) =>
    // A group that has partly scrolled away keeps its name.
    label && y === state.scroll ? [...label, ...slice(line, widthOf(label), context.width)] : line,
  );
  return scrolled(lines, state.scroll, context, context.symbols);
}
