import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Phrase } from '../../core/index.ts';
import { useLook } from '../hooks/use-look.ts';
import { useRoom } from '../hooks/use-room.ts';
import { breakLines } from '../text/break-lines.ts';
import { safeLine } from '../text/safe-text.ts';
import { Text } from './text.tsx';

const WIDEST = 48;

/** Says why there is nothing to show, in the middle of the space that its column has left. */
export function EmptyState({ empty, emptyWhy }: { empty: Phrase; emptyWhy?: Phrase | undefined }): ReactElement {
  const { translate } = useLook();
  const width = Math.min(WIDEST, useRoom().width - 4);
  // Ink centres a Text as a block, so each line is a Text of its own.
  const lines = (words: Phrase | undefined): string[] => (words ? breakLines(safeLine(translate(words)), width) : []);
  return (
    <Box flexDirection="column" flexGrow={1} alignItems="center" justifyContent="center">
      {lines(empty).map((line, index) => (
        <Text key={index} bold>
          {line}
        </Text>
      ))}
      {lines(emptyWhy).map((line, index) => (
        <Text key={index} tone="muted">
          {line}
        </Text>
      ))}
    </Box>
  );
}
