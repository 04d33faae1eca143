import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Phrase } from '../../../core/index.ts';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { useView } from '../../hooks/use-view.ts';
import { EMPTY } from './wording.ts';

const HEIGHT_WITH_GAPS = 9;

/** A board with no tasks teaches the first step. */
export function EmptyBoard(): ReactElement {
  const { translate, height, shared } = useView();
  return (
    <Box flexGrow={1} alignItems="center" justifyContent={shared.still ? 'flex-start' : 'center'}>
      <Box flexDirection="column" rowGap={height >= HEIGHT_WITH_GAPS ? 1 : 0} marginLeft={shared.still ? 1 : 0}>
        <Text bold>{translate(EMPTY.title)}</Text>
        <Step words={EMPTY.add} command={EMPTY.addCommand} />
        <Step words={EMPTY.agent} command={EMPTY.agentCommand} />
        {height > 5 && <Text tone="muted">{translate(EMPTY.watch)}</Text>}
      </Box>
    </Box>
  );
}

function Step({ words, command }: { words: Phrase; command: Phrase }): ReactElement {
  const { translate } = useLook();
  return (
    <Box flexDirection="column" flexShrink={0}>
      <Text wrap="truncate">{translate(words)}</Text>
      <Text tone="muted" wrap="truncate">
        {'  $ '}
        <Text tone="accent">{translate(command)}</Text>
      </Text>
    </Box>
  );
}
