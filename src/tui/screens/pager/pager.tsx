import { Box } from 'ink';
import type { ReactElement } from 'react';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { useRoom } from '../../hooks/use-room.ts';
import type { ScreenProps } from '../../screen.ts';
import { safeLine } from '../../text/safe-text.ts';
import { HEADING_ROWS, isAtEnd, type PagerState } from './state.ts';
import { PAGER } from './wording.ts';

export function Pager({ state }: ScreenProps<PagerState>): ReactElement {
  const { translate } = useLook();
  const { card, rows, scroll } = state;
  const height = useRoom().height - HEADING_ROWS;
  return (
    <Box flexDirection="column" paddingX={1}>
      <Box justifyContent="space-between" columnGap={1}>
        <Text wrap="truncate">
          <Text tone="accent" bold>
            {translate(PAGER.title)}
          </Text>
          <Text tone="muted"> #{card.id} </Text>
          <Text bold>{safeLine(card.title)}</Text>
        </Text>
        <Box flexShrink={0}>
          <Position state={state} height={height} />
        </Box>
      </Box>
      {rows.slice(scroll, scroll + height).map((text, y) => (
        <Text key={scroll + y}>{text || ' '}</Text>
      ))}
      {!rows.length && <Text tone="muted">{translate(PAGER.emptyOutput)}</Text>}
    </Box>
  );
}

/** "live", or how far down the text the screen ends. */
function Position({ state, height }: { state: PagerState; height: number }): ReactElement {
  const { translate, symbols } = useLook();
  const { rows, scroll, running } = state;
  if (running && isAtEnd(state)) return <Text tone="agent">{`${symbols.live} ${translate(PAGER.following)}`}</Text>;
  const share = rows.length > height ? `${Math.floor((100 * (scroll + height)) / rows.length)}%` : '';
  return <Text tone="muted">{running ? `${translate(PAGER.paused)} ${share}` : share}</Text>;
}
