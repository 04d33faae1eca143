import type { ReactElement } from 'react';
import { Clickable } from '../../../components/clickable.tsx';
import { Room } from '../../../components/room.tsx';
import { ScrollArea } from '../../../components/scroll-area.tsx';
import { Text } from '../../../components/text.tsx';
import { useEdge } from '../../../hooks/use-edge.ts';
import { useLook } from '../../../hooks/use-look.ts';
import { useRoom } from '../../../hooks/use-room.ts';
import { NOT_NOW } from '../../../keys/wording.ts';
import type { ScreenProps } from '../../../screen.ts';
import { TaskDetail } from '../../task/task-detail.tsx';
import type { BoardState } from '../state.ts';

/** The border, the scroll bar and the space beside each. */
const EDGES = 4;

/** The selected task in full, beside the columns. */
export function DetailPane({ state, set, width }: ScreenProps<BoardState> & { width: number }): ReactElement {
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
