/** Makes an import's links, to parents and to prerequisites, and leaves out each one that the board would refuse. */

import { recordEvent } from '../../../board/history/event-rows.ts';
import { cycleFinder } from '../../../board/relations/dependencies/cycles.ts';
import { insertEdge } from '../../../board/relations/dependencies/edges.ts';
import { forEachDeadlock, type Link } from '../../../board/relations/dependencies/loops.ts';
import { whyNotUnder } from '../../../board/relations/subtasks/parents.ts';
import type { Tx } from '../../../board/transaction.ts';

export interface End {
  id: number;
  projectId: number;
  /** Whether this import added it. */
  isNew: boolean;
}

export interface WantedLink extends Link<End> {
  /** The file and the line that ask for it. */
  where: string;
  createdAt?: number;
}

const nameOf = ({ kind, from, to }: Link<number>): string => `${kind} ${from} ${to}`;
const byId = ({ kind, from, to }: WantedLink): Link<number> => ({ kind, from: from.id, to: to.id });

/** A deadlock can include previously imported tasks only if one of them gains something new to wait on. */
const delaysExistingTask = ({ kind, from, to }: WantedLink): boolean => !from.isNew || (kind === 'parent' && !to.isNew);

/**
 * Finds the links that would close a cycle. It walks them once in memory, because searching the board for every link
 * would take more than linear time.
 */
function closingLoops(links: readonly WantedLink[]): (link: WantedLink) => boolean {
  const prerequisites = new Map<number, number[]>();
  const parents = new Map<number, number>();
  for (const { kind, from, to } of links.map(byId)) {
    if (kind === 'parent') parents.set(from, to);
    else if (!prerequisites.get(from)?.push(to)) prerequisites.set(from, [to]);
  }
  const closing = new Set<string>();
  forEachDeadlock({ prerequisites, parents }, (link) => closing.add(nameOf(link)));
  return (link) => closing.has(nameOf(byId(link)));
}

/** Nesting past the limit refuses the whole import. */
function isParentRefused({ db }: Tx, { from, to, where }: WantedLink): boolean {
  const project_id = db.value<number>('SELECT project_id FROM tasks WHERE id = ?', from.id) ?? 0;
  const refusal = whyNotUnder(db, to.id, { id: from.id, project_id });
  if (refusal?.code === 'TOO_LARGE') throw refusal.at(where);
  return refusal !== undefined;
}

/** Stores the link, and returns whether a dependency was added. The task's `updated_at` stays as its source gave it. */
function make(tx: Tx, { kind, from, to, createdAt = tx.now }: WantedLink): boolean {
  const subject = { task_id: from.id, project_id: from.projectId };
  if (kind === 'parent') {
    tx.db.run('UPDATE tasks SET parent_id = ? WHERE id = ?', to.id, from.id);
    recordEvent(tx, 'task.update', subject, { before: { parent_id: null }, after: { parent_id: to.id } });
    return false;
  }
  const added = insertEdge(tx.db, { task_id: from.id, depends_on_id: to.id }, createdAt);
  if (added) recordEvent(tx, 'task.dep.add', subject, { depends_on_id: to.id });
  return added;
}

/**
 * Returns how many dependencies were added. Give the parent links first, so that when a parent link and a dependency
 * conflict, the dependency is dropped. The caller has checked the projects and the depth of new parents.
 */
export function makeLinks<Wanted extends WantedLink>(
  tx: Tx,
  links: readonly Wanted[],
  onLeftOut: (link: Wanted) => void,
): number {
  let added = 0;
  const makeAll = (some: readonly Wanted[], isRefused: (link: Wanted) => boolean): void => {
    for (const link of some) {
      if (isRefused(link)) onLeftOut(link);
      else if (make(tx, link)) added += 1;
    }
  };
  const amongNew = links.filter((link) => !delaysExistingTask(link));
  makeAll(amongNew, closingLoops(amongNew));
  const others = (kind: Wanted['kind']): Wanted[] =>
    links.filter((link) => link.kind === kind && delaysExistingTask(link));
  makeAll(others('parent'), (link) => isParentRefused(tx, link));
  const findCycle = cycleFinder(tx.db);
  makeAll(others('dependency'), ({ from, to }) => findCycle({ task_id: from.id, depends_on_id: to.id }) !== undefined);
  return added;
}

/** `found_in` only records where a task came from and blocks nothing, so it needs no check. */
export function setFoundIn({ db }: Tx, id: number, origin: number): void {
  db.run('UPDATE tasks SET found_in = ? WHERE id = ?', origin, id);
}
