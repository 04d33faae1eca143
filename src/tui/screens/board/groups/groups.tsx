import { Box, type DOMElement, measureElement } from 'ink';
import { type ReactElement, useLayoutEffect, useRef, useState } from 'react';
import { ScrollBar } from '../../../components/scroll-area.tsx';
import { useView } from '../../../hooks/use-view.ts';
import { isCompact } from '../../../room.ts';
import type { ScreenProps } from '../../../screen.ts';
import type { BoardState } from '../state.ts';
import { StatusGroup } from './status-group.tsx';

/** The narrow layout: one status under another, on a page that scrolls to the selection when it is too long. */
export function Groups({ state, set }: ScreenProps<BoardState>): ReactElement {
  const view = useView();
  const { width, height, shared } = view;
  const page = useRef<DOMElement>(null);
  const content = useRef<DOMElement>(null);
  const selected = useRef<DOMElement>(null);
  const [scroll, setScroll] = useState(0);
  const [overflow, setOverflow] = useState(0);
  // Only the layout knows how tall an open row is.
  useLayoutEffect(() => {
    if (!content.current || shared.still) return;
    const all = measureElement(content.current);
    const row = selected.current && measureElement(selected.current);
    const wanted = row ? scrollToShow(row.y - all.y, row.height, state.scroll, height) : state.scroll;
    const hidden = Math.max(0, all.height - height);
    const next = Math.max(0, Math.min(wanted, hidden));
    set({ scroll: next });
    setScroll(next);
    setOverflow(hidden);
  });
  return (
    <Box ref={page} maxHeight={height} flexDirection="column" flexShrink={0}>
      <Box flexDirection="column" overflowY="hidden" contentOffsetY={scroll}>
        <Box ref={content} width={width - 1} flexDirection="column" flexShrink={0} rowGap={state.spaced ? 1 : 0}>
          {state.lanes
            .filter((lane) => lane.total > 0 || !isCompact(view))
            .map((lane) => (
              <StatusGroup key={lane.status} lane={lane} state={state} page={page} selectedRef={selected} />
            ))}
        </Box>
      </Box>
      <ScrollBar first={scroll} total={height + overflow} height={height} />
    </Box>
  );
}

/** Keeps a line of context on each side where it can, and the top of a row that is taller than the page. */
function scrollToShow(top: number, rowHeight: number, scroll: number, pageHeight: number): number {
  const lineAbove = rowHeight < pageHeight ? 1 : 0;
  return Math.min(top - lineAbove, Math.max(scroll, top + rowHeight + 1 - pageHeight));
}
