import {
  type BoardQueries,
  type Card,
  type Direction,
  type NearbyGraph,
  type OutlineRow,
  outline,
} from '../../../core/index.ts';
import { listRoom } from '../../components/list-page.tsx';
import { followRow, type SelectedRow, scrollToShow } from '../../keys/list.ts';
import type { ViewContext } from '../../screen.ts';

/** One line of the page. Only a row with a task has a `stop`: its index among those that can be selected. */
export type Entry = { row: OutlineRow; stop?: number; key: string } | { heading: Direction } | 'blank' | 'cut';

export interface GraphState {
  id: number;
  selection: SelectedRow;
  scroll: number;
  /** `entries` are made again only when one of these changes. The graph is absent once its task has been removed. */
  graph?: NearbyGraph | undefined;
  depth?: number;
  entries: readonly Entry[];
  card?: Card | undefined;
}

const MOST_ROWS = 200;

function entriesOf(graph: NearbyGraph, id: number, depth: number): Entry[] {
  let stops = 0;
  const seen = new Map<string, number>();
  const entry = (row: OutlineRow, side: string): Entry => {
    // A task may stand in several places, and the selection must not jump between them.
    const name = `${side} ${row.node?.id}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return { row, key: `${name} ${seen.get(name)}`, ...(row.node && { stop: stops++ }) };
  };
  return (['prerequisites', 'dependents'] as const).flatMap((direction, side): Entry[] => {
    const [root, ...rows] = outline(graph, [id], direction, { rows: MOST_ROWS, depth });
    const centre = root && side === 0 ? [entry(root, 'centre')] : [];
    if (!rows.length) return centre;
    const cut = graph.cut.includes(direction) ? (['cut'] as const) : [];
    return [...centre, 'blank', { heading: direction }, ...rows.map((row) => entry(row, direction)), ...cut];
  });
}

export const isRow = (entry: Entry): entry is Extract<Entry, { row: OutlineRow }> =>
  typeof entry === 'object' && 'row' in entry;

export function loadGraph(state: GraphState, queries: BoardQueries, context: ViewContext): GraphState {
  const graph = queries.graph(state.id);
  const depth = Math.max(3, Math.min(24, Math.floor((context.width - 26) / 2)));
  const same = graph === state.graph && depth === state.depth;
  const entries = same ? state.entries : graph ? entriesOf(graph, state.id, depth) : [];
  const stops = entries.filter(isRow).filter(({ stop }) => stop !== undefined);
  const selection = followRow(state.selection, stops, ({ key }) => key);
  const selected = stops[selection.index];
  // The lines after the last task cannot be selected, so selecting that task scrolls to the very end.
  const y = selected ? entries.indexOf(selected) : 0;
  const wanted = selection.index === stops.length - 1 ? entries.length : state.scroll;
  const scroll = scrollToShow(y, wanted, entries.length, listRoom(context).height);
  const card = selected?.row.node && queries.anyCard(selected.row.node.id);
  return { ...state, graph, depth, entries, selection, scroll, card };
}
