import * as edits from './edits.ts';
import { settleEpics, suitsEpic } from './epics.ts';
import { move } from './moves.ts';
import * as projects from './projects.ts';
import { find, Refusal, reclaim } from './state.ts';
import { undo } from './undo.ts';
import * as verbs from './verbs.ts';

const ACTIONS = { ...verbs, ...edits, ...projects, move, undo, update: move, show: () => undefined };

/**
 * The outcome code of a step and the board after it. `note` hears the name of each rare rule that applied.
 * `step.seen` settles what the rules leave open: where a restored or carried task stands, which of a restored task's
 * links gives way to a deadlock, whether placing a task gave it a new number, and which held task a new one was found in.
 */
export function predict(before, step, note) {
  // Input that could never be right is refused before the board is looked at.
  if (step.verb === 'add' && step.epic && !suitsEpic(step.status)) return { code: 'INVALID_STATUS', board: before };
  const reclaimed = structuredClone(before);
  reclaim(reclaimed, note);
  const board = structuredClone(reclaimed);
  const notes = [];
  try {
    const task = step.id === undefined || ['restore', 'undo'].includes(step.verb) ? undefined : find(board, step.id);
    ACTIONS[step.verb]({ ...step, board, task, note: (rule) => notes.push(rule) });
    settleEpics(board, note);
    for (const rule of notes) note(rule);
    return { code: 'ok', board };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (/refused|stale/.test(notes.at(-1))) note(notes.at(-1));
    // A refusal undoes the action, but neither the reclaims nor the record of the work.
    if (step.result) [...reclaimed.tasks, ...reclaimed.trash].find(({ id }) => id === step.id)?.log.push('refused');
    return { code: error.code, board: reclaimed };
  }
}
