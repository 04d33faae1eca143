import { write } from '../db/transaction.ts';
import { applyUndo, checkUndo, type Undone } from '../history/undo.ts';
import type { Session } from '../session.ts';
import type { BulkRange } from './change.ts';

/** Takes back the whole of the caller's own bulk change, or none of it if any of its tasks has moved on since. */
export function undoBulk(session: Session, { steps, last }: BulkRange): Undone[] {
  return write(session, (tx) => {
    // All are checked first, since undoing one leaves events that would count against the next.
    for (const step of steps) checkUndo(tx, step, last);
    return steps.toReversed().map((step) => applyUndo(tx, step));
  });
}
