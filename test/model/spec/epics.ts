/** An epic follows its children. */
import { childrenOf, isComplete, isFinished, isOpen } from './family.ts';
import { enter, refuse } from './state.ts';

export const suitsEpic = (status) => ['idea', 'todo', 'done', 'archive'].includes(status);

export function checkNotEpic({ task, note }) {
  if (!task.epic) return;
  note('epic refused');
  refuse('INVALID_STATUS');
}

export function checkNoOpenChild({ board, task }) {
  if (task.epic && childrenOf(board, task).some(isOpen)) refuse('DEP_NOT_READY');
}

const mustClose = (board, epic) => isOpen(epic) && isComplete(board, epic);
const mustReopen = (board, epic) => isFinished(epic) && childrenOf(board, epic).some(isOpen);

/** Goes from the bottom up, so that no epic is judged by a child that is about to change. */
export function settleEpics(board, note, parent = { id: null }) {
  for (const task of childrenOf(board, parent)) {
    settleEpics(board, note, task);
    if (task.epic && mustClose(board, task)) {
      enter(task, 'done', { done_at: board.now, finished_by: 'system' });
      note(
        childrenOf(board, task).some((child) => child.epic && isFinished(child)) ? 'outer epic closed' : 'epic closed',
      );
    } else if (task.epic && mustReopen(board, task)) {
      enter(task, 'todo', { done_at: null, finished_by: null });
      note('epic reopened');
    }
  }
}
