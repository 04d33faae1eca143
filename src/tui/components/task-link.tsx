import type { ReactElement } from 'react';
import { Clickable } from './clickable.tsx';
import { Text, type TextProps } from './text.tsx';

/** "#12", which a click opens. It is a box, so it stands beside a Text and never inside one. */
export function TaskLink({ id, ...style }: { id: number } & TextProps): ReactElement {
  return (
    <Clickable target={{ kind: 'link', id }} flexShrink={0}>
      <Text {...style}>#{id}</Text>
    </Clickable>
  );
}
