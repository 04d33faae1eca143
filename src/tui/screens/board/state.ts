import type { Card, Place, Status, TaskDetail } from '../../../core/index.ts';
import type { Destination } from '../../actions/verbs.ts';
import type { Point } from '../../geometry.ts';
import type { ScreenContext } from '../../screen.ts';
import type { CardFace } from './columns/card-face.ts';

/** Somewhere the selection can rest: a task, or, without `id`, a status's own row ("folded", "12 more"). */
export interface Stop {
  status: Status;
  id?: number | undefined;
}

/** The part of one status that shows: a group in one layout, a column in the other. */
export interface Lane {
  status: Status;
  total: number;
  cards: readonly Card[];
  /** How many are out of sight on each side; Infinity when there are too many to count cheaply. */
  above: number;
  below: number;
}

/** Where a dragged card would land. */
export type Drop = Destination & { status: Status };

/** From a press on a card until the button is let go. */
export interface Drag {
  card: Card;
  from: Point;
  wasSelected: boolean;
  moved?: boolean;
  drop?: Drop | undefined;
}

export interface BoardState {
  // What the person chose.
  selection?: Stop | undefined;
  folded: readonly Status[];
  /** In groups: the rows that are open, and the one long group that is shown in full. */
  openRows: readonly number[];
  expanded?: Status | undefined;
  /** In columns: whether the detail pane is open. Until the person says, the width decides. */
  pane?: boolean;
  paneScroll: number;
  drag?: Drag | undefined;

  // Where the view has scrolled to.
  /** Each lane's first card, unless it is at its start. */
  tops: Partial<Record<Status, Place>>;
  /** The first line in groups, and the first column in columns. */
  scroll: number;
  firstColumn: number;

  // What was last read.
  lanes: readonly Lane[];
  /** In columns: what each card says, by its task's id. */
  faces: ReadonlyMap<number, CardFace>;
  /** In groups: whether there is a blank line between one group and the next. */
  spaced?: boolean;
  card?: Card | undefined;
  details: ReadonlyMap<number, TaskDetail>;
}

export type BoardContext = ScreenContext<BoardState>;

export const NEW_BOARD: BoardState = {
  folded: ['archive'],
  openRows: [],
  paneScroll: 0,
  tops: {},
  // On a page too short for everything, start with the live claims at the top.
  scroll: Number.MAX_SAFE_INTEGER,
  firstColumn: 0,
  lanes: [],
  faces: new Map(),
  details: new Map(),
};

export function laneOf({ lanes }: BoardState, status: Status | undefined): Lane | undefined {
  return lanes.find((lane) => lane.status === status);
}

export function isEmpty({ lanes }: BoardState): boolean {
  return lanes.every((lane) => lane.total === 0);
}

export function toggled<T>(list: readonly T[], item: T): T[] {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}
