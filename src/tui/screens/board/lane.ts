/** Reading the part of a status that fits, at a cost that does not depend on how many tasks it has. */
import {
  type BoardQueries,
  type Card,
  COUNT_LIMIT,
  comparePlaces,
  type Place,
  type Status,
} from '../../../core/index.ts';
import type { Lane } from './state.ts';

export interface LaneWindow {
  status: Status;
  total: number;
  top: Place | undefined;
  /** A card of this status that must show. */
  selected: Card | undefined;
  /** How many lines the lane has for its cards. */
  room: number;
  minCardHeight: number;
  heightOf(card: Card): number;
}

export function closedLane(status: Status, total: number): Lane {
  return { status, total, cards: [], above: 0, below: total };
}

/**
 * Reads the cards that show. The lane keeps its scroll position if it can, moves just enough to show the selected card,
 * and leaves no gap at the end.
 */
export function readLane(queries: BoardQueries, window: LaneWindow): Lane {
  const { status, total, top, selected, room, heightOf } = window;
  const most = Math.ceil(room / window.minCardHeight) + 1;
  const fitting = (cards: Card[]): Card[] => {
    let used = 0;
    const over = cards.findIndex((card) => {
      used += heightOf(card);
      return used > room;
    });
    return over < 0 ? cards : cards.slice(0, Math.max(1, over));
  };
  const upTo = (last: Card | undefined): Card[] =>
    fitting([...(last ? [last] : []), ...queries.cards(status, last?.place, -1, most)]).reverse();

  const start = selected && top && comparePlaces(selected.place, top) < 0 ? selected.place : top;
  const onward = queries.cards(status, start && justBefore(start), 1, most);
  let cards = fitting(onward);
  if (selected && !cards.some((card) => card.id === selected.id)) cards = upTo(selected);
  else if (start && cards.length === onward.length) cards = upTo(undefined);

  const above = cards[0] && (start || cards[0] !== onward[0]) ? queries.count(status, cards[0].place, -1) : 0;
  const hidden = total - cards.length;
  if (above < COUNT_LIMIT) return { status, total, cards, above, below: hidden - above };
  const below = queries.count(status, cards.at(-1)?.place, 1);
  if (below < COUNT_LIMIT) return { status, total, cards, above: hidden - below, below };
  return { status, total, cards, above: Number.POSITIVE_INFINITY, below: Number.POSITIVE_INFINITY };
}

/** Places are ordered by key and then id, so nothing lies between this and `place`. */
export function justBefore({ key, id }: Place): Place {
  return { key, id: id - 1 };
}

/** Where each scrolled lane starts. A lane at its start has no entry, so that a new first task shows. */
export function topsOf(lanes: readonly Lane[]): Partial<Record<Status, Place>> {
  return Object.fromEntries(
    lanes.flatMap(({ status, above, cards }) => (above && cards[0] ? [[status, cards[0].place]] : [])),
  );
}

export function countLabel(count: number): string {
  return Number.isFinite(count) ? String(count) : `${COUNT_LIMIT - 1}+`;
}
