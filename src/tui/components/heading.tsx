import { Box } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import type { Phrase } from '../../core/index.ts';
import { useLook } from '../hooks/use-look.ts';
import { Rule } from './rule.tsx';
import { Text } from './text.tsx';

interface HeadingProps {
  title: Phrase;
  note?: ReactNode;
  /** Boxes after the note, such as something to click. */
  children?: ReactNode;
}

/** "Title ──────── note". The note is text, and is cut before the title is. */
export function Heading({ title, note, children }: HeadingProps): ReactElement {
  const { translate } = useLook();
  return (
    <Box paddingX={1} columnGap={1} flexShrink={0}>
      <Box flexShrink={0}>
        <Text bold>{translate(title)}</Text>
      </Box>
      <Rule flexGrow={1} />
      {note ? <Text wrap="truncate">{note}</Text> : null}
      {children}
    </Box>
  );
}
