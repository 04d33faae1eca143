/** Which events show, and where a key takes the selection among them. */

import type { BoardQueries, Card, Event } from '../../../core/index.ts';
import type { ViewContext } from '../../screen.ts';

export interface ActivityState {
  heartbeats: boolean;
  /** The id of an event. With none, the log follows the newest event and no key acts on a task. */
  selected?: number | undefined;
  card?: Card | undefined;
  events: readonly (Event & { title: string | undefined })[];
  /** Whether there are newer events than those that show. */
  behind: boolean;
}

export const NEW_ACTIVITY: ActivityState = { heartbeats: false, events: [], behind: false };

export function loadActivity(state: ActivityState, queries: BoardQueries, { height }: ViewContext): ActivityState {
  const page = pageOf(state, state.selected, Math.max(1, height - 1), queries);
  const cardOf = (id: number | null | undefined): Card | undefined => (id ? queries.anyCard(id) : undefined);
  const event = state.selected === undefined ? undefined : (page.find(({ id }) => id === state.selected) ?? page[0]);
  return {
    ...state,
    selected: event?.id,
    card: cardOf(event?.task_id),
    events: page.map((each) => ({ ...each, title: cardOf(each.task_id)?.title })),
    behind: page[0]?.id !== queries.events({ direction: -1, heartbeats: state.heartbeats }, 1)[0]?.id,
  };
}

/** The newest events, unless the selected one is not among them: then the page moves as little as it can. */
function pageOf(state: ActivityState, selected: number | undefined, room: number, queries: BoardQueries): Event[] {
  const { heartbeats } = state;
  const downFrom = (id: number | undefined): Event[] =>
    queries.events({ from: id && id + 1, direction: -1, heartbeats }, room);
  const newest = downFrom(undefined);
  if (selected === undefined || selected >= (newest.at(-1)?.id ?? 0)) return newest;
  const page = downFrom(Math.max(selected, state.events[0]?.id ?? 0));
  if (page.length === room && selected >= (page.at(-1)?.id ?? 0)) return page;
  const last = Math.min(selected, page.at(-1)?.id ?? selected);
  return queries.events({ from: last - 1, direction: 1, heartbeats }, room).toReversed();
}

/** A step up from the newest event selects none, so that the log is live again. */
export function stepped(
  { heartbeats, selected }: ActivityState,
  queries: BoardQueries,
  direction: 1 | -1,
  count: number,
): number | undefined {
  if (selected === undefined && direction < 0) return undefined;
  const next = queries.events({ from: selected, direction: direction > 0 ? -1 : 1, heartbeats }, count).at(-1);
  return next?.id ?? (direction > 0 ? selected : undefined);
}
