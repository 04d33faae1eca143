import { Box, type BoxProps, type DOMElement, measureElement } from 'ink';
import { type ReactElement, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { useLook } from '../hooks/use-look.ts';
import { useRoom } from '../hooks/use-room.ts';
import { type Viewport, ViewportContext } from '../hooks/use-viewport.ts';
import { Text } from './text.tsx';

interface ScrollAreaProps extends BoxProps {
  /** How many lines are above the top edge. */
  scroll: number;
  /** Called with the nearest valid value when the layout shows that `scroll` is out of range. */
  onClamp(scroll: number): void;
  /** Told, after each layout, whether there is anything to scroll. */
  onMeasure?(overflows: boolean): void;
  children: ReactNode;
}

const clamp = (scroll: number, total: number, height: number): number => Math.max(0, Math.min(scroll, total - height));

/** As tall as its content, or as its `height` or parent allows. The scroll bar covers the last column. */
export function ScrollArea({ scroll, onClamp, onMeasure, children, ...props }: ScrollAreaProps): ReactElement {
  const viewport = useRef<DOMElement>(null);
  const content = useRef<DOMElement>(null);
  const [size, setSize] = useState({ total: 0, height: 0 });
  // Ink's useBoxMetrics would report only after the frame, when the next key may already have been handled.
  useLayoutEffect(() => {
    if (!viewport.current || !content.current) return;
    const { height } = measureElement(viewport.current);
    // Content that fits is counted as the full height, so that a change to it does not cause a second render.
    const total = Math.max(height, measureElement(content.current).height);
    if (total !== size.total || height !== size.height) setSize({ total, height });
    if (clamp(scroll, total, height) !== scroll) onClamp(clamp(scroll, total, height));
    onMeasure?.(total > height);
  });
  const first = clamp(scroll, size.total, size.height);
  const topOf = (box: DOMElement): number =>
    content.current ? measureElement(box).y - measureElement(content.current).y : 0;
  const showing: Viewport = {
    first,
    // The room's height is used because it is known before the layout, and is never less than this area's height.
    height: useRoom().height,
    topOf,
    reveal: (line) => onClamp(Math.min(line, Math.max(first, line + 2 - size.height))),
  };
  return (
    <Box flexDirection="column" {...props}>
      <Box ref={viewport} flexDirection="column" flexGrow={1} overflowY="hidden" contentOffsetY={first}>
        <Box ref={content} flexDirection="column" flexShrink={0}>
          <ViewportContext value={showing}>{children}</ViewportContext>
        </Box>
      </Box>
      <ScrollBar first={first} {...size} />
    </Box>
  );
}

/** A scroll bar at the right edge of its parent. It is hidden when all `total` lines fit in `height`. */
export function ScrollBar({ first, total, height }: Record<'first' | 'total' | 'height', number>): ReactElement | null {
  const { symbols } = useLook();
  if (total <= height || height < 1) return null;
  const length = Math.max(1, Math.round((height * height) / total));
  return (
    <Box position="absolute" right={0} top={Math.round((first / (total - height)) * (height - length))}>
      <Text tone="muted">{Array(length).fill(symbols.thumb).join('\n')}</Text>
    </Box>
  );
}
