import { comparePlaces, STATUSES } from '../../../core/index.ts';
import type { Marking } from '../../marks/marks.ts';
import type { ScreenKind } from '../../screen.ts';
import { Board } from './board.tsx';
import { loadColumns } from './columns/load.ts';
import { cancelDrag } from './drag.ts';
import { loadGroups } from './groups/load.ts';
import { inColumns } from './layout.ts';
import { onBoardMouse } from './mouse.ts';
import { follow, select } from './selection.ts';
import type { BoardState } from './state.ts';

const BOARD_MARKING: Marking<BoardState> = {
  /** The range runs through the statuses in the board's order, and skips those that are folded. */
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

export const BOARD_SCREEN: ScreenKind<BoardState> = {
  load(state, queries, context) {
    const followed = { ...state, ...follow(state, queries) };
    return (inColumns(context) ? loadColumns : loadGroups)(followed, queries, context);
  },
  View: Board,
  selectedTask: (state) => state.card,
  selectTask: (task, context) => select(context, task),
  marking: BOARD_MARKING,
  onMouse: onBoardMouse,
  // Any key cancels a drag. Esc then does nothing else, while other keys still do their usual job.
  onInput(input, context) {
    cancelDrag(context);
    return context.state.drag?.moved === true && input.type === 'key' && input.name === 'escape';
  },
};
