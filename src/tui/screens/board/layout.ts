/** Which layout the board is in, and what "open" means in it. */

import { isWide } from '../../room.ts';
import type { ViewContext } from '../../screen.ts';
import type { BoardState } from './state.ts';

export function inColumns(context: ViewContext): boolean {
  const { layout } = context.shared.settings;
  return layout === 'auto' ? isWide(context) : layout === 'columns';
}

/** On a narrower terminal there is no detail pane, and a task opens on its own screen instead. */
export const hasRoomForPane = ({ width }: ViewContext): boolean => width >= 72;

/** From this width the pane leaves room for the columns that matter, so it starts open. */
const PANE_OPEN_FROM = 180;

/** `pane` outlives a resize that leaves no room for it, so that widening brings it back. */
export function paneShows({ pane }: BoardState, context: ViewContext): boolean {
  return (
    (pane ?? (context.width >= PANE_OPEN_FROM && !context.shared.still)) &&
    inColumns(context) &&
    hasRoomForPane(context)
  );
}

export function isOpen(id: number, state: BoardState, context: ViewContext): boolean {
  return inColumns(context) ? paneShows(state, context) : state.openRows.includes(id);
}
