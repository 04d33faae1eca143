import type { BoxProps } from 'ink';
import { borderOf } from '../symbols.ts';
import { colourOf, type Role } from '../theme.ts';
import { useLook } from './use-look.ts';

/** The props that draw a line along one side of a Box, or along none. */
export function useEdge(side: 'top' | 'left' | 'right' | undefined, tone: Role = 'border'): BoxProps {
  const { symbols, theme } = useLook();
  return {
    borderStyle: borderOf(symbols),
    borderColor: colourOf(theme, tone),
    borderTop: side === 'top',
    borderLeft: side === 'left',
    borderRight: side === 'right',
    borderBottom: false,
  };
}
