/** Which rows of the tree show, and where its selection is. */
import type { BoardQueries, Card, Tree, TreeRow } from '../../../core/index.ts';
import type { Marking } from '../../marks/marks.ts';

export interface TreeState {
  selectedId: number | undefined;
  unfolded: ReadonlySet<number>;

  // What was last read.
  rows: readonly TreeRow[];
  /** Whether there are rows out of sight on each side. */
  above: boolean;
  below: boolean;
  card?: Card | undefined;
}

/** Up to `count` rows beyond `from`, nearest first. */
export function rowsBeyond(tree: Tree, from: TreeRow | undefined, direction: 1 | -1, count: number): TreeRow[] {
  const rows: TreeRow[] = [];
  if (count <= 0) return rows;
  for (const row of tree.rows(from, direction)) if (rows.push(row) === count) break;
  return rows;
}

export const selectedRow = ({ rows, selectedId }: TreeState): TreeRow | undefined =>
  rows.find(({ id }) => id === selectedId);

/** The selected task's row. If it has left the tree, the nearest that showed below it, or else above. */
function follow({ rows, selectedId }: TreeState, tree: Tree): TreeRow | undefined {
  const at = rows.findIndex(({ id }) => id === selectedId);
  const neighbours = [...rows.slice(at + 1), ...rows.slice(0, Math.max(0, at)).reverse()].map(({ id }) => id);
  for (const id of [selectedId, ...neighbours]) {
    const row = id && tree.rowOf(id);
    if (row) return row;
  }
  return rowsBeyond(tree, undefined, 1, 1)[0];
}

/** Keeps the first row where it was if it can, moves just enough to show the selection, and leaves no gap at the end. */
export function loadTree(state: TreeState, queries: BoardQueries, height: number): TreeState {
  const tree = queries.tree(state.unfolded);
  const selected = follow(state, tree);
  if (!selected) return { ...state, rows: [], above: false, below: false, card: undefined };
  const before = rowsBeyond(tree, selected, -1, height);
  const after = rowsBeyond(tree, selected, 1, height);
  const isTop = ({ id }: TreeRow): boolean => id === state.rows[0]?.id;
  const wasAbove = isTop(selected) || after.some(isTop);
  const wanted = wasAbove ? 0 : before.findIndex(isTop) + 1 || height;
  const lead = Math.min(before.length, height - 1, Math.max(wanted, height - 1 - after.length));
  const rows = [...before.slice(0, lead).reverse(), selected, ...after.slice(0, height - 1 - lead)];
  const [above, below] = [before.length > lead, after.length > height - 1 - lead];
  return { ...state, selectedId: selected.id, rows, above, below, card: queries.anyCard(selected.id) };
}

export const TREE_MARKING: Marking<TreeState> = {
  /** Looks both ways at once, so that it reads no more than twice the range. */
  range(state, queries, anchor) {
    const tree = queries.tree(state.unfolded);
    const from = selectedRow(state);
    if (!from || tree.rowOf(anchor)?.id !== anchor) return undefined;
    const walks = ([1, -1] as const).map((direction) => ({ rows: tree.rows(from, direction), ids: [from.id] }));
    for (let moved = true; moved; ) {
      moved = false;
      for (const { rows, ids } of walks) {
        if (ids.at(-1) === anchor) return ids;
        const { done, value } = rows.next();
        if (!done) moved = ids.push(value.id) > 0;
      }
    }
    return undefined;
  },
  all: ({ card, unfolded }, queries) => (card ? [card.id, ...queries.tree(unfolded).descendants(card.id)] : []),
};
