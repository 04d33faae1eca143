/** Dragging a card to another status or place. Nothing is written until the card is dropped. */
import { type Card, comparePlaces, type Phrase, STATUS_NAMES } from '../../../core/index.ts';
import { moveTo } from '../../actions/verbs.ts';
import type { Point } from '../../geometry.ts';
import type { MouseTarget } from '../../mouse/target.ts';
import { type BoardContext, type BoardState, type Drag, type Drop, laneOf } from './state.ts';
import { DRAG } from './wording.ts';

function dropAt(
  target: MouseTarget | undefined,
  { y }: Point,
  { card, from }: Drag,
  state: BoardState,
): Drop | undefined {
  if (!target || !('status' in target)) return undefined;
  const { status } = target;
  const within = status === card.status;
  const over = 'id' in target ? laneOf(state, status)?.cards.find(({ id }) => id === target.id) : undefined;
  // A press can scroll the page under the pointer, so movement within the same line does not start a drag.
  if (within && (y === from.y || over?.id === card.id)) return undefined;
  // A card cannot be placed among done tasks, which are sorted by time, or among the tasks of another project.
  if (!over || status === 'done' || over.project_name !== card.project_name) return within ? undefined : { status };
  return within && comparePlaces(over.place, card.place) > 0 ? { status, after: over.id } : { status, before: over.id };
}

function describe({ id }: Card, drop: Drop | undefined): Phrase {
  if (!drop) return DRAG.nowhere(id);
  const status = STATUS_NAMES[drop.status];
  if (drop.before) return DRAG.before(id, status, drop.before);
  return drop.after ? DRAG.after(id, status, drop.after) : DRAG.to(id, status);
}

export function dragCard({ app, state, set }: BoardContext, at: Point, target: MouseTarget | undefined): void {
  if (!state.drag) return;
  const drop = dropAt(target, at, state.drag, state);
  set({ drag: { ...state.drag, moved: true, drop } });
  app.notify(describe(state.drag.card, drop), 'accent');
}

export function cancelDrag({ app, state, set }: BoardContext): void {
  if (!state.drag) return;
  set({ drag: undefined });
  if (state.drag.moved) app.update({ notice: undefined });
}

/** Drops the card where the last frame showed it, acting on the task as it was when picked up. */
export function dropCard(context: BoardContext): void {
  const { drag } = context.state;
  cancelDrag(context);
  context.app.attempt(() => drag?.drop && moveTo({ app: context.app, task: drag.card }, drag.drop));
}
