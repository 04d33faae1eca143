/** The bulk changes that need more than running one call for each task. */

import type { Edge, Task } from '../../../base/model.ts';
import { cycleFinder, type FindCycle } from '../../relations/dependencies/cycles.ts';
import { linkAll } from '../../relations/dependencies/edges.ts';
import type { Session } from '../../session.ts';
import { getTask } from '../../tasks/rows.ts';
import { type Removed, removeAndReport } from '../../tasks/trash.ts';
import { write } from '../../transaction.ts';
import { type MoveInput, moveTask } from '../moves.ts';
import type { Authority } from '../transition.ts';
import { type Bulk, type BulkInput, changeTasks } from './change.ts';
import { type IdList, idsOf } from './selection.ts';

/** Tasks that are placed together end up in the order given. */
export function moveTasks(session: Session, bulk: BulkInput, move: Omit<MoveInput, 'id'>): Bulk<Task> {
  const pushesBack = move.top || move.after !== undefined;
  const order = (ids: number[]): number[] => (pushesBack ? ids.toReversed() : ids);
  const placed = pushesBack || move.before !== undefined;
  return changeTasks(
    session,
    { ...bulk, status: move.status, order: placed ? order : undefined },
    (joined, id, together) => moveTask(joined, { ...move, id, together }),
  );
}

export function removeTasks(session: Session, bulk: BulkInput, authority: Authority): Bulk<Removed> {
  return changeTasks(session, { ...bulk, removes: true }, (joined, id) =>
    write(joined, (tx) => removeAndReport(tx, getTask(tx.db, id), authority)),
  );
}

/** Makes each selected task wait on each task of `on`. */
export function addDependencies(session: Session, bulk: BulkInput, input: Authority & { on: IdList }): Bulk<Edge[]> {
  let findCycle: FindCycle | undefined;
  return changeTasks(session, bulk, (joined, id) =>
    write(joined, (tx) => {
      findCycle ??= cycleFinder(tx.db);
      return linkAll(tx, { ...input, id }, idsOf(tx.db, input.on), findCycle);
    }),
  );
}
