import type { Task } from '../../../core/index.ts';
import type { App } from '../../app.ts';
import type { Screen } from '../../screen.ts';
import type { BoardState } from './state.ts';

/** Puts the board's selection on a task that the person has just made or brought back. */
export function selectOnBoard(app: App, { id, status }: Task): void {
  const board = app.state.stack[0] as Screen<BoardState>;
  board.state = { ...board.state, selection: { id, status } };
}
