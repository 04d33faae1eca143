import {
  type Graph,
  type GraphNode,
  goalsOf,
  type Language,
  outline,
  plainLine,
  statusWord,
  waitsIn,
} from '../../../core/index.ts';
import { moreTasks } from './wording.ts';

/** Mermaid refuses to draw more edges than this. */
const MOST_EDGES = 500;

/** Anything that is not a letter, digit or plain punctuation becomes an entity, so a title cannot end its label. */
const label = (text: string): string =>
  `["${text.replace(/[^\p{L}\p{N}\p{M} .,!?'/+·…-]/gu, (character) => `#${character.codePointAt(0)};`)}"]`;

/**
 * Arrows point from a prerequisite to what it holds up, and dotted ones from a child to its parent. A graph too big to
 * draw has its long runs folded.
 */
export function mermaid(graph: Graph, language: Language): string {
  const path = graph.critical_path;
  const after = new Map(path.slice(1).map((id, index) => [path[index], id]));
  const lines = new Set<string>();
  const drawn = new Set<GraphNode>();
  const name = (node: GraphNode): string => {
    drawn.add(node);
    return `t${node.id}`;
  };
  const link = (from: GraphNode | string, to: GraphNode | string): void => {
    const critical = typeof from !== 'string' && typeof to !== 'string' && after.get(from.id) === to.id;
    const [left, right] = [from, to].map((end) => (typeof end === 'string' ? end : name(end)));
    const nested = typeof from !== 'string' && typeof to !== 'string' && from.parent_id === to.id;
    lines.add(`${left} ${nested ? '-.->' : critical ? '==>' : '-->'} ${right}`);
  };

  const edges = waitsIn({ nodes: graph.nodes, edges: graph.edges });
  if (edges.length <= MOST_EDGES) {
    const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
    if (nodes.size <= MOST_EDGES) graph.nodes.forEach(name);
    for (const edge of edges) link(nodes.get(edge.depends_on_id) ?? '', nodes.get(edge.task_id) ?? '');
  } else {
    const rows = outline(graph, goalsOf(graph), 'prerequisites', { rows: MOST_EDGES / 2, depth: 50 });
    const endOf = (index: number): GraphNode | string => rows[index]?.node ?? `more${index}`;
    for (const [index, { node, skipped, parent }] of rows.entries()) {
      if (!node) lines.add(`more${index}${label(moreTasks(skipped)[language])}`);
      if (parent !== undefined) link(endOf(index), endOf(parent));
    }
  }

  const critical = new Set(path.length > 1 ? path : []);
  const declarations = Array.from(drawn, ({ id, title, status, finished }) => {
    const style = finished ? ':::finished' : critical.has(id) ? ':::critical' : '';
    return `t${id}${label(`#${id} ${plainLine(title, 60)} · ${statusWord(status)[language]}`)}${style}`;
  });
  const styles = ['classDef critical stroke-width:3px', 'classDef finished opacity:0.5'];
  return ['flowchart LR', ...declarations, ...lines, ...styles].join('\n  ');
}
