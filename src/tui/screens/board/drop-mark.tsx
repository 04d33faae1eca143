import { Box } from 'ink';
import type { ReactElement } from 'react';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';

/** An arrow over its parent's first cell: a dragged card would land above it, below it or inside it. */
export function DropMark({ arrow }: { arrow: 'up' | 'down' | 'right' }): ReactElement {
  const { symbols } = useLook();
  return (
    <Box position="absolute" left={0} top={0}>
      <Text tone="warning" bold>
        {symbols[arrow]}
      </Text>
    </Box>
  );
}
