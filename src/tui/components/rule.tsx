import { Box, type BoxProps } from 'ink';
import type { ReactElement } from 'react';
import { useEdge } from '../hooks/use-edge.ts';

/** A line across a column. In a row, give it `flexGrow`. */
export function Rule(props: BoxProps): ReactElement {
  const edge = useEdge('top');
  return <Box height={1} flexShrink={0} {...edge} {...props} />;
}
