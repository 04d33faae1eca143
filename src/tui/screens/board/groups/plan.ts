/** How the page of groups is divided. */
import { STATUS_NAMES, STATUSES } from '../../../../core/index.ts';
import { isCompact } from '../../../room.ts';
import type { ViewContext } from '../../../screen.ts';
import { cells } from '../../../text/cells.ts';

export const isTall = ({ height }: ViewContext): boolean => height >= 28;

/** A tall page can afford a line between groups, and so may one with few tasks on it. */
export function isSpacious(view: ViewContext): boolean {
  const { height, shared } = view;
  const counts = shared.overview?.counts;
  // A task in `doing` has a second line, for what its agent is doing.
  const rows = STATUSES.reduce((sum, status) => sum + Math.max(1, counts?.[status] ?? 0), counts?.doing ?? 0);
  return !shared.still && (isTall(view) || (!isCompact(view) && rows + STATUSES.length - 1 <= height));
}

/** The width of the status column with its rule, which depends on the language and the largest count. */
export function labelWidth(view: ViewContext): number {
  if (isCompact(view)) return 0;
  const counts = Object.values(view.shared.overview?.counts ?? {});
  const names = STATUSES.map((status) => cells(view.translate(STATUS_NAMES[status])));
  return Math.max(...names) + String(Math.max(0, ...counts)).length + 4;
}

/** The last cell is left for the scroll bar. */
export const rowWidth = (view: ViewContext): number => view.width - labelWidth(view) - 1;
