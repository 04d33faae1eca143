/** Parents, epics and deferral, as docs/planning.md describes them. Everything is worked out afresh from the tasks. */
export const taskOf = (board, id) => board.tasks.find((task) => task.id === id);
export const childrenOf = (board, { id }) => board.tasks.filter((task) => task.parent_id === id);
export const descendantsOf = (board, task) =>
  childrenOf(board, task).flatMap((child) => [child, ...descendantsOf(board, child)]);

/** It stops at a loop, which `hasDeadlock` then finds. */
export function ancestorsOf(board, task) {
  const line = [];
  for (let up = taskOf(board, task.parent_id); up && !line.includes(up); up = taskOf(board, up.parent_id))
    line.push(up);
  return line;
}

export const isFinished = (task) => task.done_at !== null;
export const isOpen = (task) => !isFinished(task) && task.status !== 'archive';

/** Its own and its ancestors'. */
function prerequisitesOf(board, task) {
  const line = [task, ...ancestorsOf(board, task)].map(({ id }) => id);
  return board.edges.filter(([from]) => line.includes(from)).map(([, on]) => taskOf(board, on));
}

export function waitingOn(board, task) {
  const unfinished = prerequisitesOf(board, task).filter((other) => !isFinished(other));
  const ids = [...unfinished, ...childrenOf(board, task).filter(isOpen)].map(({ id }) => id);
  return [...new Set(ids)].sort((a, b) => a - b);
}

/** Whether, with every task reopened, some could never be finished. It finishes whatever it can, and sees what is left. */
export function hasDeadlock(board) {
  for (let left = board.tasks; left.length > 0; ) {
    const waits = (task) =>
      [...prerequisitesOf(board, task), ...childrenOf(board, task)].some((on) => left.includes(on));
    const stuck = left.filter(waits);
    if (stuck.length === left.length) return true;
    left = stuck;
  }
  return false;
}

export const isDeferred = (board, task) =>
  [task, ...ancestorsOf(board, task)].some(({ defer_until }) => defer_until !== null && defer_until > board.now);

export function isComplete(board, epic) {
  const children = childrenOf(board, epic);
  return children.some(isFinished) && !children.some(isOpen);
}

export function progressOf(board, task) {
  const counted = childrenOf(board, task).filter((child) => isFinished(child) || isOpen(child));
  return counted.length > 0 ? { done: counted.filter(isFinished).length, total: counted.length } : null;
}
