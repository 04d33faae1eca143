import * as core from '../../src/core/index.ts';
import { selectOnBoard } from '../../src/tui/screens/board/selection.ts';
import { openOn, shopBoard } from './harness.ts';

/** The shop's board with one task selected, and a look at the database through another connection. */
export function actingOn(id: number, options = {}, board = shopBoard()) {
  const ui = openOn(board, options);
  const task = (which = id) => core.showTask(board.as('observer'), { id: which });
  selectOnBoard(ui.app, task());
  ui.app.refresh();
  return {
    ...ui,
    board,
    task,
    lastEvent: () => ui.app.read((queries) => queries.overview().lastEvent),
    /** Takes the write lock, and returns how to give it up. */
    lock() {
      const db = board.as('locker').store.database('write');
      db.exec('BEGIN IMMEDIATE');
      return () => db.exec('ROLLBACK');
    },
  };
}
