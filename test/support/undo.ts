import type { Undone, UndoRange } from '../../src/core/board/history/undo.ts';
import type { Session } from '../../src/core/board/session.ts';
import { type UndoStep, undoStep } from '../../src/core/index.ts';

/** Undoes a bulk change as the board does, with no earlier undo to take into account. */
export const undoBulk = (session: Session, range: UndoStep['range']): Undone[] =>
  undoStep(session, { range, span: { first: range.last, last: range.last } }, []).undone;

export const undoRange = (session: Session, range: UndoRange): Undone =>
  undoBulk(session, { steps: [range], last: range.last })[0] as Undone;
