import { Box } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import { truncate } from '../../core/index.ts';
import type { Size } from '../geometry.ts';
import { useLook } from '../hooks/use-look.ts';
import { useRoom } from '../hooks/use-room.ts';
import { borderOf } from '../symbols.ts';
import { colourOf, TERMINAL_BACKGROUND } from '../theme.ts';
import { Room } from './room.tsx';
import { Text } from './text.tsx';

/** What the border and the padding take. */
const EDGES: Size = { width: 4, height: 2 };

/** The room inside a dialog. On a narrow terminal it takes the whole width, leaving no slivers beside it. */
export function dialogRoom({ width, height }: Size, widest = 60): Size {
  const room = width - EDGES.width;
  return { width: room < widest + 8 ? room : widest, height: height - EDGES.height };
}

interface DialogProps {
  title: string;
  widest?: number;
  children: ReactNode;
}

/** A titled border around a column, which is as tall as its children up to the room there is. */
export function Dialog({ title, widest, children }: DialogProps): ReactElement {
  const { symbols, theme } = useLook();
  const inside = dialogRoom(useRoom(), widest);
  return (
    <Box width={inside.width + EDGES.width} flexDirection="column" flexShrink={0}>
      <Box
        flexDirection="column"
        maxHeight={inside.height + EDGES.height}
        paddingX={1}
        overflowY="hidden"
        borderStyle={borderOf(symbols)}
        borderColor={colourOf(theme, 'accent')}
        backgroundColor={TERMINAL_BACKGROUND}
      >
        <Room {...inside}>{children}</Room>
      </Box>
      <Box position="absolute" top={0} left={2}>
        <Text bold>{truncate(` ${title} `, inside.width, symbols.ellipsis)}</Text>
      </Box>
    </Box>
  );
}
