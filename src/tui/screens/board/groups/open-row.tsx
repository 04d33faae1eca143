import type { ReactElement } from 'react';
import type { TaskDetail } from '../../../../core/index.ts';
import { Clickable } from '../../../components/clickable.tsx';
import { Room } from '../../../components/room.tsx';
import { useEdge } from '../../../hooks/use-edge.ts';
import { useLook } from '../../../hooks/use-look.ts';
import { useView } from '../../../hooks/use-view.ts';
import { selectedBorderOf } from '../../../symbols.ts';
import { ShortDetail } from '../../task/short-detail.tsx';
import { rowWidth } from './plan.ts';

interface OpenRowProps {
  detail: TaskDetail;
  indent: number;
  selected: boolean;
}

/** What an open row shows under its title. The selection's bar runs on beside it. */
export function OpenRow({ detail, indent, selected }: OpenRowProps): ReactElement {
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
