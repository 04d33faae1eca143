import { type ReactElement, type ReactNode, useMemo } from 'react';
import type { Size } from '../geometry.ts';
import { RoomContext, useRoom } from '../hooks/use-room.ts';

/** Tells its children how much space they have. It draws nothing. */
export function Room({ children, ...size }: Partial<Size> & { children: ReactNode }): ReactElement {
  const outer = useRoom();
  const { width = outer.width, height = outer.height } = size;
  return <RoomContext value={useMemo(() => ({ width, height }), [width, height])}>{children}</RoomContext>;
}
