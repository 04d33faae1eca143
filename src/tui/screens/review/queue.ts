/** Going from one task in review to the next. */
import { type Card, type LineComment, unsentComments } from '../../../core/index.ts';
import { currentTask } from '../../actions/perform.ts';
import type { App } from '../../app.ts';
import { cycled } from '../../keys/list.ts';
import type { Screen, ScreenContext } from '../../screen.ts';
import type { ReviewState } from './state.ts';

type Context = ScreenContext<ReviewState>;

/** The part of the state that starts afresh with each task. */
export function startOf(app: App, card: Card): Omit<ReviewState, 'inquiry' | 'queue' | 'decided'> {
  const comments: LineComment[] = app.attempt(() => unsentComments(app.session, card)) ?? [];
  return {
    card,
    comments,
    since: false,
    query: '',
    rows: [],
    matches: [],
    cursor: 0,
    scroll: 0,
    cache: {},
    wanted: undefined,
  };
}

function show({ app, set }: Context, id: number): void {
  const card = currentTask(app, id);
  if (card) set(startOf(app, card));
}

export function skip(context: Context, direction: 1 | -1): void {
  show(context, cycled(context.state.queue, context.state.card.id, direction));
}

/**
 * After a verdict, shows the next task in review, or else the first that is left. With none left, closes the review.
 */
export function moveOn(context: Context, screen: Screen): void {
  const { app, state, set } = context;
  const left = app.read((queries) => queries.inReview());
  const next = state.queue.slice(state.queue.indexOf(state.card.id) + 1).find((id) => left.includes(id)) ?? left[0];
  set({ decided: [...state.decided, state.card.id] });
  if (next === undefined) app.pop(screen);
  else show(context, next);
}

/** After an undo, returns to the task of the last verdict, if that verdict is what was undone. */
export function moveBack(context: Context): void {
  const { decided } = context.state;
  const last = decided.at(-1);
  if (last === undefined || currentTask(context.app, last)?.status !== 'review') return;
  context.set({ decided: decided.slice(0, -1) });
  show(context, last);
}
