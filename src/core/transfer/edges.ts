/** Links imported tasks to their parents and prerequisites, leaving out each link that would make a deadlock. */

import type { Tx } from '../db/transaction.ts';
import { findCycle } from '../dependencies/cycles.ts';
import { longestChains } from '../dependencies/graph.ts';
import { recordEvent } from '../history/event-rows.ts';
import type { Edge } from '../model.ts';
import { linkNewTask } from '../tasks/add.ts';
import type { Phrase } from '../text/phrase.ts';
import type { Warning } from './batch.ts';
import { dropEdgeToChild, everHadParent, pastEdges } from './earlier-links.ts';
import type { Arrival } from './keys.ts';
import { ancestorsIn, type Parents } from './parents.ts';
import { nameOf, nameOfRef, type Resolver, type Target } from './references.ts';
import * as say from './wording.ts';

interface Link {
  kind: 'parent' | 'prerequisite';
  from: Arrival;
  to: Target;
}

interface Linking {
  tx: Tx;
  arrivals: readonly Arrival[];
  parents: Parents;
  resolve: Resolver;
  warnings: Warning[];
}

const isCancelled = ({ source }: Target): boolean => source?.status === 'archive' && source.doneAt === undefined;

function parentLinks({ tx, arrivals, parents }: Linking): Link[] {
  const wasEdge = pastEdges(tx.db);
  const growing = new Set(arrivals.filter(({ isNew }) => isNew).flatMap((one) => ancestorsIn(parents, one)));
  return arrivals.flatMap((from): Link[] => {
    const to = parents.get(from);
    if (!to || everHadParent(tx.db, from)) return [];
    // An edge that stands for a child works as it is, until a new child would inherit it and wait on its sibling.
    if (wasEdge(to, from) && !(growing.has(to) && dropEdgeToChild(tx, to, from))) return [];
    return [{ kind: 'parent', from, to }];
  });
}

function prerequisiteLinks({ tx, arrivals, parents, resolve, warnings }: Linking): Link[] {
  const wasEdge = pastEdges(tx.db);
  return arrivals.flatMap((from) => {
    const leaveOut = (message: Phrase): Link[] => {
      if (from.isNew) warnings.push({ where: from.source.where, message });
      return [];
    };
    return from.source.dependsOn.flatMap((ref): Link[] => {
      const to = resolve(from, ref);
      if (!to) return leaveOut(say.danglingEdge(nameOfRef(ref)));
      // A parent waits on its children anyway.
      if (wasEdge(from, to) || ancestorsIn(parents, to).includes(from)) return [];
      if (isCancelled(to)) return leaveOut(say.edgeToCancelled(nameOf(to)));
      if (ancestorsIn(parents, from).some(({ id }) => id === to.id)) return leaveOut(say.cycleEdge(nameOf(to)));
      return [{ kind: 'prerequisite', from, to }];
    });
  });
}

const [startOf, endOf] = [({ id }: Target): number => 2 * id, ({ id }: Target): number => 2 * id + 1];
const waits = (task_id: number, depends_on_id: number): Edge => ({ task_id, depends_on_id });

/** A child starts after its parent could, and ends before it. So a deadlock is a cycle among starts and ends. */
const waitsOf = ({ kind, from, to }: Link): Edge[] =>
  kind === 'parent'
    ? [waits(startOf(from), startOf(to)), waits(endOf(to), endOf(from))]
    : [waits(startOf(from), endOf(to))];

/** The links that could lie on a deadlock: those whose chains never end, in either direction. */
function tangledAmong(links: readonly Link[]): Set<Link> {
  const tasks = [...new Set(links.flatMap(({ from, to }) => [from, to]))];
  const edges = [...tasks.map((task) => waits(endOf(task), startOf(task))), ...links.flatMap(waitsOf)];
  const ids = [...new Set(tasks.flatMap((task) => [startOf(task), endOf(task)]))];
  const [down, up] = [longestChains(ids, edges, 'prerequisites'), longestChains(ids, edges, 'dependents')];
  const isEndless = (id: number): boolean => !down.has(id) && !up.has(id);
  const isTangled = (edge: Edge): boolean => isEndless(edge.task_id) && isEndless(edge.depends_on_id);
  return new Set(links.filter((link) => waitsOf(link).some(isTangled)));
}

const wouldDeadlock = ({ db }: Tx, { kind, from, to }: Link): boolean =>
  findCycle(db, kind === 'parent' ? waits(to.id, from.id) : waits(from.id, to.id)) !== undefined;

/** Returns whether that added a dependency. The task keeps its source's time of last change. */
function make(tx: Tx, { kind, from, to }: Link): boolean {
  if (kind === 'prerequisite') return linkNewTask(tx, from.projectId, from.id, to.id);
  tx.db.run('UPDATE tasks SET parent_id = ? WHERE id = ?', to.id, from.id);
  const change = { before: { parent_id: null }, after: { parent_id: to.id } };
  recordEvent(tx, 'task.update', { task_id: from.id, project_id: from.projectId }, change);
  return false;
}

/** Every arrival is on the board by now. Returns how many dependencies were added. */
export function linkArrivals(linking: Linking): number {
  const { tx, warnings } = linking;
  // Parents come first, so that where a deadlock must be broken, it is a dependency that goes.
  const links = [...parentLinks(linking), ...prerequisiteLinks(linking)];
  // No cycle can pass through the earlier tasks until one of them waits on something more, so those links go last.
  const delaysEarlier = ({ kind, from, to }: Link): boolean => !from.isNew || (kind === 'parent' && !to.isNew);
  const amongNew = links.filter((link) => !delaysEarlier(link));
  // Searching at every link would not be linear, so only those that could close a cycle are searched.
  const tangled = tangledAmong(amongNew);
  const makeIfSafe = (link: Link): boolean => {
    if (!wouldDeadlock(tx, link)) return make(tx, link);
    const refusal = link.kind === 'parent' ? say.cycleParent : say.cycleEdge;
    if (link.from.isNew || link.to.isNew)
      warnings.push({ where: link.from.source.where, message: refusal(nameOf(link.to)) });
    return false;
  };
  return [
    ...[...tangled].filter(makeIfSafe),
    ...amongNew.filter((link) => !tangled.has(link) && make(tx, link)),
    ...links.filter(delaysEarlier).filter(makeIfSafe),
  ].length;
}
