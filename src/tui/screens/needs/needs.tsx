import { Box } from 'ink';
import { memo, type ReactElement } from 'react';
import { type Card, padEnd, span } from '../../../core/index.ts';
import { CardTitle, markWidth, titleOf } from '../../cards/title.tsx';
import { Clickable } from '../../components/clickable.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { Heading } from '../../components/heading.tsx';
import { ListRow } from '../../components/list-row.tsx';
import { Room } from '../../components/room.tsx';
import { Rule } from '../../components/rule.tsx';
import { ScrollArea } from '../../components/scroll-area.tsx';
import { Text } from '../../components/text.tsx';
import { useEdge } from '../../hooks/use-edge.ts';
import { useLook } from '../../hooks/use-look.ts';
import { useRoom } from '../../hooks/use-room.ts';
import { useView } from '../../hooks/use-view.ts';
import type { ScreenProps } from '../../screen.ts';
import { cells, cut } from '../../text/cells.ts';
import { safeLine } from '../../text/safe-text.ts';
import { TaskDetail, WIDEST_DETAIL } from '../task/task-detail.tsx';
import { NEEDS } from '../wording.ts';
import { type NeedsState, planNeeds } from './state.ts';

export function Needs({ state, set, redraw }: ScreenProps<NeedsState>): ReactElement {
  const { beside, list, pane } = planNeeds(state.count, useRoom());
  const edge = useEdge(beside ? 'left' : undefined);
  if (!state.count) return <EmptyState empty={NEEDS.empty} emptyWhy={NEEDS.emptyWhy} />;
  // The footer offers the scroll keys only for a task that needs them.
  const measured = (overflows: boolean): void => {
    if (overflows === state.overflows) return;
    set({ overflows });
    redraw();
  };
  return (
    <Box flexDirection={beside ? 'row' : 'column'}>
      <Room {...list}>
        <NeedList state={state} />
      </Room>
      {!beside && <Rule marginX={1} />}
      <Clickable target={{ kind: 'pane' }} flexShrink={0} paddingLeft={1} {...edge}>
        <Room width={Math.min(WIDEST_DETAIL, pane.width - 2)} height={pane.height}>
          <ScrollArea {...pane} scroll={state.scroll} onClamp={(scroll) => set({ scroll })} onMeasure={measured}>
            {state.detail && <TaskDetail detail={state.detail} outcomeFirst />}
          </ScrollArea>
        </Room>
      </Clickable>
    </Box>
  );
}

const NARROWEST_WITH_PROJECT = 48;
const LONGEST_PROJECT = 14;

function NeedList({ state: { shown, top, selection, count } }: { state: NeedsState }): ReactElement {
  const { translate, now, width, shared } = useView();
  const whyWidth = Math.max(...shown.map(({ why }) => cells(translate(NEEDS.why[why]))));
  const place = NEEDS.place(selection.index + 1, Math.max(count, shared.overview?.needYou ?? 0));
  return (
    <Box flexDirection="column" width={width} flexShrink={0}>
      <Heading title={NEEDS.title} note={<Text tone="muted">{translate(place)}</Text>} />
      {shown.map(({ card, since, why }, y) => (
        <NeedRow
          key={card.id}
          card={card}
          index={top + y}
          selected={top + y === selection.index}
          why={padEnd(translate(NEEDS.why[why]), whyWidth)}
          showProject={card.project_id !== shared.overview?.projectId && width >= NARROWEST_WITH_PROJECT}
          waited={translate(span(Math.max(0, now - since)))}
        />
      ))}
    </Box>
  );
}

interface NeedRowProps {
  card: Card;
  index: number;
  selected: boolean;
  why: string;
  showProject: boolean;
  waited: string;
}

const NeedRow = memo(function NeedRow({ card, index, selected, why, showProject, waited }: NeedRowProps): ReactElement {
  const { ellipsis } = useLook().symbols;
  const title = titleOf(card);
  const id = ` #${card.id} `;
  const project = showProject ? `${safeLine(card.project_name, LONGEST_PROJECT)} ` : '';
  // Cut here, because Ink's own truncation has no ellipsis in ASCII. 3 is the margins and the gap.
  const room = useRoom().width - 3 - markWidth(title) - cells(why + id + project + waited);
  return (
    <ListRow
      target={{ kind: 'row', index }}
      emphasis={selected ? 'selected' : undefined}
      justifyContent="space-between"
      paddingRight={1}
    >
      <Text wrap="truncate">
        <Text tone={card.status === 'blocked' || card.status === 'review' ? card.status : 'warning'}>{why}</Text>
        <Text tone="muted">{id}</Text>
        <CardTitle {...title} words={cut(title.words, Math.max(ellipsis.length, room), ellipsis)} bold={selected} />
      </Text>
      <Box flexShrink={0}>
        <Text tone="muted">
          <Text tone="accent">{project}</Text>
          {waited}
        </Text>
      </Box>
    </ListRow>
  );
});
