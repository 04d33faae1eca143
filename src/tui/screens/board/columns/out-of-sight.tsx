import { Box } from 'ink';
import type { ReactElement } from 'react';
import { STATUS_NAMES, type Status } from '../../../../core/index.ts';
import { Clickable } from '../../../components/clickable.tsx';
import { Text } from '../../../components/text.tsx';
import { useLook } from '../../../hooks/use-look.ts';
import { useView } from '../../../hooks/use-view.ts';
import { cells } from '../../../text/cells.ts';
import type { ColumnsPlan } from './plan.ts';

const NAME_GAP = 2;
/** The margin, the arrows and the spaces beside them. */
const ARROWS_WIDTH = 5;

/** Names the columns that have scrolled away on each side, or counts them where their names do not fit. */
export function OutOfSight({ before, after, width }: ColumnsPlan): ReactElement {
  const { translate, symbols, shared } = useView();
  const total = (status: Status): number => shared.overview?.counts[status] ?? 0;
  const names = [...before, ...after].map((status) => `${translate(STATUS_NAMES[status])} ${total(status)}`);
  const named = cells(names.join(' '.repeat(NAME_GAP))) + ARROWS_WIDTH <= width;
  const side = (statuses: Status[]): ReactElement =>
    named ? <Names statuses={statuses} total={total} /> : <Text tone="muted">+{statuses.length}</Text>;
  return (
    <Box paddingLeft={1} flexShrink={0}>
      {before.length > 0 && (
        <Clickable target={{ kind: 'key', key: 'left' }} columnGap={1}>
          <Text tone="accent">{symbols.left}</Text>
          {side(before)}
        </Clickable>
      )}
      <Box flexGrow={1} />
      {after.length > 0 && (
        <Clickable target={{ kind: 'key', key: 'right' }} columnGap={1}>
          {side(after)}
          <Text tone="accent">{symbols.right}</Text>
        </Clickable>
      )}
    </Box>
  );
}

function Names({ statuses, total }: { statuses: Status[]; total(status: Status): number }): ReactElement {
  const { translate } = useLook();
  return (
    <Box columnGap={NAME_GAP}>
      {statuses.map((status) => (
        <Clickable key={status} target={{ kind: 'lane', status }}>
          <Text tone={status}>
            {translate(STATUS_NAMES[status])} <Text tone="muted">{total(status)}</Text>
          </Text>
        </Clickable>
      ))}
    </Box>
  );
}
