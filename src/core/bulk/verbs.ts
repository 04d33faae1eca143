/** The bulk changes that need more than running one call for each task. */
import { peek } from '../db/transaction.ts';
import { addDependency } from '../dependencies/edges.ts';
import type { Edge, Task } from '../model.ts';
import type { Session } from '../session.ts';
import { type Removed, removeTask } from '../tasks/trash.ts';
import { type MoveInput, moveTask } from '../workflow/moves.ts';
import type { Authority } from '../workflow/transition.ts';
import { type Bulk, type BulkInput, changeTasks } from './change.ts';
import { type IdList, idsOf } from './selection.ts';

/** Tasks that are placed together end up in the order given. */
export function moveTasks(session: Session, bulk: BulkInput, move: Omit<MoveInput, 'id'>): Bulk<Task> {
  const pushesBack = move.top || move.after !== undefined;
  const order = (ids: number[]): number[] => (pushesBack ? ids.toReversed() : ids);
  const placed = pushesBack || move.before !== undefined;
  return changeTasks(session, { ...bulk, status: move.status, order: placed ? order : undefined }, (as, id, together) =>
    moveTask(as, { ...move, id, together }),
  );
}

export function removeTasks(session: Session, bulk: BulkInput, authority: Authority): Bulk<Removed> {
  return changeTasks(session, { ...bulk, removes: true }, (as, id) =>
    removeTask(as, { ...authority, id, confirmed: true }),
  );
}

/** Makes each selected task wait on each task of `on`. */
export function addDependencies(session: Session, bulk: BulkInput, input: Authority & { on: IdList }): Bulk<Edge[]> {
  return changeTasks(session, bulk, (as, id) =>
    peek(as, ({ db }) => idsOf(db, input.on)).map((on) => addDependency(as, { ...input, id, on })),
  );
}
