import {
  type Direction,
  displayWidth,
  type Graph,
  type GraphNode,
  goalsOf,
  type OutlineRow,
  outline,
  plainLine,
  statusWord,
  truncate,
  waitsIn,
} from '../../../core/index.ts';
import type { Screen } from './screen.ts';
import { statusColour } from './tasks.ts';
import * as say from './wording.ts';

const MOST_ROWS = 150;

/** `above` is the task of this row's parent row in the tree. */
function rowText(
  screen: Screen,
  { node, skipped, branches, critical, repeated }: OutlineRow,
  above?: GraphNode,
): string {
  const { paint, translate, width } = screen;
  const guides = branches
    .map((more, level) => (level < branches.length - 1 ? (more ? '│ ' : '  ') : more ? '├ ' : '└ '))
    .join('');
  if (!node) return `  ${paint.dim(guides + translate(say.moreTasks(skipped)))}`;
  const status = translate(statusWord(node.status));
  const notes = [
    above && node.parent_id === above.id && say.IS_CHILD,
    above?.parent_id === node.id && say.IS_PARENT,
    repeated && say.SEE_ABOVE,
  ];
  const note = notes.map((one) => (one ? ` ${translate(one)}` : '')).join('');
  const room = width ? width - displayWidth(`  ${guides}  ${status}${note}`) : Number.POSITIVE_INFINITY;
  const name = truncate(`#${node.id} ${plainLine(node.title)}`, Math.max(room, 8));
  const colour = critical ? paint.bold : node.finished ? paint.dim : paint.reset;
  return `${critical ? paint.yellow('*') : ' '} ${paint.dim(guides)}${colour(name)}  ${statusColour(screen, node.status)(status)}${paint.dim(note)}`;
}

function pathText({ paint, translate }: Screen, path: readonly number[]): string {
  const ids = path.map((id) => `#${id}`);
  const shown = ids.length > 9 ? [...ids.slice(0, 3), '…', ...ids.slice(-2)] : ids;
  return path.length > 1 ? `${paint.yellow('*')} ${translate(say.criticalPath(path.length))} ${shown.join(' → ')}` : '';
}

export function graphTree(screen: Screen, graph: Graph & { focus?: number }): string {
  const { paint, translate, width = 120 } = screen;
  const { focus, nodes } = graph;
  const edges = waitsIn(graph);
  if (edges.length === 0) return translate(focus === undefined ? say.NO_DEPENDENCIES : say.STANDS_ALONE);
  const limits = { rows: MOST_ROWS, depth: Math.max(3, Math.min(24, Math.floor((width - 30) / 2))) };
  const tree = (heading: string, roots: number[], direction: Direction): string => {
    const rows = outline(graph, roots, direction, limits);
    return rows.length > 1
      ? [heading, ...rows.map((row) => rowText(screen, row, rows[row.parent ?? -1]?.node))].join('\n')
      : '';
  };
  const alone = nodes.length - new Set(edges.flatMap((edge) => [edge.task_id, edge.depends_on_id])).size;
  const trees =
    focus === undefined
      ? [tree(paint.dim(translate(say.TREE_LEGEND)), goalsOf(graph), 'prerequisites')]
      : [
          tree(paint.bold(translate(say.WAITS_ON)), [focus], 'prerequisites'),
          tree(paint.bold(translate(say.HOLDS_UP)), [focus], 'dependents'),
        ];
  const notes = [pathText(screen, graph.critical_path), alone > 0 ? paint.dim(translate(say.independent(alone))) : ''];
  return [...trees, notes.filter(Boolean).join('\n')].filter(Boolean).join('\n\n');
}
