/** Undo is the opposite action, and meets the same rules. `call.done` is the step that it takes back. */
import { link, remove, reparent, restore, unlink } from './edits.ts';
import { find, refuse } from './state.ts';

const removeAgain = (call) => remove({ ...call, confirmed: true });

function putBack(call) {
  const { task, done } = call;
  for (const [field, old] of Object.entries(done.before))
    if (!['log', 'claims', 'revision'].includes(field) && String(old) !== String(done.after[field])) task[field] = old;
  task.revision += done.after.revision - done.before.revision;
  task.log = call.seen.log;
}

const OPPOSITES = {
  add: removeAgain,
  restore: removeAgain,
  remove: restore,
  link: (call) => unlink({ ...call, on: call.done.on }),
  unlink: (call) => link({ ...call, on: call.done.on }),
  reparent: (call) => reparent({ ...call, parent: call.done.before.parent_id ?? 'none' }),
  ...{ setEpic: putBack, defer: putBack, done: putBack, move: putBack },
};

export const UNDOABLE = Object.keys(OPPOSITES);

export function undo(call) {
  const { board, id, done, seen, note } = call;
  // Which later changes stand in the way is the business of the tests of undo. With none, it must go through.
  if (seen.code === 'CONFLICT' && !done.isLatest) refuse('CONFLICT');
  OPPOSITES[done.verb]({ ...call, task: done.verb === 'remove' ? undefined : find(board, id) });
  note(`undid ${done.verb}`);
}
