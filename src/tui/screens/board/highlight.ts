/** What stands out on the board: the selection, what has just changed, and where a dragged card would land. */
import type { Card, Status } from '../../../core/index.ts';
import type { ViewContext } from '../../screen.ts';
import { type Fill, HIGHLIGHT_MS } from '../../theme.ts';
import type { BoardState } from './state.ts';

export interface Highlight {
  selected: boolean;
  emphasis: Fill | undefined;
  /** The side of this card on which the dragged one would land. */
  drop: 'up' | 'down' | undefined;
}

/** A frame for a pipe has no selection. */
export const isActive = (status: Status, { selection }: BoardState, { shared }: ViewContext): boolean =>
  selection?.status === status && !shared.still;

export function highlightOf(card: Card, state: BoardState, view: ViewContext): Highlight {
  const selected = isActive(card.status, state, view) && card.id === state.selection?.id;
  const { before, after } = state.drag?.drop ?? {};
  const drop = card.id === before ? 'up' : card.id === after ? 'down' : undefined;
  const changed = !view.shared.still && Math.abs(view.now - card.changed_at) < HIGHLIGHT_MS;
  if (selected && !drop) return { selected, drop, emphasis: 'selected' };
  return { selected, drop, emphasis: drop || changed ? 'changed' : undefined };
}

/** Whether the dragged card would land in this status, but beside no card in particular. */
export function isDropTarget(status: Status, { drag }: BoardState): boolean {
  return drag?.drop?.status === status && !drag.drop.before && !drag.drop.after;
}
