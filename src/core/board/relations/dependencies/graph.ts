/** The dependency graph of a project or around one task, with its critical path. */

import type { Dep, Edge, TaskRef } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { resolveScope } from '../../projects/scope.ts';
import type { Session } from '../../session.ts';
import { getTask } from '../../tasks/rows.ts';
import { read } from '../../transaction.ts';

export interface GraphNode extends Dep {
  finished: boolean;
  /** Absent in the graph that the full-screen board reads. */
  parent_id?: number | null;
}

export interface Graph {
  nodes: GraphNode[];
  /** Dependencies only. `waitsIn` adds the links to children. */
  edges: Edge[];
  /** The longest chain of unfinished tasks, in the order that they must be done. */
  critical_path: number[];
}

export type Direction = 'prerequisites' | 'dependents';

/** For each direction of a walk, which end of an edge it leaves from and which end it arrives at. */
export const ENDS = { prerequisites: ['task_id', 'depends_on_id'], dependents: ['depends_on_id', 'task_id'] } as const;

export function neighboursIn(edges: readonly Edge[], direction: Direction): Map<number, number[]> {
  const [from, to] = ENDS[direction];
  const neighbours = new Map<number, number[]>();
  for (const edge of edges) if (!neighbours.get(edge[from])?.push(edge[to])) neighbours.set(edge[from], [edge[to]]);
  return neighbours;
}

/**
 * For each task, the longest chain that starts from it in this direction: its length, and its next task.
 * A task that is on a cycle, or leads to one, has none.
 */
function longestChains(
  ids: readonly number[],
  edges: readonly Edge[],
  direction: Direction,
): Map<number, { length: number; next?: number }> {
  const onward = neighboursIn(edges, direction);
  const back = neighboursIn(edges, direction === 'prerequisites' ? 'dependents' : 'prerequisites');
  const unsettled = new Map(ids.map((id) => [id, onward.get(id)?.length ?? 0]));
  const chains = new Map<number, { length: number; next?: number }>(ids.map((id) => [id, { length: 1 }]));
  // The queue grows as it is walked: a task is added once the chains of all its next tasks are known.
  const queue = ids.filter((id) => unsettled.get(id) === 0);
  for (const id of queue) {
    const length = (chains.get(id)?.length ?? 0) + 1;
    for (const earlier of back.get(id) ?? []) {
      if (length > (chains.get(earlier)?.length ?? 0)) chains.set(earlier, { length, next: id });
      unsettled.set(earlier, (unsettled.get(earlier) ?? 0) - 1);
      if (unsettled.get(earlier) === 0) queue.push(earlier);
    }
  }
  for (const [id, left] of unsettled) if (left > 0) chains.delete(id);
  return chains;
}

/** An edge from each parent to each of its children, apart from the children that were archived unfinished. */
function childEdges(nodes: readonly GraphNode[]): Edge[] {
  const present = new Set(nodes.map(({ id }) => id));
  return nodes.flatMap(({ id, parent_id, finished, status }) =>
    parent_id && present.has(parent_id) && (finished || status !== 'archive')
      ? { task_id: parent_id, depends_on_id: id }
      : [],
  );
}

/** The edges to draw: dependencies, links to children, and for the task in focus its ancestors' prerequisites. */
export function waitsIn({ nodes, edges, focus }: Pick<Graph, 'nodes' | 'edges'> & { focus?: number }): Edge[] {
  const parents = new Map(nodes.flatMap(({ id, parent_id }) => (parent_id ? [[id, parent_id]] : [])));
  const line = new Set([focus]);
  for (const id of line) line.add(parents.get(id ?? 0));
  const own = new Set(edges.filter((edge) => edge.task_id === focus).map((edge) => edge.depends_on_id));
  const inherited = edges
    .filter(({ task_id, depends_on_id }) => line.has(task_id) && !own.has(depends_on_id) && own.add(depends_on_id))
    .map(({ depends_on_id }) => ({ task_id: focus ?? 0, depends_on_id }));
  return [...edges, ...inherited, ...childEdges(nodes)];
}

/**
 * The edges among unfinished tasks. A parent's negated id is an extra node, which stands for the prerequisites of that
 * parent and of its ancestors. Each child then needs only one edge to that node, however many prerequisites it
 * inherits.
 */
function openWaits(
  nodes: readonly GraphNode[],
  edges: readonly Edge[],
  unfinished: Set<number>,
  wanted: Set<number>,
): Edge[] {
  const children = childEdges(nodes).filter((edge) => wanted.has(edge.depends_on_id));
  const parents = new Set(children.map((edge) => edge.task_id));
  const startOf = (id: number): number => (parents.has(id) ? -id : id);
  return [
    ...edges
      .filter(
        ({ task_id, depends_on_id }) => (wanted.has(task_id) || parents.has(task_id)) && unfinished.has(depends_on_id),
      )
      .map((edge) => ({ ...edge, task_id: startOf(edge.task_id) })),
    ...children.filter((edge) => wanted.has(edge.task_id)),
    ...children.map(({ task_id, depends_on_id }) => ({ task_id: startOf(depends_on_id), depends_on_id: -task_id })),
  ];
}

export function criticalPath(
  nodes: readonly GraphNode[],
  allEdges: readonly Edge[],
  through: number | undefined,
): number[] {
  const unfinished = new Set(nodes.filter(({ finished }) => !finished).map(({ id }) => id));
  // An archived task still blocks its dependents, but will never be done itself.
  const wanted = new Set(nodes.filter(({ finished, status }) => !finished && status !== 'archive').map(({ id }) => id));
  const edges = openWaits(nodes, allEdges, unfinished, wanted);
  const ids = [...new Set([...unfinished, ...edges.map((edge) => edge.depends_on_id)])];
  const before = longestChains(ids, edges, 'prerequisites');
  const after = longestChains(ids, edges, 'dependents');
  const follow = (chains: typeof before, start: number): number[] => {
    const path: number[] = [];
    for (let id: number | undefined = start; id !== undefined; id = chains.get(id)?.next) path.push(id);
    return path.filter((id) => id > 0);
  };
  let pivot = through !== undefined && unfinished.has(through) ? through : undefined;
  if (pivot === undefined) {
    const lengthOf = (id: number | undefined): number => before.get(id ?? 0)?.length ?? 0;
    for (const id of wanted) if (lengthOf(id) > lengthOf(pivot)) pivot = id;
  }
  return pivot === undefined ? [] : [...follow(before, pivot).reverse(), ...follow(after, pivot).slice(1)];
}

/**
 * SQL fragments. Each selects the ids of the graph's tasks as `members`, starting from the id in `given`. Negated ids
 * are as in `openWaits`.
 */
const AROUND_TASK = `
  below(id) AS (SELECT id FROM given
    UNION SELECT d.depends_on_id FROM below CROSS JOIN task_deps d ON d.task_id = abs(below.id)
    UNION SELECT -t.parent_id FROM below CROSS JOIN tasks t ON t.id = abs(below.id) WHERE t.parent_id IS NOT NULL
    UNION SELECT t.id FROM below CROSS JOIN tasks t ON t.parent_id = below.id),
  above(id) AS (SELECT id FROM given
    UNION SELECT -d.task_id FROM above CROSS JOIN task_deps d ON d.depends_on_id = abs(above.id)
    UNION SELECT t.parent_id FROM above CROSS JOIN tasks t ON t.id = abs(above.id) WHERE t.parent_id IS NOT NULL
    UNION SELECT -t.id FROM above CROSS JOIN tasks t ON t.parent_id = -above.id),
  members(id) AS (SELECT abs(id) FROM below UNION SELECT abs(id) FROM above)`;
const OF_PROJECT = `
  own(id) AS (SELECT id FROM tasks WHERE project_id = (SELECT id FROM given)),
  members(id) AS (SELECT id FROM own
    UNION SELECT depends_on_id FROM task_deps WHERE task_id IN own
    UNION SELECT task_id FROM task_deps WHERE depends_on_id IN own)`;

function graphOf(db: Sql, members: string, id: number, through: number | undefined): Graph {
  const rows = db.all<Dep & { finished: number; needs: string }>(
    `WITH RECURSIVE given(id) AS (SELECT CAST(? AS INTEGER)), ${members}
     SELECT t.id, t.code, t.title, t.status, t.done_at IS NOT NULL AS finished, t.parent_id,
       (SELECT json_group_array(depends_on_id) FROM task_deps WHERE task_id = t.id) AS needs
     FROM tasks t WHERE t.id IN members ORDER BY t.id`,
    id,
  );
  const present = new Set(rows.map((row) => row.id));
  const edges = rows.flatMap((row) =>
    (JSON.parse(row.needs) as number[])
      .filter((on) => present.has(on))
      .map((on) => ({ task_id: row.id, depends_on_id: on })),
  );
  const nodes = rows.map(({ needs: _needs, ...node }) => ({ ...node, finished: node.finished === 1 }));
  return { nodes, edges, critical_path: criticalPath(nodes, edges, through) };
}

/**
 * Given an id, returns everything that the task waits on or blocks, directly or indirectly, and sets `focus` to that
 * id.
 */
export function dependencyGraph(
  session: Session,
  input: { id?: TaskRef | undefined; project?: string | undefined },
): Graph & { focus?: number } {
  return read(session, ({ db }) => {
    if (input.id === undefined)
      return graphOf(db, OF_PROJECT, resolveScope(db, session, input).project?.id ?? 0, undefined);
    const { id } = getTask(db, input.id);
    return { ...graphOf(db, AROUND_TASK, id, id), focus: id };
  });
}
