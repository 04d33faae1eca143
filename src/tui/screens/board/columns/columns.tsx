import { Box } from 'ink';
import type { ReactElement } from 'react';
import { useView } from '../../../hooks/use-view.ts';
import type { ScreenProps } from '../../../screen.ts';
import { type BoardState, laneOf } from '../state.ts';
import { Column } from './column.tsx';
import { DetailPane } from './detail-pane.tsx';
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
