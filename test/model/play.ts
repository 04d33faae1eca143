/** Plays one history on the core and on the model, side by side. */
import { START } from '../support/board.ts';
import * as check from './checks.ts';
import { OPENING } from './histories.ts';
import { emptyReplay, replay } from './replay.ts';
import { isDeferred, taskOf } from './spec/family.ts';
import { predict } from './spec/predict.ts';
import { emptyBoard, isHeld } from './spec/state.ts';
import { UNDOABLE } from './spec/undo.ts';
import { openSubject } from './subject.ts';

const TEXT = { title: 'A task', content: 'To do:\n\n- [ ] build\n- [x] test' };

/** Turns a drawn step's relative caller, claim and action to undo into the ones that they stand for. */
function resolve(model, { jump, ...drawn }, undoable) {
  if (drawn.verb === 'undo') {
    const done = undoable.at(-1 - drawn.back) ?? undoable[0];
    return done ? { verb: 'undo', id: done.id, caller: done.caller, done } : { verb: 'show', id: 1, caller: 'ann' };
  }
  const claims = model.tasks.find(({ id }) => id === drawn.id)?.claims ?? [];
  const step = { ...drawn, ...(drawn.verb === 'add' && TEXT) };
  if (step.caller === 'owner') step.caller = claims.at(-1)?.owner ?? 'ann';
  if (typeof step.claim === 'number')
    step.claim = claims.length ? Math.max(0, claims.length - 1 - step.claim) : undefined;
  return step;
}

/** A deferral that has ended stays ended, so the clock is not set back past one. */
function timeAfter({ now }, jump, deferrals) {
  return Math.max(now + jump, ...deferrals.filter((until) => until <= now));
}

/** The step as one to undo later, unless it involved a claim, whose undoing has its own tests. */
function toUndo(step, range, earlier, later) {
  const id = step.id ?? later.lastTask;
  const [before, after] = [earlier, later].map((board) => taskOf(board, id));
  const isPlain = [before, after].every((task) => !task || !isHeld(task));
  const changed = step.verb.endsWith('link') || JSON.stringify(before) !== JSON.stringify(after);
  return range && changed && isPlain && UNDOABLE.includes(step.verb)
    ? [{ ...step, id, range, before, after, isLatest: true }]
    : [];
}

function openChoices(before, { tasks, edges, tracks }, id, code) {
  const at = tasks.findIndex((task) => task.id === id);
  return {
    above: tasks[at - 1]?.project_id === tasks[at]?.project_id ? tasks[at - 1]?.id : undefined,
    code,
    edges: edges.map(String),
    order: tasks.map((task) => task.id),
    parents: Object.fromEntries(tasks.map((task) => [task.id, task.parent_id])),
    foundIn: tasks.find((task) => !taskOf(before, task.id))?.found_in,
    log: tracks.filter((line) => line.task_id === id).map(({ kind }) => kind),
    renumbered: tasks.some((task) => task.position !== before.tasks.find((old) => old.id === task.id)?.position),
  };
}

/** `note` hears each step, its outcome, and each rare rule that it met. */
export function play(folder, history, note) {
  let model = emptyBoard(START);
  const subject = openSubject(folder, () => model.now);
  const replayed = emptyReplay();
  let lastEvent = 0;
  let played = -OPENING.length;
  const undoable = [];
  const deferrals = new Set();
  try {
    let real = subject.snapshot(lastEvent);
    for (const drawn of [...OPENING, ...history]) {
      played += 1;
      const deferred = model.tasks.filter((task) => isDeferred(model, task));
      model.now = timeAfter(model, drawn.jump, [...deferrals]);
      if (deferred.some((task) => !isDeferred(model, task))) note('woke');
      if (deferred.some((task) => task.defer_until === null)) note('deferred by an ancestor');
      const step = resolve(model, drawn, undoable);
      // Without a jump, this was checked after the last step.
      if (drawn.jump) check.readyAgreesWithClaim(subject, model, step.caller);

      const before = real;
      const claim = step.claim === undefined ? undefined : (check.claimIds(before, step.id)[step.claim] ?? 'unknown');
      const { code, range } = subject.call({ ...step, claim });
      real = subject.snapshot(lastEvent);
      const expected = predict(model, { ...step, seen: openChoices(before, real, step.id, code) }, note);
      if (real.events.length > 0) for (const done of undoable) done.isLatest = false;
      undoable.push(...toUndo(step, range, model, expected.board));
      model = expected.board;
      for (const { defer_until } of model.tasks) if (defer_until !== null) deferrals.add(defer_until);

      check.oneHolder(real);
      check.noDeadlock(real);
      check.sameOutcome(code, expected.code);
      check.modelAgrees(real, model);
      check.noViolations(subject);
      check.readyAgreesWithClaim(subject, model, step.caller);
      check.everyChangeHasItsEvent(before, real, { caller: step.caller, now: model.now, code });
      for (const event of real.events) {
        replay(replayed, event);
        lastEvent = event.id;
        if (event.data.shifted) note('made room');
      }
      check.replayAgrees(real, replayed);

      note('steps');
      note(code === 'ok' ? step.verb : code);
      if (drawn.jump < 0) note('clock went back');
    }
  } catch (error) {
    throw Object.assign(error, { played });
  } finally {
    subject.close();
  }
}
