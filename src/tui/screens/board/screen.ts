import type { ScreenKind } from '../../screen.ts';
import { emptyBoard, emptyView } from '../../views/empty.ts';
import { FILTER } from '../wording.ts';
import { loadColumns } from './columns-load.ts';
import { columnsView } from './columns-view.ts';
import { cancelDrag, withDropShown } from './drag.ts';
import { loadGroups } from './groups-load.ts';
import { groupsView } from './groups-view.ts';
import { inColumns } from './layout.ts';
import { onBoardMouse } from './mouse.ts';
import { follow, select } from './selection.ts';
import { type BoardState, isEmpty } from './state.ts';

export const BOARD_SCREEN: ScreenKind<BoardState> = {
  load(state, queries, context) {
    const followed = { ...state, ...follow(state, queries) };
    return (inColumns(context) ? loadColumns : loadGroups)(followed, queries, context);
  },
  view(state, context) {
    const filtered = context.shared.overview?.filtered;
    if (filtered?.problem) return { lines: emptyView({ ...FILTER, empty: filtered.problem }, context) };
    if (isEmpty(state) && filtered)
      return { lines: emptyView(filtered.searching ? { empty: FILTER.searching } : FILTER, context) };
    if (isEmpty(state)) return { lines: emptyBoard(context) };
    return { lines: withDropShown((inColumns(context) ? columnsView : groupsView)(state, context), state, context) };
  },
  selectedTask: (state) => state.card,
  selectTask: (task, context) => select(context, task),
  onMouse: onBoardMouse,
  // Any key puts a dragged card back, and Esc does no more than that.
  onInput(input, context) {
    cancelDrag(context);
    return context.state.drag?.moved === true && input.type === 'key' && input.name === 'escape';
  },
};
