/** Which parents and prerequisites the tasks of another tool's store should have on the board. */

import type { Phrase } from '../../../base/text/phrase.ts';
import { recordEvent } from '../../../board/history/event-rows.ts';
import { parentOf } from '../../../board/relations/subtasks/family.ts';
import type { Tx } from '../../../board/transaction.ts';
import type { Sql } from '../../../store/database/sql.ts';
import type { Warning } from '../batch.ts';
import type { Arrival } from '../keys.ts';
import * as say from '../wording.ts';
import { makeLinks, type WantedLink } from './links.ts';
import { ancestorsIn, type Parents } from './parents.ts';
import { nameOf, nameOfRef, type ReferencedTask, type Resolver } from './references.ts';

export const prerequisitesOf = (db: Sql, id: number): number[] =>
  db.column('SELECT depends_on_id FROM task_deps WHERE task_id = ?', id);

/** Reads a task's past dependencies from the board once, however many prerequisites it has. */
function pastEdges(db: Sql): (from: ReferencedTask, on: ReferencedTask) => boolean {
  const known = new Map<number, Set<number>>();
  const prerequisitesEver = (id: number): number[] =>
    db.column(
      `SELECT depends_on_id FROM task_deps WHERE task_id = ?
       UNION SELECT data ->> '$.depends_on_id' FROM events WHERE task_id = ? AND kind IN ('task.dep.add', 'task.dep.rm')`,
      id,
      id,
    );
  return (from, on) => {
    if (from.isNew || on.isNew) return false;
    // If a task still follows its file, only an import can have removed a dependency, so the file may add it again.
    const ever =
      known.get(from.id) ?? new Set(from.follows ? prerequisitesOf(db, from.id) : prerequisitesEver(from.id));
    known.set(from.id, ever);
    return ever.has(on.id);
  };
}

function everHadParent(db: Sql, { id, isNew, follows }: ReferencedTask): boolean {
  if (isNew) return false;
  if (follows) return parentOf(db, id) !== null;
  const sql = `SELECT parent_id IS NOT NULL OR EXISTS (SELECT 1 FROM events WHERE task_id = tasks.id
    AND coalesce(data ->> '$.before.parent_id', data ->> '$.after.parent_id') IS NOT NULL) FROM tasks WHERE id = ?`;
  return db.value(sql, id) === 1;
}

/** Format 1 had no parents, so an import made a parent depend on each child. Returns whether it still did. */
function dropEdgeToChild(tx: Tx, parent: ReferencedTask, child: ReferencedTask): boolean {
  if (!tx.db.run('DELETE FROM task_deps WHERE task_id = ? AND depends_on_id = ?', parent.id, child.id)) return false;
  recordEvent(tx, 'task.dep.rm', { task_id: parent.id, project_id: parent.projectId }, { depends_on_id: child.id });
  return true;
}

interface Link extends WantedLink {
  to: ReferencedTask;
}

interface Linking {
  tx: Tx;
  arrivals: readonly Arrival[];
  parents: Parents;
  resolve: Resolver;
  warnings: Warning[];
}

export const isCancelled = ({ source, wasCancelled }: ReferencedTask): boolean =>
  wasCancelled ?? (source?.status === 'archive' && source.doneAt === undefined);

function parentLinks({ tx, arrivals, parents }: Linking): Link[] {
  const wasEdge = pastEdges(tx.db);
  const links = arrivals.flatMap((from): Link[] => {
    const to = parents.get(from);
    if (to && from.follows === false && !wasEdge(to, from)) return [];
    return to && !everHadParent(tx.db, from) ? [{ kind: 'parent', from, to, where: from.source.where }] : [];
  });
  // Format 1 made a parent depend on each child. Such a dependency can stay, unless a new child would inherit it and so
  // wait on its own sibling.
  const joining = links.filter(({ from, to }) => !wasEdge(to, from) && !isCancelled(from));
  const growing = new Set(joining.flatMap(({ from }) => ancestorsIn(parents, from)));
  return links.filter(({ from, to }) => !wasEdge(to, from) || (growing.has(to) && dropEdgeToChild(tx, to, from)));
}

function prerequisiteLinks({ tx, arrivals, parents, resolve, warnings }: Linking): Link[] {
  const wasEdge = pastEdges(tx.db);
  return arrivals.flatMap((from) => {
    if (from.follows === false) return [];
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
      return [{ kind: 'dependency', from, to, where: from.source.where }];
    });
  });
}

/** Call it once every imported task is on the board. Returns how many dependencies were added. */
export function linkArrivals(linking: Linking): number {
  const links = [...parentLinks(linking), ...prerequisiteLinks(linking)];
  return makeLinks(linking.tx, links, ({ kind, to, where }) => {
    linking.warnings.push({ where, message: (kind === 'parent' ? say.cycleParent : say.cycleEdge)(nameOf(to)) });
  });
}
