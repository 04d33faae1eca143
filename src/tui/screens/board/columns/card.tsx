import { isDeepStrictEqual } from 'node:util';
import { memo, type ReactElement } from 'react';
import { FactLine } from '../../../cards/fact-line.tsx';
import { CardTitle } from '../../../cards/title.tsx';
import { ListRow } from '../../../components/list-row.tsx';
import { Text } from '../../../components/text.tsx';
import { DropMark } from '../drop-mark.tsx';
import type { Highlight } from '../highlight.ts';
import type { CardFace } from './card-face.ts';

/** A task in a column. Its props are compared by value, because every read of the board makes new objects. */
export const Card = memo(function Card(props: CardFace & Highlight): ReactElement {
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
