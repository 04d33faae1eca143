import { Box } from 'ink';
import type { ReactElement } from 'react';
import { useLook } from '../hooks/use-look.ts';
import { type Fill, fillOf } from '../theme.ts';
import { Clickable, type ClickableProps } from './clickable.tsx';
import { Text } from './text.tsx';

interface ListRowProps extends ClickableProps {
  emphasis?: Fill | undefined;
  height?: number;
}

/**
 * A row or card that can be selected. Its first cell repeats the highlight for those who see no colour: the selection
 * is a bar down the whole height, and a change is one dot.
 */
export function ListRow({ emphasis, height = 1, children, ...props }: ListRowProps): ReactElement {
  const { symbols, theme } = useLook();
  return (
    <Clickable height={height} flexShrink={0} paddingLeft={1} backgroundColor={fillOf(theme, emphasis)} {...props}>
      {emphasis && (
        <Box position="absolute" left={0} top={0}>
          {emphasis === 'selected' ? (
            <Text tone="accent">{Array(height).fill(symbols.selected).join('\n')}</Text>
          ) : (
            <Text tone="warning">{symbols.changed}</Text>
          )}
        </Box>
      )}
      {children}
    </Clickable>
  );
}
