import type { ReactElement } from 'react';
import { type Card, OPEN_STATUSES } from '../../core/index.ts';
import { Text } from '../components/text.tsx';
import { useLook } from '../hooks/use-look.ts';
import { safeLine } from '../text/safe-text.ts';

export interface Title {
  words: string;
  /** The priority, where it is worth a mark. */
  mark: 'high' | 'low' | undefined;
  finished: boolean;
}

const MARK_WIDTH = 2;

export function titleOf({ title, status, priority }: Pick<Card, 'title' | 'status' | 'priority'>): Title {
  const finished = !OPEN_STATUSES.includes(status);
  return { words: safeLine(title, 1000), mark: finished || priority === 'normal' ? undefined : priority, finished };
}

export const markWidth = ({ mark }: Title): number => (mark ? MARK_WIDTH : 0);

/** The title after its priority mark. It goes inside a Text. */
export function CardTitle({ words, mark, finished, bold = false }: Title & { bold?: boolean }): ReactElement {
  const { symbols } = useLook();
  return (
    <>
      {mark && (
        <Text tone={mark === 'high' ? 'danger' : 'muted'} bold={mark === 'high'}>
          {`${symbols[mark]} `}
        </Text>
      )}
      <Text tone={finished && !bold ? 'muted' : undefined} bold={bold}>
        {words}
      </Text>
    </>
  );
}
