import { Box } from 'ink';
import type { ReactElement } from 'react';
import { Clickable } from '../../components/clickable.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { Heading } from '../../components/heading.tsx';
import { Text } from '../../components/text.tsx';
import { useView } from '../../hooks/use-view.ts';
import type { ScreenProps } from '../../screen.ts';
import { ACTIVITY } from '../wording.ts';
import { EventList } from './event-list.tsx';
import { type ActivityState, hasGap } from './state.ts';
import { WorkerList } from './worker-list.tsx';

export function ActivityView({ state }: ScreenProps<ActivityState>): ReactElement {
  const view = useView();
  const { translate, symbols } = view;
  const { workers, workerCount, firstWorker, events, selection, heartbeats, behind } = state;
  if (!workerCount && !events.length) return <EmptyState {...ACTIVITY} />;
  const range = workers.length < workerCount ? `${firstWorker + 1}-${firstWorker + workers.length}/` : '';
  return (
    <>
      <Heading title={ACTIVITY.atWork} note={<Text tone="muted">{range + workerCount}</Text>} />
      <Box flexDirection="column" flexShrink={0} marginBottom={Number(hasGap(view))}>
        <WorkerList workers={workers} selection={selection} />
        {workerCount === 0 && <Text tone="muted" wrap="truncate">{` ${translate(ACTIVITY.nobody)}`}</Text>}
      </Box>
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
      <EventList events={events} selection={selection} firstRow={workers.length} />
    </>
  );
}
