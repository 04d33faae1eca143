import type { ReactElement } from 'react';
import type { TaskDetail } from '../../../../core/index.ts';
import { Clickable } from '../../../components/clickable.tsx';
import { Room } from '../../../components/room.tsx';
import { useLook } from '../../../hooks/use-look.ts';
import { useView } from '../../../hooks/use-view.ts';
import { selectedBorderOf } from '../../../symbols.ts';
import { colourOf } from '../../../theme.ts';
import { ShortDetail } from '../../task/short-detail.tsx';
import { rowWidth } from './plan.ts';

interface OpenRowProps {
  detail: TaskDetail;
  indent: number;
  selected: boolean;
}

/** What an open row shows under its title. The selection's bar runs on beside it. */
export function OpenRow({ detail, indent, selected }: OpenRowProps): ReactElement {
  const { symbols, theme } = useLook();
  const { id, status } = detail.card;
  return (
    <Clickable
      target={{ kind: 'card', id, status }}
      paddingLeft={selected ? indent : indent + 1}
      borderStyle={selectedBorderOf(symbols)}
      borderColor={colourOf(theme, 'accent')}
      borderLeft={selected}
      borderTop={false}
      borderBottom={false}
      borderRight={false}
    >
      <Room width={rowWidth(useView()) - indent - 2}>
        <ShortDetail detail={detail} />
      </Room>
    </Clickable>
  );
}
