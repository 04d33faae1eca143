/** The mouse on the board. Where it can, a click selects something and presses the key that a person would. */

import type { Status } from '../../../core/index.ts';
import type { MouseInput } from '../../input/decode.ts';
import { isClick, WHEEL_LINES, wheelDirection } from '../../mouse/gestures.ts';
import type { MouseTarget } from '../../mouse/target.ts';
import { dragCard, dropCard } from './drag.ts';
import { inColumns, isOpen, paneShows } from './layout.ts';
import { select } from './selection.ts';
import { type BoardContext, laneOf, type Stop } from './state.ts';

function pressOn(stop: Stop, key: string, context: BoardContext): void {
  select(context, stop);
  context.app.loadOrThrow();
  context.app.press(key);
}

function click(input: MouseInput, target: MouseTarget | undefined, context: BoardContext): void {
  const { state, set, view } = context;
  set({ drag: undefined });
  if (!target || !('status' in target)) return;
  const { status } = target;
  const lane = laneOf(state, status);
  if (!lane?.total) return;
  if (target.kind === 'arrow') pressOn(target, 'enter', context);
  else if (target.kind === 'card') {
    const card = lane.cards.find(({ id }) => id === target.id);
    select(context, target);
    set({ drag: card && { card, from: input, wasSelected: card.id === state.selection?.id } });
  } else if (state.folded.includes(status)) pressOn({ status }, 'enter', context);
  else if (target.kind === 'more' && (inColumns(view) || state.expanded === status)) {
    const down = target.direction > 0;
    pressOn({ status, id: lane.cards.at(down ? -1 : 0)?.id }, down ? 'pagedown' : 'pageup', context);
  } else if (!inColumns(view) && (target.kind === 'more' || !lane.cards.length)) {
    pressOn({ status }, 'enter', context);
  } else if (status !== state.selection?.status) select(context, { status, id: lane.cards[0]?.id });
}

/** A click on the task that was already selected opens it: a column's cards have no arrow. */
function release(context: BoardContext): void {
  const { app, state, view } = context;
  const { drag } = state;
  dropCard(context);
  if (!drag?.wasSelected || drag.moved) return;
  if (!isOpen(drag.card.id, state, view)) app.press('enter');
}

/** Scrolls a column that the selection is not in, and leaves the selection where it is. */
function scrollColumn(status: Status, direction: 1 | -1, { app, state, set }: BoardContext): void {
  const lane = laneOf(state, status);
  const first = lane?.cards[0];
  if (!first || !(direction > 0 ? lane.below : lane.above)) return;
  const [top] = app.read((queries) => queries.cards(status, first.place, direction, 1));
  if (top) set({ tops: { ...state.tops, [status]: top.place } });
}

function wheel(direction: 1 | -1, target: MouseTarget | undefined, context: BoardContext): void {
  const { app, state, set, view } = context;
  const status = target && 'status' in target ? target.status : undefined;
  if (inColumns(view) && status && status !== state.selection?.status) scrollColumn(status, direction, context);
  else if (!status && paneShows(state, view)) {
    set({ paneScroll: state.paneScroll + direction * WHEEL_LINES });
  } else app.press(direction > 0 ? 'down' : 'up');
}

export function onBoardMouse(input: MouseInput, target: MouseTarget | undefined, context: BoardContext): void {
  const direction = wheelDirection(input);
  if (direction) wheel(direction, target, context);
  else if (isClick(input)) click(input, target, context);
  else if (input.action === 'drag') dragCard(context, input, target);
  else if (input.action === 'release') release(context);
}
