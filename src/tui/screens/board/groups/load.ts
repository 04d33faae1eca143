/** Sharing a page between the groups, so that a long one never hides the live claims or what needs a person. */

import { type BoardQueries, type Card, STATUSES, type Status, type TaskDetail } from '../../../../core/index.ts';
import { isCompact } from '../../../room.ts';
import type { ViewContext } from '../../../screen.ts';
import { closedLane, readLane, topsOf } from '../lane.ts';
import { BY_URGENCY } from '../selection.ts';
import type { BoardState, Lane } from '../state.ts';
import { isSpacious, isTall } from './plan.ts';
import { rowFaceOf } from './row-face.ts';

type Quotas = Partial<Record<Status, number>>;

/** This many tasks of each status are shown even if the page then has to scroll. */
const GUARANTEED: Quotas = { doing: 2, blocked: 1, review: 1 };
/** These quotas are then filled in turn while there is room. Any room that is left is shared out evenly. */
const ROUNDS: readonly Quotas[] = [
  { doing: 5, todo: 1 },
  { blocked: 2, review: 2, todo: 3 },
  { doing: 8, idea: 1, done: 1 },
  { doing: 12, blocked: 4, review: 4, todo: 5, archive: 1 },
];
/** The lines that say how much of an expanded group is above and below. */
const MORE_LINES = 2;
/** Set aside for an open row. If it takes more, the page scrolls. */
const USUAL_DETAIL_LINES = 4;

export function loadGroups(state: BoardState, queries: BoardQueries, context: ViewContext): BoardState {
  const { counts } = queries.overview();
  const expanded = state.expanded === state.card?.status ? state.expanded : undefined;
  const { lanes, spaced } = expanded
    ? { lanes: expandedLanes(state, expanded, queries, context), spaced: isSpacious(context) }
    : sharedPage(state, queries, context);
  const details = new Map<number, TaskDetail>();
  for (const { id } of lanes.flatMap((lane) => lane.cards)) {
    const detail = state.openRows.includes(id) && queries.detail(id);
    if (detail) details.set(id, detail);
  }
  const next = { ...state, expanded, lanes, spaced, details, tops: topsOf(lanes) };

  // If the selected "n more" row no longer shows, the group's last task is selected instead.
  const lane = lanes.find(({ status }) => status === state.selection?.status);
  const last = lane && !state.card && lane.cards.length === counts[lane.status] ? lane.cards.at(-1) : undefined;
  return last ? { ...next, card: last, selection: { status: last.status, id: last.id } } : next;
}

/** On a short page, the lines between groups are given up before any task is. */
function sharedPage(
  state: BoardState,
  queries: BoardQueries,
  context: ViewContext,
): { lanes: Lane[]; spaced: boolean } {
  if (isSpacious(context)) {
    const lanes = sharedLanes(state, queries, context, true);
    const hidesNone = lanes.every(({ status, below }) => !below || state.folded.includes(status));
    if (hidesNone || isTall(context)) return { lanes, spaced: true };
  }
  return { lanes: sharedLanes(state, queries, context, false), spaced: false };
}

function sharedLanes(state: BoardState, queries: BoardQueries, context: ViewContext, spaced: boolean): Lane[] {
  const { counts } = queries.overview();
  const compact = isCompact(context);
  const unfolded = BY_URGENCY.filter((status) => counts[status] && !state.folded.includes(status));
  const shown = new Map(unfolded.map((status): [Status, Card[]] => [status, []]));
  const ownLines = STATUSES.filter((status) => !compact || counts[status]).length;
  let room = context.height - ownLines - (spaced ? ownLines - 1 : 0);

  const showOneMore = (status: Status, forced: boolean): boolean => {
    const cards = shown.get(status);
    const card = cards && queries.cards(status, undefined, 1, context.height)[cards.length];
    if (!card) return false;
    // The last card replaces the group's "n more" line, so it costs one line less. A compact group's first card costs
    // one more, for the heading.
    const isLast = cards.length + 1 === counts[status];
    const cost = rowFaceOf(card, context).height + (compact && !cards.length ? 1 : 0) - (isLast ? 1 : 0);
    if (cost > Math.max(0, room) && !forced) return false;
    room -= cost;
    cards.push(card);
    return true;
  };
  for (const quotas of [GUARANTEED, ...ROUNDS]) {
    for (const [status, cards] of shown) {
      while (cards.length < (quotas[status] ?? 0) && showOneMore(status, quotas === GUARANTEED));
    }
  }
  while (unfolded.filter((status) => showOneMore(status, false)).length);

  // The selected task always shows. If it did not fit, it replaces the last card of its group.
  const { card } = state;
  const cards = card && shown.get(card.status);
  if (cards && !cards.some(({ id }) => id === card.id)) cards.splice(-1, 1, card);
  return STATUSES.map((status) => {
    const list = shown.get(status) ?? [];
    return { status, total: counts[status], cards: list, above: 0, below: counts[status] - list.length };
  });
}

/** One group has the page, and the others a line each. */
function expandedLanes(state: BoardState, expanded: Status, queries: BoardQueries, context: ViewContext): Lane[] {
  const { counts } = queries.overview();
  const others = STATUSES.filter((status) => !isCompact(context) || counts[status]).length - 1;
  const spacers = isSpacious(context) ? others : 0;
  const whole = context.height - MORE_LINES - (isCompact(context) ? 1 : 0);
  const room = whole - others - spacers >= 8 ? whole - others - spacers : whole;
  const heightOf = (card: Card): number => {
    const open = state.openRows.includes(card.id);
    return rowFaceOf(card, context, { open }).height + (open ? USUAL_DETAIL_LINES : 0);
  };
  return STATUSES.map((status) => {
    if (status !== expanded) return closedLane(status, counts[status]);
    const top = state.tops[status];
    return readLane(queries, {
      status,
      total: counts[status],
      top,
      selected: state.card,
      room,
      minCardHeight: 1,
      heightOf,
    });
  });
}
