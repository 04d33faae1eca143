import { Box, type BoxProps } from 'ink';
import type { ReactElement } from 'react';
import { useLook } from '../hooks/use-look.ts';
import { borderOf } from '../symbols.ts';
import { colourOf } from '../theme.ts';

/** A line across a column. In a row, give it `flexGrow`. */
export function Rule(props: BoxProps): ReactElement {
  const { symbols, theme } = useLook();
  return (
    <Box
      height={1}
      flexShrink={0}
      borderStyle={borderOf(symbols)}
      borderColor={colourOf(theme, 'border')}
      borderBottom={false}
      borderLeft={false}
      borderRight={false}
      {...props}
    />
  );
}
