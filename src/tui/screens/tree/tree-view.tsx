import { Box } from 'ink';
import type { ReactElement } from 'react';
import { OPEN_STATUSES, STATUS_NAMES, STATUSES, type TreeRow } from '../../../core/index.ts';
import { FactLine } from '../../cards/fact-line.tsx';
import type { Fact } from '../../cards/facts.ts';
import { factsCutTo, factsWidth, factsWithin } from '../../cards/fit-facts.ts';
import { deferralOf, dueOf, progressOf } from '../../cards/plan.ts';
import { CardTitle, titleOf } from '../../cards/title.tsx';
import { Clickable } from '../../components/clickable.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { Heading } from '../../components/heading.tsx';
import { ListRow } from '../../components/list-row.tsx';
import { Text } from '../../components/text.tsx';
import { useView } from '../../hooks/use-view.ts';
import { isCompact } from '../../room.ts';
import type { ScreenProps, ViewContext } from '../../screen.ts';
import { cells, cut } from '../../text/cells.ts';
import { nameOf } from '../../text/names.ts';
import type { TreeState } from './state.ts';
import { TREE } from './wording.ts';

export const HEADING_HEIGHT = 1;
const WIDEST = 120;
const LONGEST_NAME = 18;

export function TreeView({ state }: ScreenProps<TreeState>): ReactElement {
  const view = useView();
  const { rows, selectedId, unfolded, above, below } = state;
  const width = Math.min(WIDEST, view.width);
  const more = `${above ? view.symbols.up : ''}${below ? view.symbols.down : ''}`;
  const deepest = Math.max(...rows.map(({ depth }) => depth));
  const room = Math.floor(width / 4);
  // A deep tree first gives up half of each indent, and then the levels furthest above the selection.
  const step = deepest * 2 <= room ? 2 : 1;
  const skipped = Math.max(0, Math.min(deepest, (rows.find(({ id }) => id === selectedId)?.depth ?? 0) + 2) - room);
  return (
    <Box flexDirection="column" flexGrow={1} width={width} alignSelf="center">
      <Heading title={TREE.title} note={more && <Text tone="muted">{`${more} ${view.translate(TREE.more)}`}</Text>} />
      {rows.length === 0 && <EmptyState {...TREE} />}
      {rows.map((row) => (
        <Row
          key={row.id}
          row={row}
          indent={Math.max(0, Math.min(room, (row.depth - skipped) * step))}
          width={width}
          selected={row.id === selectedId}
          unfolded={unfolded.has(row.id)}
          view={view}
        />
      ))}
    </Box>
  );
}

/** The task's assignee, progress and dates, as far as they fit in `width`. */
function factsOf(row: TreeRow, width: number, view: ViewContext): Fact[] {
  const { ellipsis } = view.symbols;
  const held = row.assignee !== null && OPEN_STATUSES.includes(row.status);
  const holder: Fact[] = held
    ? [{ words: cut(nameOf(row.assignee ?? '', view), LONGEST_NAME, ellipsis), tone: 'agent' }]
    : [];
  const progress = progressOf({ ...row, epic: false }, view).map((fact) =>
    isCompact(view) ? { ...fact, bar: undefined } : fact,
  );
  const facts = [...holder, ...progress, ...dueOf(row, view), ...deferralOf(row, view)];
  if (factsWidth(facts, '  ') <= width) return facts;
  const barless = facts.map((fact) => ({ ...fact, bar: undefined }));
  const whole = factsWithin(barless, width, '  ');
  return whole.length ? whole : factsCutTo(holder, width, '  ', ellipsis);
}

interface RowProps {
  row: TreeRow;
  indent: number;
  width: number;
  selected: boolean;
  unfolded: boolean;
  view: ViewContext;
}

function Row({ row, indent, width, selected, unfolded, view }: RowProps): ReactElement {
  const { id, status } = row;
  const { translate, symbols, shared } = view;
  const statusWidth = Math.max(...STATUSES.map((each) => cells(translate(STATUS_NAMES[each]))));
  const facts = factsOf(row, Math.floor((width - indent - statusWidth) * (isCompact(view) ? 0.3 : 0.45)), view);
  return (
    <ListRow target={{ kind: 'card', id, status }} emphasis={selected ? 'selected' : undefined} paddingRight={1}>
      <Clickable
        target={{ kind: row.hasChildren ? 'arrow' : 'card', id, status }}
        marginLeft={indent}
        width={2}
        flexShrink={0}
      >
        <Text tone="muted">{row.hasChildren ? symbols[unfolded ? 'open' : 'closed'] : ''}</Text>
      </Clickable>
      <Box flexGrow={1} flexBasis={0}>
        <Text wrap="truncate">
          <Text tone="muted">#{id} </Text>
          <CardTitle {...titleOf(row, shared.marks)} bold={selected || row.epic} />
        </Text>
      </Box>
      <Box flexShrink={0} paddingLeft={1} paddingRight={2}>
        <FactLine facts={facts} separator="  " />
      </Box>
      <Box flexShrink={0} width={statusWidth}>
        <Text tone={status}>{translate(STATUS_NAMES[status])}</Text>
      </Box>
    </ListRow>
  );
}
