import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { idsOf, LEASE, MINUTE, outcome, soundBoard, VERBS } from '../support/scenes.ts';

const ACTIONS = {
  ...VERBS,
  move: core.moveTask,
  assign: core.assignTask,
  link: core.addDependency,
  unlink: core.removeDependency,
  remove: core.removeTask,
  restore: core.restoreTask,
  next: (session) => core.nextTask(session, { status: 'todo,review' }),
};

const step = fc.record({
  action: fc.constantFrom(...Object.keys(ACTIONS)),
  caller: fc.constantFrom('ann', 'bob'),
  task: fc.nat(2),
  on: fc.nat(2),
  status: fc.constantFrom(...core.STATUSES),
  to: fc.constantFrom('ann', 'bob', ''),
  force: fc.constantFrom(false, false, false, true),
  withClaim: fc.boolean(),
  wait: fc.constantFrom(0, 0, 0, LEASE, -MINUTE),
});

it('any history keeps the board sound, meets only foreseen refusals, and lets claim take whatever is ready', () => {
  const board = soundBoard();
  let run = 0;
  const property = fc.property(fc.array(step, { minLength: 30, maxLength: 60 }), (steps) => {
    const project = core.addProject(board.person, { name: `run ${run++}` }).name;
    const ids = [0, 1, 2].map(() => board.add({ project }));
    const claims = new Map();
    for (const { action, caller, task, on, withClaim, wait, ...rest } of steps) {
      const id = ids[task];
      const claim = withClaim ? claims.get(`${caller} ${id}`) : undefined;
      board.advance(wait);
      outcome(() => {
        const reply = ACTIONS[action](
          { ...board.as(caller), project },
          { ...rest, id, on: ids[on], claim, confirmed: true },
        );
        if (reply.claim_id) claims.set(`${reply.assignee} ${reply.id}`, reply.claim_id);
      });
      expect(core.findViolations(board.person)).toEqual([]);
    }
    const query = { project, status: [...core.OPEN_STATUSES] };
    for (const id of idsOf(core.listReady(board.ann, query))) expect(core.nextTask(board.ann, query).id).toBe(id);
    expect(outcome(() => core.nextTask(board.ann, query))).toBe('NO_TASK');
  });
  fc.assert(property, { numRuns: 30 });
});
