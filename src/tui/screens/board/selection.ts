/** Where the selection is, and where a key takes it. */
import { type BoardQueries, type Card, STATUSES, type Status } from '../../../core/index.ts';
import type { App } from '../../app.ts';
import type { Screen } from '../../screen.ts';
import { justBefore } from './lane.ts';
import { type BoardContext, type BoardState, type Lane, laneOf, type Stop } from './state.ts';

/** A new board starts on what is happening, or else on what needs a person. */
export const BY_URGENCY: readonly Status[] = ['doing', 'blocked', 'review', 'todo', 'idea', 'done', 'archive'];

type Selected = Pick<BoardState, 'selection' | 'card'>;

function selecting(card: Card): Selected {
  return { selection: { status: card.status, id: card.id }, card };
}

/** The pane starts at the top for another task, and keeps its place for the same one. */
function withSelection(state: BoardState, { status, id }: Stop): Pick<BoardState, 'selection' | 'paneScroll'> {
  return { selection: { status, id }, paneScroll: id === state.selection?.id ? state.paneScroll : 0 };
}

export function select({ state, set }: BoardContext, stop: Stop | undefined): void {
  if (stop) set(withSelection(state, stop));
}

export const boardOf = (app: App): Screen<BoardState> => app.state.stack[0] as Screen<BoardState>;

/** Puts the board's selection on a task that the person has just made or brought back. */
export function selectOnBoard(app: App, task: Stop): void {
  const board = boardOf(app);
  board.state = { ...board.state, ...withSelection(board.state, task) };
}

/** Finds the selected task wherever it has gone. If it can no longer show, its neighbour takes over. */
export function follow(state: BoardState, queries: BoardQueries): Selected {
  const { selection, folded } = state;
  const { counts } = queries.overview();
  const card = selection?.id === undefined ? undefined : queries.card(selection.id);
  if (card && !folded.includes(card.status)) return selecting(card);
  if (selection && selection.id === undefined && counts[selection.status]) return { selection, card: undefined };

  const status = selection && counts[selection.status] ? selection.status : BY_URGENCY.find((each) => counts[each]);
  if (!status) return { selection: undefined, card: undefined };
  if (folded.includes(status)) return { selection: { status }, card: undefined };
  const place = state.card?.status === status ? justBefore(state.card.place) : undefined;
  const neighbour = queries.cards(status, place, 1, 1)[0] ?? queries.cards(status, undefined, -1, 1)[0];
  return neighbour ? selecting(neighbour) : { selection: undefined, card: undefined };
}

/** The task up to `count` places away in the same status, or undefined if there is none in that direction. */
export function along({ card }: BoardState, queries: BoardQueries, direction: 1 | -1, count: number): Stop | undefined {
  const next = card && queries.cards(card.status, card.place, direction, count).at(-1);
  return next && selecting(next).selection;
}

/** Every stop of the groups layout, from the top of the page. */
function stopsOf({ lanes, expanded }: BoardState): Stop[] {
  return lanes.flatMap(({ status, cards, below }) => [
    ...cards.map(({ id }) => ({ status, id })),
    ...(below && status !== expanded ? [{ status }] : []),
  ]);
}

/** The stop that is `count` rows down or up the page of groups. Tasks that a group does not show are skipped. */
export function acrossGroups(state: BoardState, direction: 1 | -1, count: number): Stop | undefined {
  const stops = stopsOf(state);
  const index = stops.findIndex(({ status, id }) => status === state.selection?.status && id === state.selection.id);
  return stops[Math.max(0, Math.min(stops.length - 1, index + direction * count))];
}

/** The nearest status on one side that has tasks: at its first card, or level with the selection. */
export function sideways(state: BoardState, direction: 1 | -1, level: boolean): Stop | undefined {
  const { selection } = state;
  if (!selection) return undefined;
  const here = STATUSES.indexOf(selection.status);
  const beyond = (lane: Lane): boolean => lane.total > 0 && (STATUSES.indexOf(lane.status) - here) * direction > 0;
  const lane = direction > 0 ? state.lanes.find(beyond) : state.lanes.findLast(beyond);
  if (!lane) return undefined;
  const index = level ? (laneOf(state, selection.status)?.cards.findIndex(({ id }) => id === selection.id) ?? 0) : 0;
  return { status: lane.status, id: (lane.cards[Math.max(0, index)] ?? lane.cards.at(-1))?.id };
}
