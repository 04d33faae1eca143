import type { ReactElement } from 'react';
import { EmptyState } from '../../components/empty-state.tsx';
import { useView } from '../../hooks/use-view.ts';
import type { ScreenProps } from '../../screen.ts';
import { FILTER } from '../wording.ts';
import { Columns } from './columns/columns.tsx';
import { EmptyBoard } from './empty-board.tsx';
import { Groups } from './groups/groups.tsx';
import { inColumns } from './layout.ts';
import { type BoardState, isEmpty } from './state.ts';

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
