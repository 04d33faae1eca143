import type { ReactElement } from 'react';
import { describeEvent, type EventKind, moment, type Phrase } from '../../../core/index.ts';
import { ListRow } from '../../components/list-row.tsx';
import { Text } from '../../components/text.tsx';
import { useView } from '../../hooks/use-view.ts';
import { isCompact } from '../../room.ts';
import { cells, padded } from '../../text/cells.ts';
import { nameOf } from '../../text/names.ts';
import { safeLine } from '../../text/safe-text.ts';
import type { Role } from '../../theme.ts';
import { HIGHLIGHT_MS } from '../../theme.ts';
import type { ActivityState } from './state.ts';

type ShownEvent = ActivityState['events'][number];

const TITLES_FROM = 72;

const EVENT_ROLES: Partial<Record<EventKind, Role>> = {
  'task.done': 'success',
  'task.approve': 'success',
  'task.submit': 'review',
  'task.block': 'warning',
  'task.reclaim': 'warning',
  'task.fail': 'danger',
  'task.reject': 'danger',
  'task.heartbeat': 'muted',
};

const widest = (texts: readonly string[]): number => Math.max(0, ...texts.map(cells));
const idOf = ({ task_id }: ShownEvent): string => (task_id === null ? '' : `#${task_id}`);
const titleOf = ({ title }: ShownEvent): string => safeLine(title ?? '');

/** The row already shows the title, so an "added" event leaves it out. */
function wordsOf(event: ShownEvent, titleShows: boolean): Phrase {
  const repeats = titleShows && event.kind === 'task.add' && event.data.after?.title === event.title;
  return describeEvent(repeats ? { ...event, data: { after: {} } } : event);
}

/** The audit log. Each row is one Text with padded columns, because a Box for every column is slow on a full screen. */
export function EventList({ events, selected }: Pick<ActivityState, 'events' | 'selected'>): ReactElement[] {
  const view = useView();
  const { translate, symbols, width, now } = view;
  const timeWidth = widest(events.map(({ ts }) => moment(ts, now)));
  const actorWidth = Math.min(isCompact(view) ? 8 : 18, widest(events.map(({ actor }) => nameOf(actor, view))));
  const idWidth = widest(events.map(idOf));
  const titleWidth = width < TITLES_FROM ? 0 : Math.min(Math.floor(width * 0.28), widest(events.map(titleOf)));
  return events.map((event, y) => {
    const fresh = Math.abs(now - event.ts) < HIGHLIGHT_MS;
    const emphasis = event.id === selected ? 'selected' : fresh ? 'changed' : undefined;
    return (
      <ListRow key={event.id} target={{ kind: 'row', index: y }} emphasis={emphasis}>
        <Text wrap="truncate">
          <Text tone="muted">{padded(moment(event.ts, now), timeWidth + 1)}</Text>
          <Text tone="agent">{padded(nameOf(event.actor, view), actorWidth, symbols.ellipsis)} </Text>
          <Text tone="muted">
            {padded(idOf(event), idWidth + 1)}
            {titleWidth > 0 && `${padded(titleOf(event), titleWidth, symbols.ellipsis)}  `}
          </Text>
          <Text tone={EVENT_ROLES[event.kind as EventKind]}>{safeLine(translate(wordsOf(event, titleWidth > 0)))}</Text>
        </Text>
      </ListRow>
    );
  });
}
