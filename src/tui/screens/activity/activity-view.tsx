import type { ReactElement } from 'react';
import { Clickable } from '../../components/clickable.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { Heading } from '../../components/heading.tsx';
import { Text } from '../../components/text.tsx';
import { useView } from '../../hooks/use-view.ts';
import type { ScreenProps } from '../../screen.ts';
import { ACTIVITY } from '../wording.ts';
import { EventList } from './event-list.tsx';
import type { ActivityState } from './state.ts';

export function ActivityView({ state }: ScreenProps<ActivityState>): ReactElement {
  const { translate, symbols } = useView();
  const { events, selected, heartbeats, behind } = state;
  if (!events.length) return <EmptyState {...ACTIVITY} />;
  return (
    <>
      <Heading
        title={ACTIVITY.title}
        note={heartbeats && <Text tone="muted">{translate(ACTIVITY.withHeartbeats)}</Text>}
      >
        {behind && (
          <Clickable target={{ kind: 'key', key: 'home' }} marginLeft={Number(heartbeats)}>
            <Text tone="accent" wrap="truncate">{`${symbols.up} ${translate(ACTIVITY.newer)}`}</Text>
          </Clickable>
        )}
      </Heading>
      <EventList events={events} selected={selected} />
    </>
  );
}
