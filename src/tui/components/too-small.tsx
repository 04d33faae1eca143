import { Box } from 'ink';
import type { ReactElement } from 'react';
import { truncate } from '../../core/index.ts';
import type { Size } from '../geometry.ts';
import { useLook } from '../hooks/use-look.ts';
import { SMALLEST } from '../room.ts';
import { Text } from './text.tsx';
import { TOO_SMALL } from './wording.ts';

export function TooSmall({ width, height }: Size): ReactElement {
  const { translate } = useLook();
  const [title, needs, quit] = [TOO_SMALL.title, TOO_SMALL.needs(SMALLEST.width, SMALLEST.height), TOO_SMALL.quit]
    .slice(0, height)
    .map((words) => truncate(translate(words), width, ''));
  return (
    <Box width={width} height={height} flexDirection="column" alignItems="center" justifyContent="center">
      <Text tone="warning" bold>
        {title}
      </Text>
      <Text>{needs}</Text>
      <Text tone="muted">{quit}</Text>
    </Box>
  );
}
