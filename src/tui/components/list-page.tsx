import { Box } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import type { Phrase } from '../../core/index.ts';
import type { Size } from '../geometry.ts';
import { useRoom } from '../hooks/use-room.ts';
import { Heading } from './heading.tsx';
import { Room } from './room.tsx';
import { ScrollBar } from './scroll-area.tsx';

const WIDEST = 100;

/** The room under the heading. */
export const listRoom = ({ width, height }: Size): Size => ({ width: Math.min(WIDEST, width), height: height - 1 });

interface ListPageProps {
  title: Phrase;
  note?: ReactNode;
  /** The first row that shows, out of `total`. */
  scroll: number;
  total: number;
  /** Only the rows that show. */
  children: ReactNode;
}

/** A heading over rows of one line each, centred on a wide terminal. */
export function ListPage({ title, note, scroll, total, children }: ListPageProps): ReactElement {
  const room = listRoom(useRoom());
  return (
    <Box flexDirection="column" width={room.width} alignSelf="center">
      <Heading title={title} note={note} />
      <Box flexDirection="column" height={room.height}>
        <Room {...room}>{children}</Room>
        <ScrollBar first={scroll} total={total} height={room.height} />
      </Box>
    </Box>
  );
}
