import { Box, Transform } from 'ink';
import type { ReactElement } from 'react';
import { truncate } from '../../core/index.ts';
import { useLook } from '../hooks/use-look.ts';
import { useRoom } from '../hooks/use-room.ts';
import { breakLines } from '../text/break-lines.ts';
import { Text, type TextProps } from './text.tsx';

type ParagraphProps = Omit<TextProps, 'wrap'> & {
  /** The room's width, unless given. */
  width?: number;
} & ({ maxLines?: undefined } | { maxLines: number; children: string });

/** Text that wraps well in Chinese too. Plain text can be cut at `maxLines`, and then ends in an ellipsis. */
export function Paragraph({ width: given, maxLines, children, ...style }: ParagraphProps): ReactElement {
  const room = useRoom();
  const { ellipsis } = useLook().symbols;
  const width = Math.max(2, given ?? room.width);
  const wrap = (text: string): string => {
    const lines = breakLines(text, width);
    if (maxLines === undefined || lines.length <= maxLines) return lines.join('\n');
    const last = truncate(`${lines[maxLines - 1]}${ellipsis}`, width, ellipsis);
    return [...lines.slice(0, maxLines - 1), last].join('\n');
  };
  return (
    <Box width={width} flexShrink={0}>
      <Text {...style}>
        {typeof children === 'string' ? (
          wrap(children)
        ) : (
          // Changing the React `key` makes Ink measure the text again when the width changes.
          <Transform key={width} transform={wrap}>
            {children}
          </Transform>
        )}
      </Text>
    </Box>
  );
}
