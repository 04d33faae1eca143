/** A graph as the rows of a tree, short enough to read whatever its size. The commands and the board both draw it. */
import { type Direction, type Graph, type GraphNode, neighboursIn, waitsIn } from './graph.ts';

export interface OutlineRow {
  /** Undefined for a row that stands for `skipped` tasks. */
  node: GraphNode | undefined;
  skipped: number;
  /** For each level down to this row, whether more rows of that level follow. */
  branches: boolean[];
  /** The index of the row that it hangs from. */
  parent: number | undefined;
  critical: boolean;
  /** The task appeared in an earlier row, and its branches are shown there. */
  repeated: boolean;
}

export interface OutlineLimits {
  rows: number;
  depth: number;
}

/** An unbranched run longer than this shows only its two ends. */
const LONGEST_RUN = 6;

/** The tasks that wait on others and that nothing waits on. The end of the critical path comes first. */
export function goalsOf(graph: Graph): number[] {
  const { nodes, critical_path } = graph;
  const edges = waitsIn(graph);
  const [needs, needed] = [neighboursIn(edges, 'prerequisites'), neighboursIn(edges, 'dependents')];
  const rank = ({ id, finished }: GraphNode): number => (id === critical_path.at(-1) ? 0 : finished ? 2 : 1);
  const goals = nodes.filter(({ id }) => needs.has(id) && !needed.has(id));
  return goals.sort((a, b) => rank(a) - rank(b)).map(({ id }) => id);
}

export function outline(
  graph: Graph,
  roots: readonly number[],
  direction: Direction,
  limits: OutlineLimits,
): OutlineRow[] {
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const onward = neighboursIn(waitsIn(graph), direction);
  const critical = new Set(graph.critical_path.length > 1 ? graph.critical_path : []);
  const shown = new Set<number>();
  const rows: OutlineRow[] = [];

  const addGap = (skipped: number, branches: boolean[], parent: number | undefined): number =>
    rows.push({ node: undefined, skipped, branches, parent, critical: false, repeated: false }) - 1;

  /** Counts these tasks and all that can be reached from them, leaving out those already shown. */
  const countUnshown = (ids: readonly number[]): number => {
    const reached = new Set(ids.filter((id) => !shown.has(id)));
    for (const id of reached) for (const next of onward.get(id) ?? []) if (!shown.has(next)) reached.add(next);
    return reached.size;
  };

  const runFrom = (start: number): number[] => {
    const run = [start];
    for (let next = onward.get(start); next?.length === 1 && !shown.has(next[0] ?? 0); next = onward.get(next[0] ?? 0))
      run.push(...next);
    return run;
  };

  // Recursion is safe here: it stops at `limits.depth`.
  const addLevel = (ids: readonly number[], above: boolean[] | undefined, parent: number | undefined): void => {
    const ordered = above ? ids.toSorted((a, b) => Number(critical.has(b)) - Number(critical.has(a))) : ids;
    for (const [index, id] of ordered.entries()) {
      if (rows.length >= limits.rows || (above?.length ?? 0) >= limits.depth) {
        const hidden = countUnshown(ordered.slice(index));
        if (hidden > 0) addGap(hidden, above ? [...above, false] : [], parent);
        return;
      }
      const branches = above ? [...above, index < ordered.length - 1] : [];
      const repeated = shown.has(id) && onward.has(id);
      const row =
        rows.push({ node: nodes.get(id), skipped: 0, branches, parent, critical: critical.has(id), repeated }) - 1;
      shown.add(id);
      if (repeated) continue;
      const run = runFrom(id);
      if (run.length <= LONGEST_RUN) addLevel(onward.get(id) ?? [], branches, row);
      else {
        const middle = run.slice(1, -2);
        for (const skipped of middle) shown.add(skipped);
        addLevel(run.slice(-2, -1), [...branches, false], addGap(middle.length, [...branches, false], row));
      }
    }
  };
  addLevel(roots, undefined, undefined);
  return rows;
}
