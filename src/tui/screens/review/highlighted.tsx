import type { ReactNode } from 'react';
import { Text } from '../../components/text.tsx';
import type { Piece } from '../../text/pieces.ts';
import { matchesIn } from './text.ts';

/** A piece's text, with what the search found in reverse video. */
export function Highlighted({ piece, query }: { piece: Piece; query: string }): ReactNode {
  const { whole, start, end } = piece;
  const parts: ReactNode[] = [];
  let at = start;
  for (const [from, to] of matchesIn(piece, query)) {
    const [first, last] = [Math.max(from, start), Math.min(to, end)];
    parts.push(
      whole.slice(at, first),
      <Text key={from} tone="warning" inverse>
        {whole.slice(first, last)}
      </Text>,
    );
    at = last;
  }
  return [...parts, whole.slice(at, end)];
}
