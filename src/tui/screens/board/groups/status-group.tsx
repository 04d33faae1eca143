import { Box, type DOMElement } from 'ink';
import type { ReactElement, Ref, RefObject } from 'react';
import type { TaskDetail } from '../../../../core/index.ts';
import { Clickable } from '../../../components/clickable.tsx';
import { ListRow } from '../../../components/list-row.tsx';
import { Room } from '../../../components/room.tsx';
import { Text } from '../../../components/text.tsx';
import { useEdge } from '../../../hooks/use-edge.ts';
import { useLook } from '../../../hooks/use-look.ts';
import { useView } from '../../../hooks/use-view.ts';
import type { MouseTarget } from '../../../mouse/target.ts';
import { isCompact } from '../../../room.ts';
import { selectedBorderOf } from '../../../symbols.ts';
import { fillOf } from '../../../theme.ts';
import { ShortDetail } from '../../task/short-detail.tsx';
import { DropMark } from '../drop-mark.tsx';
import { highlightOf, isActive, isDropTarget } from '../highlight.ts';
import { countLabel } from '../lane.ts';
import type { BoardState, Lane } from '../state.ts';
import { LANE } from '../wording.ts';
import { GroupHeading, GroupLabel } from './group-name.tsx';
import { labelWidth, rowWidth } from './plan.ts';
import { rowFaceOf } from './row-face.ts';
import { TaskRow } from './task-row.tsx';

interface StatusGroupProps {
  lane: Lane;
  state: BoardState;
  /** The box in which the groups scroll. */
  page: RefObject<DOMElement | null>;
  /** This ref is attached to the selected row, if that row is in this group. */
  selectedRef: Ref<DOMElement>;
}

/** One status: its name on the left, or above on a phone, and a row for each task that shows. */
export function StatusGroup({ lane, state, page, selectedRef }: StatusGroupProps): ReactElement {
  const view = useView();
  const { theme, symbols, translate } = useLook();
  const { status, total, cards, above, below } = lane;
  const compact = isCompact(view);
  const folded = state.folded.includes(status);
  const receivesDrop = isDropTarget(status, state);
  const onOwnRow = isActive(status, state, view) && state.selection?.id === undefined;
  const largestId = Math.max(...state.lanes.flatMap((each) => each.cards.map(({ id }) => id)));
  const more = (mark: string, count: number): string => `${mark} ${translate(LANE.more(countLabel(count)))}`;
  const rest = (): string => {
    if (cards.length) return more(state.expanded === status ? symbols.down : symbols.ellipsis, below);
    return folded ? translate(LANE.folded) : `${symbols.ellipsis} ${translate(LANE.hidden(total))}`;
  };
  return (
    <Clickable
      target={{ kind: 'lane', status }}
      flexShrink={0}
      backgroundColor={fillOf(theme, receivesDrop ? 'changed' : undefined)}
    >
      {!compact && <GroupLabel lane={lane} width={labelWidth(view)} page={page} />}
      <Box flexDirection="column" flexGrow={1} flexBasis={0}>
        {compact && (
          <Box ref={onOwnRow && !cards.length ? selectedRef : undefined} flexDirection="column">
            <GroupHeading lane={lane} folded={folded} selected={onOwnRow && !cards.length} />
          </Box>
        )}
        {above > 0 && <Note target={{ kind: 'more', status, direction: -1 }} words={more(symbols.up, above)} />}
        {cards.map((card) => {
          const detail = state.details.get(card.id);
          const face = rowFaceOf(card, view, { open: detail !== undefined, largestId });
          const highlight = highlightOf(card, state, view);
          return (
            <Box key={card.id} ref={highlight.selected ? selectedRef : undefined} flexDirection="column">
              <TaskRow {...face} {...highlight} />
              {detail && <OpenRow detail={detail} indent={compact ? 1 : face.idWidth} selected={highlight.selected} />}
            </Box>
          );
        })}
        {below > 0 && (cards.length > 0 || !compact) && (
          <Box ref={onOwnRow ? selectedRef : undefined} flexDirection="column">
            <Note target={{ kind: 'more', status, direction: 1 }} words={rest()} selected={onOwnRow} />
          </Box>
        )}
      </Box>
      {receivesDrop && <DropMark arrow="right" />}
    </Clickable>
  );
}

/** A row that stands for the tasks that do not show. */
function Note({ target, words, selected }: { target: MouseTarget; words: string; selected?: boolean }): ReactElement {
  return (
    <ListRow target={target} emphasis={selected ? 'selected' : undefined}>
      <Text tone="muted">{words}</Text>
    </ListRow>
  );
}

interface OpenRowProps {
  detail: TaskDetail;
  indent: number;
  selected: boolean;
}

/** What an open row shows under its title. The selection's bar runs on beside it. */
function OpenRow({ detail, indent, selected }: OpenRowProps): ReactElement {
  const { symbols } = useLook();
  const edge = useEdge(selected ? 'left' : undefined, 'accent');
  const { id, status } = detail.card;
  return (
    <Clickable
      target={{ kind: 'card', id, status }}
      paddingLeft={selected ? indent : indent + 1}
      {...edge}
      borderStyle={selectedBorderOf(symbols)}
    >
      <Room width={rowWidth(useView()) - indent - 2}>
        <ShortDetail detail={detail} />
      </Room>
    </Clickable>
  );
}
