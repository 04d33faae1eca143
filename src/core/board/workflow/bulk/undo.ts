import { lastEventId } from '../../history/event-rows.ts';
import { applyUndo, checkUndo, type EventSpan, type Undone } from '../../history/undo.ts';
import { settleEpics } from '../../relations/subtasks/epics.ts';
import type { Session } from '../../session.ts';
import { write } from '../../transaction.ts';
import type { BulkRange } from './change.ts';

/** One of a person's actions, on one task or many. */
export interface UndoStep {
  range: BulkRange;
  /** The range of all the events that the action wrote, on any task. */
  span: EventSpan;
}

/**
 * Takes back the whole of the caller's own action, or none of it if any of its tasks has moved on since. An action and its
 * undoing cancel out, so neither stands in the way of an earlier one. Give each call the `cancelled` that the last one
 * returned.
 */
export function undoStep(
  session: Session,
  { range, span }: UndoStep,
  cancelled: readonly EventSpan[],
): { undone: Undone[]; cancelled: EventSpan[] } {
  return write(session, (tx) => {
    const first = lastEventId(tx.db) + 1;
    // Every task is checked before any is undone, because undoing one writes events that would prevent undoing the next.
    for (const step of range.steps) checkUndo(tx, step, { upTo: range.last, cancelled });
    const undone = range.steps.toReversed().map((step) => applyUndo(tx, step));
    settleEpics(tx);
    return { undone, cancelled: [...cancelled, span, { first, last: lastEventId(tx.db) }] };
  });
}
