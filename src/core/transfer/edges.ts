/** The dependencies of imported tasks: their own, and those that stand for parents and children. */

import type { Tx } from '../db/transaction.ts';
import { findCycle } from '../dependencies/cycles.ts';
import { longestChains } from '../dependencies/graph.ts';
import { T2aError } from '../errors.ts';
import { type Edge, LIMITS } from '../model.ts';
import { linkNewTask } from '../tasks/add.ts';
import { findTask } from '../tasks/rows.ts';
import type { Phrase } from '../text/phrase.ts';
import type { IdScope, SourceTask, Warning } from './batch.ts';
import { type Arrival, nameInStore } from './keys.ts';
import * as say from './wording.ts';

/** Children inherit their parent's prerequisites, which a hostile file could use to multiply them. */
const MOST_EDGES = 5 * LIMITS.batchTasks;

/** `on` is an arrival, or a task that was on the board anyway. */
type Target = Pick<Arrival, 'id' | 'isNew'> & { source?: SourceTask };
type Wanted = Edge & { from: Arrival; on: Target };

const nameOf = ({ id, source }: Target): string => source?.id ?? source?.title ?? `#${id}`;
const isCancelled = ({ source }: Target): boolean => source?.status === 'archive' && source.doneAt === undefined;

/** In order of importance: where a cycle must be broken, the dependencies that a task states itself are kept first. */
function wantedEdges(
  tx: Tx,
  arrivals: readonly Arrival[],
  idScope: IdScope,
  warn: (about: Arrival, message: Phrase) => void,
): Wanted[] {
  const known = new Map<string | SourceTask, Arrival>();
  for (const arrival of arrivals.toReversed()) {
    const { id, part } = arrival.source;
    known.set(arrival.source, arrival);
    if (id !== undefined) known.set(nameInStore(part, id), arrival);
  }
  const find = ({ source }: Arrival, ref: string | SourceTask): Arrival | undefined =>
    known.get(typeof ref === 'string' ? nameInStore(source.part, ref) : ref);
  const onBoard = (ref: string | SourceTask): Target | undefined => {
    if (idScope !== 'key' || typeof ref !== 'string') return undefined;
    const id = /^#\d{1,15}$/.test(ref)
      ? findTask(tx.db, ref)?.id
      : tx.db.value<number>('SELECT id FROM tasks WHERE external_key = ?', ref);
    // A board id must name a task that existed before this import, not a new task that happened to get that id.
    return id !== undefined && id < firstNewId ? { id, isNew: false } : undefined;
  };
  const firstNewId = arrivals.find(({ isNew }) => isNew)?.id ?? Number.POSITIVE_INFINITY;

  const wanted: Wanted[] = [];
  const want = (from: Arrival, on: Target): void => {
    if (wanted.length >= MOST_EDGES)
      throw new T2aError('TOO_LARGE', say.tooManyEdges(MOST_EDGES), { limit: MOST_EDGES });
    // Two tasks that were both imported earlier keep the dependencies that they have on the board.
    if (from.isNew || on.isNew) wanted.push({ task_id: from.id, depends_on_id: on.id, from, on });
  };
  const own = new Map<Arrival, Target[]>();
  const parents = new Map<Target, Arrival>();
  for (const arrival of arrivals) {
    const { dependsOn, parent } = arrival.source;
    const targets = dependsOn.flatMap((ref) => {
      const target = find(arrival, ref) ?? onBoard(ref);
      if (target && !isCancelled(target)) return [target];
      warn(
        arrival,
        target ? say.edgeToCancelled(nameOf(target)) : say.danglingEdge(typeof ref === 'string' ? ref : ref.title),
      );
      return [];
    });
    own.set(arrival, targets);
    for (const target of targets) want(arrival, target);
    const found = parent === undefined ? undefined : find(arrival, parent);
    if (found) parents.set(arrival, found);
    else if (typeof parent === 'string') warn(arrival, say.danglingParent(parent));
  }

  const ancestorsOf = (task: Target): Arrival[] => {
    const line: Arrival[] = [];
    for (let next = parents.get(task); next && line.length < LIMITS.nesting; next = parents.get(next)) line.push(next);
    return line;
  };
  // A parent that names its own child as a prerequisite does not mean that child's siblings to wait for it.
  const inherited = new Map(
    [...new Set(parents.values())].map((parent) => [
      parent,
      own.get(parent)?.filter((on) => !ancestorsOf(on).includes(parent)),
    ]),
  );
  const children = arrivals.filter((arrival) => parents.has(arrival) && !isCancelled(arrival));
  for (const child of children) want(parents.get(child) as Arrival, child);
  for (const child of children) {
    for (const ancestor of ancestorsOf(child)) for (const target of inherited.get(ancestor) ?? []) want(child, target);
  }
  return wanted;
}

/** The tasks that could lie on a cycle: those whose chains never end, in either direction. */
function tangledTasks(edges: readonly Edge[]): Set<number> {
  const ids = [...new Set(edges.flatMap((edge) => [edge.task_id, edge.depends_on_id]))];
  const [down, up] = [longestChains(ids, edges, 'prerequisites'), longestChains(ids, edges, 'dependents')];
  return new Set(ids.filter((id) => !down.has(id) && !up.has(id)));
}

/** Adds the edges of tasks that are all on the board by now, and returns how many. */
export function linkArrivals(tx: Tx, arrivals: readonly Arrival[], idScope: IdScope, warnings: Warning[]): number {
  const warn = ({ source, isNew }: Arrival, message: Phrase): void => {
    if (isNew) warnings.push({ where: source.where, message });
  };
  const wanted = wantedEdges(tx, arrivals, idScope, warn);
  const fromNew = wanted.filter(({ from }) => from.isNew);
  // Searching for a cycle at every edge would not be linear, so only the edges that could close one are searched.
  const tangled = tangledTasks(fromNew);
  const isTangled = (edge: Edge): boolean => tangled.has(edge.task_id) && tangled.has(edge.depends_on_id);
  const link = (edges: readonly Wanted[], mayCloseCycle: boolean): number =>
    edges.filter((edge) => {
      if (!mayCloseCycle || !findCycle(tx.db, edge))
        return linkNewTask(tx, edge.from.projectId, edge.task_id, edge.depends_on_id);
      warnings.push({ where: edge.from.source.where, message: say.cycleEdge(nameOf(edge.on)) });
      return false;
    }).length;
  const untangled = fromNew.filter((edge) => !isTangled(edge));
  const fromEarlier = wanted.filter(({ from }) => !from.isNew);
  return link(fromNew.filter(isTangled), true) + link(untangled, false) + link(fromEarlier, true);
}
