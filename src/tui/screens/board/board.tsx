import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Phrase } from '../../../core/index.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { useView } from '../../hooks/use-view.ts';
import type { ScreenProps } from '../../screen.ts';
import { FILTER } from '../wording.ts';
import { Columns } from './columns/columns.tsx';
import { Groups } from './groups/groups.tsx';
import { inColumns } from './layout.ts';
import { type BoardState, isEmpty } from './state.ts';
import { EMPTY } from './wording.ts';

/** The tasks by status, in one of two layouts, or else why there are none. */
export function Board(props: ScreenProps<BoardState>): ReactElement {
  const { state } = props;
  const view = useView();
  const filtered = view.shared.overview?.filtered;
  if (filtered?.problem) return <EmptyState empty={filtered.problem} emptyWhy={FILTER.emptyWhy} />;
  if (!isEmpty(state)) return inColumns(view) ? <Columns {...props} /> : <Groups {...props} />;
  if (!filtered) return <EmptyBoard />;
  if (filtered.searching) return <EmptyState empty={FILTER.searching} />;
  return <EmptyState empty={FILTER.empty} emptyWhy={FILTER.emptyWhy} />;
}

const HEIGHT_WITH_GAPS = 9;

/** A board with no tasks teaches the first step. */
function EmptyBoard(): ReactElement {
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
