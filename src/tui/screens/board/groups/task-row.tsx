import { isDeepStrictEqual } from 'node:util';
import { Box } from 'ink';
import { memo, type ReactElement } from 'react';
import { FactLine } from '../../../cards/fact-line.tsx';
import { CardTitle } from '../../../cards/title.tsx';
import { Clickable } from '../../../components/clickable.tsx';
import { ListRow } from '../../../components/list-row.tsx';
import { Text } from '../../../components/text.tsx';
import { useLook } from '../../../hooks/use-look.ts';
import { DropMark } from '../drop-mark.tsx';
import type { Highlight } from '../highlight.ts';
import { ARROW_WIDTH, PART_GAP, type RowFace } from './row-face.ts';

/** A task in a group. Its props are compared by value, because every read of the board makes new objects. */
export const TaskRow = memo(function TaskRow(props: RowFace & Highlight): ReactElement {
  const { id, status, idWidth, title, badges, standing, separator, lines, arrow, height } = props;
  const { selected, emphasis, drop } = props;
  const { symbols } = useLook();
  return (
    <ListRow target={{ kind: 'card', id, status }} emphasis={emphasis} height={height} flexDirection="column">
      <Box>
        <Text tone="muted">{`#${id}`.padEnd(idWidth)}</Text>
        <Box flexGrow={1} columnGap={PART_GAP}>
          <Text>
            <CardTitle {...title} bold={selected} />
          </Text>
          {badges.length > 0 && <FactLine facts={badges} />}
        </Box>
        {standing.length > 0 && <FactLine facts={standing} separator={separator} />}
        {arrow && (
          <Clickable target={{ kind: 'arrow', id, status }} width={ARROW_WIDTH} height={1} justifyContent="center">
            <Text tone={selected ? 'accent' : 'border'}>{symbols[arrow]}</Text>
          </Clickable>
        )}
      </Box>
      {lines.map((line, index) => (
        <Box key={index} paddingLeft={idWidth} columnGap={PART_GAP}>
          <FactLine facts={line.facts} separator={line.separator ?? separator} />
          {line.badges?.length ? <FactLine facts={line.badges} /> : null}
        </Box>
      ))}
      {drop && <DropMark arrow={drop} />}
    </ListRow>
  );
}, isDeepStrictEqual);
