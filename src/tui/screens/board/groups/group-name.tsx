import { Box, type DOMElement, measureElement } from 'ink';
import { type ReactElement, type RefObject, useLayoutEffect, useRef, useState } from 'react';
import { ListRow } from '../../../components/list-row.tsx';
import { Rule } from '../../../components/rule.tsx';
import { Text } from '../../../components/text.tsx';
import { useEdge } from '../../../hooks/use-edge.ts';
import { useLook } from '../../../hooks/use-look.ts';
import { positionOf } from '../../../mouse/hit-test.ts';
import type { Lane } from '../state.ts';
import { StatusName } from '../status-name.tsx';
import { LANE } from '../wording.ts';

/** The status and its count beside a group's rows. They stay in sight while the group's first rows scroll away. */
export function GroupLabel({
  lane,
  width,
  page,
}: {
  lane: Lane;
  width: number;
  page: RefObject<DOMElement | null>;
}): ReactElement {
  const { status, total } = lane;
  const box = useRef<DOMElement>(null);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    if (!box.current || !page.current) return;
    const hidden = positionOf(page.current).y - positionOf(box.current).y;
    setTop(hidden > 0 && hidden < measureElement(box.current).height ? hidden : 0);
  });
  const edge = useEdge('right', total ? status : 'border');
  return (
    <Box ref={box} width={width} flexDirection="column" flexShrink={0} {...edge}>
      <Box top={top} paddingX={1} justifyContent="space-between">
        <StatusName status={status} total={total} />
        <Text tone="muted">{total}</Text>
      </Box>
    </Box>
  );
}

/** The status and its count above a group's rows. When none of them shows, it says so and can be selected. */
export function GroupHeading({
  lane,
  folded,
  selected,
}: {
  lane: Lane;
  folded: boolean;
  selected: boolean;
}): ReactElement {
  const { symbols, translate } = useLook();
  const { status, total, cards } = lane;
  return (
    <ListRow target={undefined} emphasis={selected ? 'selected' : undefined} columnGap={1}>
      <StatusName status={status} total={total} />
      <Text tone="muted">{total}</Text>
      <Rule flexGrow={1} />
      {cards.length === 0 && <Text tone="muted">{folded ? translate(LANE.folded) : symbols.ellipsis} </Text>}
    </ListRow>
  );
}
