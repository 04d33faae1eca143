/** Which holders and events show, and where a key takes the selection among them. */

import type { BoardQueries, Card, Event, LogLine } from '../../../core/index.ts';
import { scrollToShow } from '../../keys/list.ts';
import { isWide } from '../../room.ts';
import type { ViewContext } from '../../screen.ts';

/** A held task or an event. With neither, the log follows the newest event and no key acts on a task. */
export interface Selection {
  held?: number | undefined;
  event?: number | undefined;
}

export interface ActivityState {
  heartbeats: boolean;
  /** Absent until the first load. */
  selection?: Selection;
  card?: Card | undefined;
  workers: readonly { card: Card; lastWord: LogLine | undefined }[];
  workerCount: number;
  firstWorker: number;
  events: readonly (Event & { title: string | undefined })[];
  /** Whether there are newer events than those that show. */
  behind: boolean;
}

export const NEW_ACTIVITY: ActivityState = {
  heartbeats: false,
  workers: [],
  workerCount: 0,
  firstWorker: 0,
  events: [],
  behind: false,
};

/** On a wide screen a holder's last word goes beside the task, rather than under it. */
export const linesPerWorker = (context: ViewContext): number => (isWide(context) ? 1 : 2);
export const hasGap = ({ height }: ViewContext): boolean => height >= 16;

export function loadActivity(state: ActivityState, queries: BoardQueries, context: ViewContext): ActivityState {
  const all = queries.workers();
  const { held, event }: Selection = state.selection ?? { held: all[0]?.taskId };
  const index = all.findIndex(({ taskId }) => taskId === held);
  const most = Math.max(1, Math.floor((context.height * 0.45) / linesPerWorker(context)));
  const firstWorker = scrollToShow(index < 0 ? state.firstWorker + 1 : index, state.firstWorker, all.length, most);
  const workers = all.slice(firstWorker, firstWorker + most).flatMap(({ taskId, lastWord }) => {
    const card = queries.anyCard(taskId);
    return card ? [{ card, lastWord }] : [];
  });

  const room = context.height - 2 - Number(hasGap(context)) - Math.max(1, workers.length * linesPerWorker(context));
  const page = pageOf(state, event, Math.max(1, room), queries);
  const cardOf = (id: number | null | undefined): Card | undefined => (id ? queries.anyCard(id) : undefined);
  const selected = page.find(({ id }) => id === event) ?? (event === undefined ? undefined : page[0]);
  return {
    ...state,
    selection: index < 0 ? { event: selected?.id } : { held },
    card: cardOf(index < 0 ? selected?.task_id : held),
    workers,
    workerCount: all.length,
    firstWorker,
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

/** The holders come first, and the events follow them. */
export function stepped(state: ActivityState, queries: BoardQueries, direction: 1 | -1, count: number): Selection {
  const { heartbeats, selection: { held, event } = {} } = state;
  const ids = queries.workers().map(({ taskId }) => taskId);
  if (held !== undefined) {
    const next = ids[Math.max(0, ids.indexOf(held) + direction * count)];
    if (next !== undefined) return { held: next };
  }
  if (event === undefined && direction < 0) return { held: ids.at(-1) };
  const next = queries.events({ from: event, direction: direction > 0 ? -1 : 1, heartbeats }, count).at(-1);
  if (next) return { event: next.id };
  return direction > 0 ? { held, event } : { held: ids.at(-1) };
}
