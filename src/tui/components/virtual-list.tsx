import { Box, type DOMElement } from 'ink';
import { Fragment, type ReactElement, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { useViewport } from '../hooks/use-viewport.ts';

interface VirtualListProps<Item> {
  items: readonly Item[];
  /** For a list that is cut short instead of scrolled: how many lines show. */
  within?: number | undefined;
  children(item: Item): ReactNode;
}

/**
 * Ink is slow even on clipped text, so items that have scrolled out of sight are left as empty space. Each item
 * must be drawn exactly as tall as its `height`.
 */
export function VirtualList<Item extends { height: number }>({
  items,
  within,
  children,
}: VirtualListProps<Item>): ReactElement {
  const height = items.reduce((sum, item) => sum + item.height, 0);
  const area = useViewport();
  // Finding where the list starts takes a second render, which costs more than drawing a short list whole.
  const viewport = area && within === undefined && height > area.height ? area : undefined;
  const list = useRef<DOMElement>(null);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    if (viewport && list.current) setTop(viewport.topOf(list.current));
  });
  const from = viewport ? viewport.first - top : 0;
  const to = from + (within ?? viewport?.height ?? Infinity);
  const shown: ReactElement[] = [];
  let [y, above] = [0, 0];
  items.forEach((item, index) => {
    if (y + item.height <= from) above += item.height;
    else if (y < to) shown.push(<Fragment key={index}>{children(item)}</Fragment>);
    y += item.height;
  });
  return (
    <Box ref={list} flexDirection="column" flexShrink={0} height={height}>
      <Box height={above} flexShrink={0} />
      {shown}
    </Box>
  );
}
