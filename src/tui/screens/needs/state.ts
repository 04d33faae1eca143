import type { Card, Need, TaskDetail } from '../../../core/index.ts';
import type { Size } from '../../geometry.ts';
import type { SelectedRow } from '../../keys/list.ts';

export interface NeedsState {
  selection: SelectedRow;
  count: number;
  /** The index of the first of `shown`. */
  top: number;
  shown: readonly (Need & { card: Card })[];
  detail?: TaskDetail | undefined;
  scroll: number;
  /** Whether the task is too long for its pane, as last measured. */
  overflows: boolean;
}

export const NEW_NEEDS: NeedsState = {
  selection: { index: 0 },
  count: 0,
  top: 0,
  shown: [],
  scroll: 0,
  overflows: false,
};

const SIDE_BY_SIDE = 100;

/** The list stands beside the task where there is room, and otherwise above it. */
export function planNeeds(count: number, { width, height }: Size): { beside: boolean; list: Size; pane: Size } {
  if (width >= SIDE_BY_SIDE) {
    const list = { width: Math.min(76, Math.round(width * 0.44)), height: height - 1 };
    return { beside: true, list, pane: { width: width - list.width - 2, height } };
  }
  const list = { width, height: Math.min(count, Math.max(1, Math.floor(height / 4))) };
  return { beside: false, list, pane: { width: width - 1, height: height - list.height - 2 } };
}
