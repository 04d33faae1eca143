/** Graph: what one task waits on and holds up, as two trees with the critical path marked. */

import {
  type Card,
  type Direction,
  type NearbyGraph,
  type OutlineRow,
  outline,
  STATUS_NAMES,
} from '../../core/index.ts';
import { clip, gap, type Line, spread, text } from '../draw/line.ts';
import { scrolled } from '../draw/picture.ts';
import { type AnyContext, screenKeys } from '../keys/binding.ts';
import { clickRow, followRow, LIST_KEYS, type SelectedRow, scrollToShow } from '../keys/list.ts';
import { NOT_NOW } from '../keys/wording.ts';
import type { ScreenKind, ViewContext } from '../screen.ts';
import { safeLine } from '../text/safe-text.ts';
import { emptyView } from '../views/empty.ts';
import { headingLine, listRow } from '../views/list.ts';
import { DETAIL } from '../views/wording.ts';
import { GRAPH } from './wording.ts';

/** One line of the page. Only a row with a task has a `stop`: its index among those that can be selected. */
type Entry = { row: OutlineRow; stop?: number; key: string } | { heading: Direction } | 'blank' | 'cut';

interface GraphState {
  id: number;
  selection: SelectedRow;
  scroll: number;
  /** `entries` are made again only when one of these changes. The graph is absent once its task has been removed. */
  graph?: NearbyGraph | undefined;
  depth?: number;
  entries: readonly Entry[];
  card?: Card | undefined;
}

export function openGraph({ app, task }: AnyContext): void {
  if (task) app.push(GRAPH_SCREEN, { id: task.id, selection: { index: 0 }, scroll: 0, entries: [] });
}

const MOST_ROWS = 200;
const WIDEST = 100;
const HEADINGS = { prerequisites: DETAIL.needs, dependents: DETAIL.holdsUp };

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

function rowLine(
  { node, skipped, branches, critical, repeated }: OutlineRow,
  width: number,
  context: ViewContext,
): Line {
  const { translate, symbols } = context;
  const guide = (more: boolean, level: number): string =>
    level < branches.length - 1 ? (more ? symbols.upright : ' ') : more ? symbols.branch : symbols.lastBranch;
  const guides = text(
    branches.map((more, level) => guide(more, level).padEnd(symbols.branch.length + 1)).join(''),
    'border',
  );
  const mark = critical ? text(`${symbols.critical} `, 'warning') : gap(2);
  if (!node) return [mark, guides, text(`${symbols.ellipsis} ${translate(GRAPH.skipped(skipped))}`, 'muted')];
  const title = text(safeLine(node.title), {
    role: node.finished ? 'muted' : undefined,
    bold: critical || !branches.length,
  });
  const note = repeated ? [text(` ${translate(GRAPH.seeAbove)}`, 'muted')] : [];
  const status = text(`${node.finished ? `${symbols.tick} ` : ''}${translate(STATUS_NAMES[node.status])}`, node.status);
  return spread([mark, guides, text(`#${node.id} `, 'muted'), title, ...note], [status], width, symbols.ellipsis);
}

const isRow = (entry: Entry): entry is Extract<Entry, { row: OutlineRow }> =>
  typeof entry === 'object' && 'row' in entry;

const GRAPH_SCREEN: ScreenKind<GraphState> = {
  load(state, queries, context) {
    const graph = queries.graph(state.id);
    const depth = Math.max(3, Math.min(24, Math.floor((context.width - 26) / 2)));
    const same = graph === state.graph && depth === state.depth;
    const entries = same ? state.entries : graph ? entriesOf(graph, state.id, depth) : [];
    const stops = entries.filter(isRow).filter(({ stop }) => stop !== undefined);
    const selection = followRow(state.selection, stops, ({ key }) => key);
    const selected = stops[selection.index];
    // What follows the last task can only be seen by going past it.
    const y = selected ? entries.indexOf(selected) : 0;
    const wanted = selection.index === stops.length - 1 ? entries.length : state.scroll;
    const scroll = scrollToShow(y, wanted, entries.length, context.height - 1);
    const card = selected?.row.node && queries.anyCard(selected.row.node.id);
    return { ...state, graph, depth, entries, selection, scroll, card };
  },
  view({ id, graph, entries, selection, scroll }, context) {
    const { translate, symbols } = context;
    if (!graph) return { lines: emptyView({ empty: DETAIL.gone(id) }, context) };
    const width = Math.min(WIDEST, context.width);
    const lines = entries.map((entry): Line => {
      if (entry === 'blank') return [];
      if (entry === 'cut') return [gap(3), ...clip([text(translate(GRAPH.cut), 'muted')], width - 4, symbols.ellipsis)];
      if (!isRow(entry)) return [gap(3), text(translate(HEADINGS[entry.heading]), { bold: true })];
      const line = rowLine(entry.row, width - 3, context);
      if (entry.stop === undefined) return [gap(1), ...line];
      return listRow(line, entry.stop, entry.stop === selection.index, width - 1, context);
    });
    const tasks = graph.critical_path.length;
    const legend = [
      text(`${symbols.critical} `, 'warning'),
      text(translate(GRAPH.critical(tasks, graph.cut.length > 0)), 'muted'),
    ];
    const alone = graph.edges.length ? [] : emptyView(GRAPH, { ...context, width }, context.height - 2);
    const body = scrolled(lines, scroll, { width, height: context.height - 1 }, symbols);
    const margin = gap(Math.floor((context.width - width) / 2));
    const heading = headingLine(GRAPH.title, tasks > 1 ? legend : [], width, context);
    return { lines: [heading, ...body, ...alone].map((line) => [margin, ...line]) };
  },
  selectedTask: (state) => state.card,
  onClick: clickRow,
};

export const GRAPH_KEYS = screenKeys(GRAPH_SCREEN, GRAPH.title, [
  ...LIST_KEYS,
  {
    keys: ['enter', 'g'],
    help: GRAPH.centre,
    hint: GRAPH.centreHint,
    disabled: ({ state, task }) => (task ? (task.id === state.id ? GRAPH.centred : undefined) : NOT_NOW.noTask),
    run: openGraph,
  },
]);
