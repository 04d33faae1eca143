import { Box } from 'ink';
import type { ReactElement } from 'react';
import { Clickable } from '../../../components/clickable.tsx';
import { Room } from '../../../components/room.tsx';
import { ScrollArea } from '../../../components/scroll-area.tsx';
import { Text } from '../../../components/text.tsx';
import { useEdge } from '../../../hooks/use-edge.ts';
import { useLook } from '../../../hooks/use-look.ts';
import { useRoom } from '../../../hooks/use-room.ts';
import { useView } from '../../../hooks/use-view.ts';
import { NOT_NOW } from '../../../keys/wording.ts';
import type { ScreenProps } from '../../../screen.ts';
import { TaskDetail } from '../../task/task-detail.tsx';
import { type BoardState, laneOf } from '../state.ts';
import { Column } from './column.tsx';
import { OutOfSight } from './out-of-sight.tsx';
import { planColumns } from './plan.ts';

/** The wide layout: the statuses side by side, and the selected task in a pane. */
export function Columns(props: ScreenProps<BoardState>): ReactElement {
  const { state } = props;
  const view = useView();
  const plan = planColumns(state, view);
  return (
    <Box flexShrink={0} columnGap={1}>
      <Box width={plan.width} flexDirection="column" flexShrink={0}>
        <Box>
          {plan.columns.map(({ status, width }) => {
            const lane = laneOf(state, status);
            return lane && <Column key={status} lane={lane} state={state} width={width} height={plan.height} />;
          })}
        </Box>
        {plan.height < view.height && <OutOfSight {...plan} />}
      </Box>
      {plan.paneWidth > 0 && <DetailPane {...props} width={plan.paneWidth} />}
    </Box>
  );
}

/** The border, the scroll bar and the space beside each. */
const EDGES = 4;

/** The selected task in full, beside the columns. */
function DetailPane({ state, set, width }: ScreenProps<BoardState> & { width: number }): ReactElement {
  const { translate } = useLook();
  const edge = useEdge('left');
  const { height } = useRoom();
  const detail = state.card && state.details.get(state.card.id);
  return (
    <Clickable target={{ kind: 'pane' }} width={width} flexDirection="column" flexShrink={0} paddingLeft={1} {...edge}>
      <ScrollArea height={height} scroll={state.paneScroll} onClamp={(paneScroll) => set({ paneScroll })}>
        <Room width={width - EDGES}>
          {detail ? <TaskDetail detail={detail} /> : <Text tone="muted">{translate(NOT_NOW.noTask)}</Text>}
        </Room>
      </ScrollArea>
    </Clickable>
  );
}
