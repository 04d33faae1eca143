import { Box } from 'ink';
import type { ReactElement } from 'react';
import { Clickable } from '../../components/clickable.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { Room } from '../../components/room.tsx';
import { Rule } from '../../components/rule.tsx';
import { ScrollArea } from '../../components/scroll-area.tsx';
import { useEdge } from '../../hooks/use-edge.ts';
import { useRoom } from '../../hooks/use-room.ts';
import type { ScreenProps } from '../../screen.ts';
import { TaskDetail, WIDEST_DETAIL } from '../task/task-detail.tsx';
import { NEEDS } from '../wording.ts';
import { NeedList } from './need-list.tsx';
import { type NeedsState, planNeeds } from './state.ts';

export function Needs({ state, set, redraw }: ScreenProps<NeedsState>): ReactElement {
  const { beside, list, pane } = planNeeds(state.count, useRoom());
  const edge = useEdge(beside ? 'left' : undefined);
  if (!state.count) return <EmptyState empty={NEEDS.empty} emptyWhy={NEEDS.emptyWhy} />;
  // The footer offers the scroll keys only for a task that needs them.
  const measured = (overflows: boolean): void => {
    if (overflows === state.overflows) return;
    set({ overflows });
    redraw();
  };
  return (
    <Box flexDirection={beside ? 'row' : 'column'}>
      <Room {...list}>
        <NeedList state={state} />
      </Room>
      {!beside && <Rule marginX={1} />}
      <Clickable target={{ kind: 'pane' }} flexShrink={0} paddingLeft={1} {...edge}>
        <Room width={Math.min(WIDEST_DETAIL, pane.width - 2)} height={pane.height}>
          <ScrollArea {...pane} scroll={state.scroll} onClamp={(scroll) => set({ scroll })} onMeasure={measured}>
            {state.detail && <TaskDetail detail={state.detail} outcomeFirst />}
          </ScrollArea>
        </Room>
      </Clickable>
    </Box>
  );
}
