import type { ReactElement } from 'react';
import { type Card, OPEN_STATUSES } from '../../core/index.ts';
import { Text } from '../components/text.tsx';
import { useLook } from '../hooks/use-look.ts';
import type { Marks } from '../marks/marks.ts';
import { safeLine } from '../text/safe-text.ts';

export interface Title {
  words: string;
  /** The priority to show as a symbol. A finished task, or one of normal priority, has none. */
  mark: 'high' | 'low' | undefined;
  finished: boolean;
  /** The person has marked this task, so that one key can change it together with others. */
  marked: boolean;
}

const MARK_WIDTH = 2;

export function titleOf(card: Pick<Card, 'id' | 'title' | 'status' | 'priority'>, marks?: Marks): Title {
  const { id, title, status, priority } = card;
  const marked = marks?.ids.has(id) ?? false;
  const finished = !OPEN_STATUSES.includes(status);
  return {
    words: safeLine(title, 1000),
    mark: finished || priority === 'normal' ? undefined : priority,
    finished,
    marked,
  };
}

export const markWidth = ({ mark, marked }: Title): number => (mark ? MARK_WIDTH : 0) + (marked ? MARK_WIDTH : 0);

/** The title after its marks. It goes inside a Text. */
export function CardTitle({ words, mark, finished, marked, bold = false }: Title & { bold?: boolean }): ReactElement {
  const { symbols } = useLook();
  return (
    <>
      {marked && <Text tone="accent" bold>{`${symbols.marked} `}</Text>}
      {mark && (
        <Text tone={mark === 'high' ? 'danger' : 'muted'} bold={mark === 'high'}>
          {`${symbols[mark]} `}
        </Text>
      )}
      <Text tone={marked ? 'accent' : finished && !bold ? 'muted' : undefined} bold={bold}>
        {words}
      </Text>
    </>
  );
}
