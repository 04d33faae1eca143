/** Which task each imported task goes under. */

import { T2aError } from '../../../base/errors.ts';
import { LIMITS } from '../../../base/model.ts';
import { forEachCycle } from '../../../board/relations/dependencies/cycles.ts';
import type { Sql } from '../../../store/database/sql.ts';
import type { Warning } from '../batch.ts';
import type { Arrival } from '../keys.ts';
import { tooDeep } from '../readers/wording.ts';
import * as say from '../wording.ts';
import { nameOf, nameOfRef, type ReferencedTask, type Resolver } from './references.ts';

export type Parents = ReadonlyMap<ReferencedTask, ReferencedTask>;

/** The task's ancestors, nearest first. The nesting limit bounds the walk. */
export function ancestorsIn(parents: Parents, task: ReferencedTask): ReferencedTask[] {
  const line: ReferencedTask[] = [];
  for (let next = parents.get(task); next && line.length < LIMITS.nesting; next = parents.get(next)) line.push(next);
  return line;
}

/** A task that was imported before may have been moved since. */
const projectOf = (db: Sql, { id, isNew, projectId }: ReferencedTask): number | undefined =>
  isNew ? projectId : db.value('SELECT project_id FROM tasks WHERE id = ?', id);

/** A parent that is not there, is in another project or closes a loop of parents is left out with a warning. */
export function parentsOf(db: Sql, arrivals: readonly Arrival[], resolve: Resolver, warnings: Warning[]): Parents {
  const parents = new Map<ReferencedTask, ReferencedTask>();
  for (const arrival of arrivals) {
    const { parent, where } = arrival.source;
    if (parent === undefined) continue;
    const found = resolve(arrival, parent);
    if (found && projectOf(db, found) === projectOf(db, arrival)) parents.set(arrival, found);
    else if (arrival.isNew) {
      // A parent in another project depends on the task instead, since a dependency can cross projects.
      found?.source?.dependsOn.push(arrival.source);
      warnings.push({ where, message: (found ? say.parentElsewhere : say.danglingParent)(nameOfRef(parent)) });
    }
  }
  forEachCycle(new Map([...parents].map(([child, parent]) => [child, [parent]])), (child, parent) => {
    parents.delete(child);
    if (child.isNew) warnings.push({ where: child.source?.where ?? '', message: say.cycleParent(nameOf(parent)) });
  });
  const tooLow = arrivals.find((arrival) => ancestorsIn(parents, arrival).length >= LIMITS.nesting);
  if (tooLow)
    throw new T2aError('TOO_LARGE', tooDeep(LIMITS.nesting), { limit: LIMITS.nesting }).at(tooLow.source.where);
  return parents;
}
