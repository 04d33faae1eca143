/** Plays one history on the core and on the model, side by side. */
import { START } from '../support/board.ts';
import * as check from './checks.ts';
import { OPENING } from './histories.ts';
import { emptyReplay, replay } from './replay.ts';
import { predict } from './spec/predict.ts';
import { emptyBoard } from './spec/state.ts';
import { openSubject } from './subject.ts';

const TEXT = { title: 'A task', content: 'To do:\n\n- [ ] build\n- [x] test' };

/** Turns a drawn step's relative caller and claim into a name and an index. */
function resolve(model, { jump, ...drawn }) {
  const claims = model.tasks.find(({ id }) => id === drawn.id)?.claims ?? [];
  const step = { ...drawn, ...(drawn.verb === 'add' && TEXT) };
  if (step.caller === 'owner') step.caller = claims.at(-1)?.owner ?? 'ann';
  if (typeof step.claim === 'number')
    step.claim = claims.length ? Math.max(0, claims.length - 1 - step.claim) : undefined;
  return step;
}

function openChoices(before, { tasks, edges }, id) {
  const at = tasks.findIndex((task) => task.id === id);
  return {
    above: tasks[at - 1]?.project_id === tasks[at]?.project_id ? tasks[at - 1]?.id : undefined,
    edges: edges.map(String),
    renumbered: tasks.some((task) => task.position !== before.tasks.find((old) => old.id === task.id)?.position),
  };
}

/** `note` hears each step, its outcome, and each rare rule that it met. */
export function play(folder, history, note) {
  let model = emptyBoard(START);
  const subject = openSubject(folder, () => model.now);
  const replayed = emptyReplay();
  let lastEvent = 0;
  try {
    let real = subject.snapshot(lastEvent);
    for (const drawn of [...OPENING, ...history]) {
      model.now += drawn.jump;
      const step = resolve(model, drawn);
      // Without a jump, this was checked after the last step.
      if (drawn.jump) check.readyAgreesWithClaim(subject, model, step.caller);

      const before = real;
      const claim = step.claim === undefined ? undefined : (check.claimIds(before, step.id)[step.claim] ?? 'unknown');
      const code = subject.call({ ...step, claim });
      real = subject.snapshot(lastEvent);
      const expected = predict(model, { ...step, seen: openChoices(before, real, step.id) }, note);
      model = expected.board;

      check.oneHolder(real);
      check.noCycle(real);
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
  } finally {
    subject.close();
  }
}
