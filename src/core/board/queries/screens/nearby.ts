/** The dependency graph around one task, cut off at a size that can be read again after every write. */

import type { Dep, Edge } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { criticalPath, type Direction, ENDS, type Graph } from '../../relations/dependencies/graph.ts';

export interface NearbyGraph extends Graph {
  /** The directions in which there is more than was read. The critical path is then that of the part read. */
  cut: Direction[];
}

const MOST_EDGES = 500;

/**
 * The edges that can be reached from a task, nearest first. If there are more than `MOST_EDGES`, one extra is returned
 * to show that.
 */
function edgesFrom(db: Sql, start: number, direction: Direction): Edge[] {
  const [near, far] = ENDS[direction];
  const sql = `SELECT task_id, depends_on_id FROM task_deps WHERE ${near} = ? ORDER BY ${far} LIMIT ?`;
  const edges: Edge[] = [];
  const reached = new Set([start]);
  for (const id of reached) {
    if (edges.length > MOST_EDGES) break;
    for (const edge of db.all<Edge>(sql, id, MOST_EDGES + 1 - edges.length)) {
      edges.push(edge);
      reached.add(edge[far]);
    }
  }
  return edges;
}

export function nearbyGraph(db: Sql, id: number): NearbyGraph {
  const sides = (['prerequisites', 'dependents'] as const).map((way) => ({ way, found: edgesFrom(db, id, way) }));
  const edges = sides.flatMap(({ found }) => found.slice(0, MOST_EDGES));
  const ids = new Set([id, ...edges.flatMap((edge) => [edge.task_id, edge.depends_on_id])]);
  const nodes = db
    .all<Dep & { finished: number }>(
      `SELECT id, code, title, status, done_at IS NOT NULL AS finished FROM tasks
       WHERE id IN (SELECT value FROM json_each(?))`,
      JSON.stringify([...ids]),
    )
    .map((row) => ({ ...row, finished: row.finished === 1 }));
  const cut = sides.filter(({ found }) => found.length > MOST_EDGES).map(({ way }) => way);
  return { nodes, edges, critical_path: criticalPath(nodes, edges, id), cut };
}
