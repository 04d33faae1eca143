import { comparePlaces, STATUSES } from '../../../core/index.ts';
import type { Marking } from '../../marks/marks.ts';
import type { BoardState } from './state.ts';

export const BOARD_MARKING: Marking<BoardState> = {
  /** Status by status, as one reads the board, passing over those that are folded. */
  range({ card, folded }, queries, anchor) {
    const other = queries.card(anchor);
    if (!card || !other) return undefined;
    const order =
      STATUSES.indexOf(other.status) - STATUSES.indexOf(card.status) || comparePlaces(other.place, card.place);
    const [first, last] = order < 0 ? [other, card] : [card, other];
    return STATUSES.slice(STATUSES.indexOf(first.status), STATUSES.indexOf(last.status) + 1)
      .filter((status) => !folded.includes(status))
      .flatMap((status) =>
        queries.ids(
          status,
          status === first.status ? first.place : undefined,
          status === last.status ? last.place : undefined,
        ),
      );
  },
  all: (_state, queries) => STATUSES.flatMap((status) => queries.ids(status)),
};
