import type { ScreenKind } from '../../screen.ts';
import { Board } from './board.tsx';
import { loadColumns } from './columns/load.ts';
import { cancelDrag } from './drag.ts';
import { loadGroups } from './groups/load.ts';
import { inColumns } from './layout.ts';
import { BOARD_MARKING } from './marking.ts';
import { onBoardMouse } from './mouse.ts';
import { follow, select } from './selection.ts';
import type { BoardState } from './state.ts';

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
  // Any key puts a dragged card back, and Esc does no more than that.
  onInput(input, context) {
    cancelDrag(context);
    return context.state.drag?.moved === true && input.type === 'key' && input.name === 'escape';
  },
};
