import { isDeepStrictEqual } from 'node:util';
import { Box } from 'ink';
import { memo, type ReactElement } from 'react';
import { FactLine } from '../../../cards/fact-line.tsx';
import { CardTitle } from '../../../cards/title.tsx';
import { Clickable } from '../../../components/clickable.tsx';
import { ListRow } from '../../../components/list-row.tsx';
import { Rule } from '../../../components/rule.tsx';
import { Text } from '../../../components/text.tsx';
import { useLook } from '../../../hooks/use-look.ts';
import { useView } from '../../../hooks/use-view.ts';
import { selectedBorderOf } from '../../../symbols.ts';
import { cells } from '../../../text/cells.ts';
import { colourOf, fillOf } from '../../../theme.ts';
import { DropMark } from '../drop-mark.tsx';
import { type Highlight, highlightOf, isActive, isDropTarget } from '../highlight.ts';
import { countLabel } from '../lane.ts';
import type { BoardState, Lane } from '../state.ts';
import { StatusName } from '../status-name.tsx';
import { LANE } from '../wording.ts';
import type { CardFace } from './card-face.ts';
import { CARD_GAP, textWidth } from './plan.ts';

interface ColumnProps {
  lane: Lane;
  state: BoardState;
  width: number;
  height: number;
}

/** One status: its heading, the cards that fit, and how many more there are. */
export function Column({ lane, state, width, height }: ColumnProps): ReactElement {
  const view = useView();
  const { theme, translate } = useLook();
  const { status, total, cards, above, below } = lane;
  const active = isActive(status, state, view);
  const folded = total > 0 && state.folded.includes(status);
  const hasMore = below > 0 && !folded;
  const receivesDrop = isDropTarget(status, state);
  return (
    <Clickable
      target={{ kind: 'lane', status }}
      width={width}
      // In a frame for a pipe, a column ends with its last card.
      height={view.shared.still && !hasMore ? undefined : height}
      flexDirection="column"
      flexShrink={0}
      backgroundColor={fillOf(theme, receivesDrop ? 'changed' : undefined)}
    >
      <ColumnHeading status={status} total={total} above={above} active={active} width={width} />
      <Box flexDirection="column" flexGrow={1} rowGap={CARD_GAP} overflowY="hidden">
        {cards.map((card) => {
          const face = state.faces.get(card.id);
          return face && <Card key={card.id} {...face} {...highlightOf(card, state, view)} />;
        })}
        {folded && (
          <ListRow target={undefined} emphasis={active ? 'selected' : undefined}>
            <Text tone="muted">{translate(LANE.folded)}</Text>
          </ListRow>
        )}
      </Box>
      {hasMore && <MoreBelow status={status} below={below} width={width} />}
      {receivesDrop && <DropMark arrow="right" />}
    </Clickable>
  );
}

interface ColumnHeadingProps extends Pick<Lane, 'status' | 'total' | 'above'> {
  active: boolean;
  width: number;
}

const ColumnHeading = memo(function ColumnHeading(props: ColumnHeadingProps): ReactElement {
  const { symbols, theme } = useLook();
  const { status, total, above, active, width } = props;
  const heavy = { borderStyle: selectedBorderOf(symbols), borderColor: colourOf(theme, status) };
  return (
    <Box flexDirection="column" flexShrink={0} paddingLeft={1}>
      <Text>
        <StatusName status={status} total={total} /> <Text tone="muted">{total}</Text>
      </Text>
      <Box width={textWidth(width)}>
        <Rule flexGrow={1} {...(active && heavy)} />
        {above > 0 && (
          <Clickable target={{ kind: 'more', status, direction: -1 }} paddingLeft={1} flexShrink={0}>
            <Text tone="muted">{`${symbols.up} ${countLabel(above)}`}</Text>
          </Clickable>
        )}
      </Box>
    </Box>
  );
});

const MoreBelow = memo(function MoreBelow(props: Pick<Lane, 'status' | 'below'> & { width: number }): ReactElement {
  const { status, below, width } = props;
  const { symbols, translate } = useLook();
  const words = `${symbols.down} ${translate(LANE.more(countLabel(below)))}`;
  return (
    <Clickable target={{ kind: 'more', status, direction: 1 }} paddingLeft={1} flexShrink={0}>
      <Text tone="muted">{cells(words) < width ? words : `${symbols.down} ${countLabel(below)}`}</Text>
    </Clickable>
  );
});

/** A task in a column. Its props are compared by value, because every read of the board makes new objects. */
const Card = memo(function Card(props: CardFace & Highlight): ReactElement {
  const { id, status, title, lines, height, selected, emphasis, drop } = props;
  return (
    <ListRow target={{ kind: 'card', id, status }} emphasis={emphasis} height={height} flexDirection="column">
      <Text>
        <Text tone="muted">#{id}</Text> <CardTitle {...title} bold={selected} />
      </Text>
      {lines.map((line, index) => (
        <FactLine key={index} {...line} />
      ))}
      {drop && <DropMark arrow={drop} />}
    </ListRow>
  );
}, isDeepStrictEqual);
