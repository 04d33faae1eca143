/** Lets a screen above the board change the board's selection. */

import type { Task } from '../../../core/index.ts';
import type { App } from '../../app.ts';
import type { Screen } from '../../screen.ts';
import { withSelection } from './selection.ts';
import type { BoardState } from './state.ts';

export const boardOf = (app: App): Screen<BoardState> => app.state.stack[0] as Screen<BoardState>;

/** Puts the board's selection on a task that the person has just made or brought back. */
export function selectOnBoard(app: App, task: Task): void {
  const board = boardOf(app);
  board.state = { ...board.state, ...withSelection(board.state, task) };
}
