import { describe, expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, testBoard } from '../support/board.ts';
import { outcome } from '../support/scenes.ts';
import { undoRange } from '../support/undo.ts';

/** 1 todo, 2 waiting on it, 3 in review, 4 blocked, 5 held by claude, 6 done, 7 held by ann. */
function scene() {
  const board = testBoard();
  const [ann, claude] = [board.as('ann'), board.as('claude')];
  const add = (fields = {}) => core.addTask(ann, { title: 'task', ...fields }).id;
  add();
  add({ dependsOn: [1] });
  core.submitTask(claude, { id: add(), result: 'ready' });
  core.failTask(claude, { id: add(), error: 'which one?', retry: false });
  core.claimTask(claude, { id: add() });
  core.doneTask(claude, { id: add() });
  core.claimTask(ann, { id: add(), lease: 'none' });
  board.advance(1000);
  const tasks = () => core.listTasks(ann, {}).items.map(({ updated_at, moved_at, revision, ...lasting }) => lasting);
  return { board, ann, claude, tasks, act: (verb) => core.withUndoRange(ann, () => verb(ann)).undoable };
}

describe('undoing puts every task back as it was', () => {
  test.each(
    Object.entries({
      add: (ann) => core.addTask(ann, { title: 'new', dependsOn: [1] }),
      edit: (ann) => core.updateTask(ann, { id: 5, title: 'x', content: 'y', labels: 'a,b', priority: 'high' }),
      claim: (ann) => core.claimTask(ann, { id: 1, lease: 'none' }),
      done: (ann) => core.doneTask(ann, { id: 1, result: 'ok' }),
      approve: (ann) => core.approveTask(ann, { id: 3 }),
      reject: (ann) => core.rejectTask(ann, { id: 3, reason: 'no' }),
      block: (ann) => core.blockTask(ann, { id: 1, reason: 'why' }),
      unblock: (ann) => core.unblockTask(ann, { id: 4, answer: 'that one' }),
      assign: (ann) => core.assignTask(ann, { id: 1, to: 'codex' }),
      'reopen, claim and place': (ann) => core.moveTask(ann, { id: 6, status: 'doing', before: 1 }),
      archive: (ann) => core.moveTask(ann, { id: 6, status: 'archive' }),
      link: (ann) => core.addDependency(ann, { id: 1, on: 3 }),
      unlink: (ann) => core.removeDependency(ann, { id: 2, on: 1 }),
      remove: (ann) => core.removeTask(ann, { id: 1, confirmed: true }),
    }),
  )('%s', (_name, verb) => {
    const { ann, tasks, act } = scene();
    const before = tasks();
    const undoable = act(verb);
    expect(tasks()).not.toEqual(before);
    expect(undoRange(ann, undoable).stopped).toBeUndefined();
    expect(tasks()).toEqual(before);
    expect(core.findViolations(ann)).toEqual([]);
    expect(refusal(() => undoRange(ann, undoable)).code).toBe('CONFLICT');
  });
});

test('a reorder that pushed its neighbours along is undone to the same order', () => {
  const { ann, tasks, act } = scene();
  for (let turn = 0; turn < 14; turn++) {
    const order = tasks().map(({ id }) => id);
    undoRange(
      ann,
      act(() => core.moveTask(ann, { id: 5, after: 1 })),
    );
    expect(tasks().map(({ id }) => id)).toEqual(order);
    core.moveTask(ann, { id: turn % 2 ? 2 : 3, after: 1 });
  }
});

test('your own claim comes back', () => {
  const { ann, act } = scene();
  for (const verb of [core.releaseTask, core.doneTask, () => core.assignTask(ann, { id: 7, to: 'codex' })]) {
    const { task } = undoRange(
      ann,
      act(() => verb(ann, { id: 7 })),
    );
    expect(task).toMatchObject({ status: 'doing', assignee: 'ann', lease_until: null, done_at: null });
    expect(core.findViolations(ann)).toEqual([]);
  }
});

test.each([core.doneTask, core.claimTask, core.removeTask])(
  'a stopped agent stays stopped, and is named: %o',
  (verb) => {
    const { ann, claude, act } = scene();
    const claim = core.showTask(ann, { id: 5 }).claim_id;
    const undone = undoRange(
      ann,
      act(() => verb(ann, { id: 5, force: true, confirmed: true })),
    );
    expect(undone).toMatchObject({ stopped: 'claude', task: { status: 'todo', assignee: null } });
    expect(refusal(() => core.doneTask(claude, { id: 5, claim })).code).toBe('CONFLICT');
    expect(core.findViolations(ann)).toEqual([]);
  },
);

test("releasing another's claim leaves nothing to undo", () => {
  const { ann, act } = scene();
  const undoable = act(() => core.releaseTask(ann, { id: 5, force: true }));
  expect(refusal(() => undoRange(ann, undoable)).message).toMatch("claude's claim stays ended");
});

test('heartbeats and log lines do not stand in the way, and keep their lease', () => {
  const { board, ann, claude, act } = scene();
  const undoable = act(() => core.updateTask(ann, { id: 5, title: 'oops' }));
  board.advance(60_000);
  core.logOnTask(claude, { id: 5, content: 'working' });
  const { lease_until } = core.heartbeatTask(claude, { id: 5 });
  expect(undoRange(ann, undoable).task).toMatchObject({ title: 'task', assignee: 'claude', lease_until });
});

test.each([
  ['it was claimed', (ann) => core.unblockTask(ann, { id: 4 }), (claude) => core.claimTask(claude, { id: 4 })],
  ['its dependent was claimed', (ann) => core.doneTask(ann, { id: 1 }), (claude) => core.claimTask(claude, { id: 2 })],
  [
    'a handover was taken up',
    (ann) => core.assignTask(ann, { id: 7, to: 'claude' }),
    (claude) => core.heartbeatTask(claude, { id: 7 }),
  ],
  [
    'something waits on it',
    (ann) => core.addTask(ann, { title: 'new' }),
    (claude) => core.addDependency(claude, { id: 1, on: 8 }),
  ],
])('it is too late once %s', (_name, verb, next) => {
  const { ann, claude, tasks, act } = scene();
  const undoable = act(verb);
  next(claude);
  const before = tasks();
  expect(refusal(() => undoRange(ann, undoable)).message).toMatch(/has moved on \(claude /);
  expect(tasks()).toEqual(before);
});

test("neither another's action nor a log line can be undone", () => {
  const { ann, claude, act } = scene();
  expect(
    refusal(() =>
      undoRange(
        claude,
        act(() => core.doneTask(ann, { id: 1 })),
      ),
    ).message,
  ).toMatch('your own');
  expect(
    refusal(() =>
      undoRange(
        ann,
        act(() => core.logOnTask(ann, { id: 1, content: 'x' })),
      ),
    ).message,
  ).toMatch('log line');
});

test('agreeing to override one hold overrides no other, and no prerequisite', () => {
  const { board, ann, claude } = scene();
  const seen = core.showTask(ann, { id: 5 });
  core.releaseTask(claude, { id: 5 });
  const current = core.claimTask(board.as('codex'), { id: 5 });
  expect(refusal(() => core.releaseTask(ann, { id: 5, force: seen })).code).toBe('CONFLICT');
  expect(core.releaseTask(ann, { id: 5, force: current }).status).toBe('todo');
  expect(refusal(() => core.claimTask(ann, { id: 2, force: core.showTask(ann, { id: 2 }) })).code).toBe(
    'DEP_NOT_READY',
  );
});

test('a task cannot go back to a project that has been removed', () => {
  const { ann, act } = scene();
  core.addProject(ann, { name: 'other' });
  const undoable = act(() => core.updateTask(ann, { id: 1, project: 'other' }));
  core.removeProject(ann, { project: 'default', confirmed: true, force: true });
  expect(refusal(() => undoRange(ann, undoable))).toMatchObject({
    code: 'CONFLICT',
    message: expect.stringContaining('project'),
  });
});

test.each([
  ['its parent', 1, 'CONFLICT'],
  ['a task below one that waits on its epic', 5, 'CONFLICT'],
  ['a task that never waited on it', 6, 'ok'],
])('undoing the finish of a child once %s has been claimed', (_name, claimed, code) => {
  const ann = testBoard().as('ann');
  const plan = [{}, { epic: true, parent: 1 }, { parent: 2 }, { dependsOn: [2] }, { parent: 4 }, {}];
  for (const fields of plan) core.addTask(ann, { title: 'task', ...fields });
  const { undoable } = core.withUndoRange(ann, () => core.doneTask(ann, { id: 3 }));
  core.claimTask(ann, { id: claimed });
  expect(outcome(() => undoRange(ann, undoable))).toBe(code);
});
