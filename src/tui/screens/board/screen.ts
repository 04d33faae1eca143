import type { ScreenKind, ViewContext } from '../../screen.ts';
import { layoutOf } from '../../settings.ts';
import { emptyBoard } from '../../views/empty.ts';
import { loadColumns } from './columns-load.ts';
import { columnsView } from './columns-view.ts';
import { loadGroups } from './groups-load.ts';
import { groupsView } from './groups-view.ts';
import { follow } from './selection.ts';
import { type BoardState, isEmpty } from './state.ts';

export function inColumns({ shared, width }: ViewContext): boolean {
  return layoutOf(shared.settings, width) === 'columns';
}

export const BOARD_SCREEN: ScreenKind<BoardState> = {
  load(state, queries, context) {
    const followed = { ...state, ...follow(state, queries) };
    return (inColumns(context) ? loadColumns : loadGroups)(followed, queries, context);
  },
  view(state, context) {
    if (isEmpty(state)) return { lines: emptyBoard(context) };
    return { lines: (inColumns(context) ? columnsView : groupsView)(state, context) };
  },
  selectedTask: (state) => state.card,
};
