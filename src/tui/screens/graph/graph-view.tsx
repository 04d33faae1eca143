import { Box } from 'ink';
import type { ReactElement } from 'react';
import { type OutlineRow, STATUS_NAMES } from '../../../core/index.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { ListPage, listRoom } from '../../components/list-page.tsx';
import { ListRow } from '../../components/list-row.tsx';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { useRoom } from '../../hooks/use-room.ts';
import type { ScreenProps } from '../../screen.ts';
import type { Symbols } from '../../symbols.ts';
import { safeLine } from '../../text/safe-text.ts';
import { DETAIL } from '../task/wording.ts';
import { GRAPH } from '../wording.ts';
import { type Entry, type GraphState, isRow } from './state.ts';

const HEADINGS = { prerequisites: DETAIL.needs, dependents: DETAIL.holdsUp };

export function GraphView({ state: { id, graph, entries, selection, scroll } }: ScreenProps<GraphState>): ReactElement {
  const { translate, symbols } = useLook();
  const { height } = listRoom(useRoom());
  if (!graph) return <EmptyState empty={DETAIL.gone(id)} />;
  const tasks = graph.critical_path.length;
  const legend = tasks > 1 && (
    <Text tone="muted">
      <Text tone="warning">{symbols.critical}</Text> {translate(GRAPH.critical(tasks, graph.cut.length > 0))}
    </Text>
  );
  return (
    <ListPage title={GRAPH.title} note={legend} scroll={scroll} total={entries.length}>
      {entries.slice(scroll, scroll + height).map((entry, y) => (
        <GraphEntry key={scroll + y} entry={entry} selectedStop={selection.index} />
      ))}
      {graph.edges.length === 0 && <EmptyState {...GRAPH} />}
    </ListPage>
  );
}

function GraphEntry({ entry, selectedStop }: { entry: Entry; selectedStop: number }): ReactElement {
  const { translate } = useLook();
  if (isRow(entry)) return <TreeRow row={entry.row} stop={entry.stop} selected={entry.stop === selectedStop} />;
  return (
    <Box height={1} flexShrink={0} paddingLeft={3} paddingRight={1}>
      {entry === 'cut' && (
        <Text tone="muted" wrap="truncate">
          {translate(GRAPH.cut)}
        </Text>
      )}
      {typeof entry === 'object' && <Text bold>{translate(HEADINGS[entry.heading])}</Text>}
    </Box>
  );
}

/** "│ ├ ". */
function guidesOf(branches: OutlineRow['branches'], { upright, branch, lastBranch }: Symbols): string {
  const guide = (more: boolean, level: number): string =>
    level < branches.length - 1 ? (more ? upright : ' ') : more ? branch : lastBranch;
  return branches.map((more, level) => guide(more, level).padEnd(branch.length + 1)).join('');
}

function TreeRow({
  row,
  stop,
  selected,
}: {
  row: OutlineRow;
  stop: number | undefined;
  selected: boolean;
}): ReactElement {
  const { translate, symbols } = useLook();
  const { node, skipped, branches, critical, repeated } = row;
  const target = stop === undefined ? undefined : ({ kind: 'row', index: stop } as const);
  return (
    <ListRow
      target={target}
      emphasis={selected ? 'selected' : undefined}
      marginRight={1}
      paddingRight={1}
      columnGap={1}
    >
      <Box flexGrow={1} flexBasis={0}>
        <Text wrap="truncate">
          <Text tone="warning">{critical ? symbols.critical : ' '} </Text>
          <Text tone="border">{guidesOf(branches, symbols)}</Text>
          <Text tone="muted">{node ? `#${node.id} ` : `${symbols.ellipsis} ${translate(GRAPH.skipped(skipped))}`}</Text>
          {node && (
            <Text tone={node.finished ? 'muted' : undefined} bold={critical || !branches.length}>
              {safeLine(node.title)}
            </Text>
          )}
          {node && repeated && <Text tone="muted"> {translate(GRAPH.seeAbove)}</Text>}
        </Text>
      </Box>
      {node && (
        <Text tone={node.status}>
          {node.finished && `${symbols.tick} `}
          {translate(STATUS_NAMES[node.status])}
        </Text>
      )}
    </ListRow>
  );
}
