import { describe, expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { promptFor } from '../../src/core/pipeline/agents/prompt.ts';
import { refusal, testBoard } from '../support/board.ts';
import { idsOf, rawDatabase, soundBoard } from '../support/scenes.ts';
import { undoRange } from '../support/undo.ts';

/** A board with these tasks, numbered from 1. */
function planned(...tasks) {
  const board = soundBoard();
  const ann = board.as('ann');
  const add = (task = {}) => core.addTask(ann, { title: 'Task', ...task });
  tasks.forEach((task) => void add(task));
  return {
    board,
    ann,
    add,
    show: (id) => core.showTask(ann, { id }),
    ready: () => idsOf(core.listReady(ann, {})),
    done: (id, more = {}) => core.doneTask(ann, { id, ...more }),
    move: (id, status) => core.moveTask(ann, { id, status }),
    update: (id, fields) => core.updateTask(ann, { id, ...fields }),
    remove: (id) => core.removeTask(ann, { id, confirmed: true }),
    link: (id, on) => core.addDependency(ann, { id, on }),
    batch: (...items) => core.addBatch(ann, { items }),
  };
}

const EPIC = { epic: true };
const under = (id, more = {}) => ({ parent: String(id), ...more });

describe('parents', () => {
  test('a parent waits on its children, and is ready after the last', () => {
    const { show, ready, done } = planned({}, under(1), under(1), { dependsOn: [1] });
    expect([show(1).waiting_on, ready()]).toEqual([
      [2, 3],
      [2, 3],
    ]);
    expect([done(2).unblocked, done(3).unblocked, ready()]).toEqual([[], [1], [1]]);
  });

  test("a child waits on every ancestor's prerequisites, once each", () => {
    const { show, ready, done, move, link } = planned(
      {},
      {},
      { dependsOn: [2] },
      under(3),
      under(4, { dependsOn: [2] }),
      under(4),
    );
    link(4, 1);
    expect([show(5).waiting_on, show(4).waiting_on]).toEqual([
      [1, 2],
      [1, 2, 5, 6],
    ]);
    expect(refusal(() => done(6)).details.pending.map(({ id }) => id)).toEqual([1, 2]);
    expect([done(2).unblocked, done(1).unblocked, ready()]).toEqual([[], [5, 6], [5, 6]]);
    move(2, 'todo');
    expect(ready()).toEqual([2]);
  });

  test('a task with its children takes on the prerequisites of a new parent, and leaves them behind', () => {
    const { ready, update } = planned({}, { dependsOn: [1] }, {}, under(3));
    expect([update(3, under(2)).waiting_on, ready()]).toEqual([[1, 4], [1]]);
    expect([update(3, { parent: 'none' }).parent_id, ready()]).toEqual([null, [1, 4]]);
  });

  test("a child takes its parent's labels, priority and project, unless it has its own", () => {
    const { ann, add } = planned({});
    const { id: project_id } = core.addProject(ann, { name: 'shop' });
    add({ labels: 'api', priority: 'high', project: 'shop' });
    expect(add(under(2))).toMatchObject({ labels: ['api'], priority: 'high', project_id });
    expect(add(under(2, { labels: '', priority: 'normal' }))).toMatchObject({ labels: [], priority: 'normal' });
    expect(refusal(() => add(under(2, { project: 'default' }))).code).toBe('USAGE');
    expect(refusal(() => add(under(99))).code).toBe('NOT_FOUND');
  });

  test('a brief has the ancestors from the top down, and the children', () => {
    const { show } = planned({ title: 'Top', content: 'No secrets' }, under(1, { title: 'Middle' }), under(2));
    expect(show(3).ancestors).toMatchObject([{ id: 1, title: 'Top', content: 'No secrets' }, { title: 'Middle' }]);
    expect(show(1).children).toEqual([{ id: 2, code: show(2).code, title: 'Middle', status: 'todo' }]);
  });

  test('a task records what its author held', () => {
    const { board, ann, add, batch, show } = planned({});
    core.claimTask(ann, { id: 1 });
    expect([add().found_in, show(batch({ title: 'A' }).ids[0]).found_in]).toEqual([1, 1]);
    expect(core.addTask(board.as('bob'), { title: 'B' }).found_in).toBeNull();
  });

  test('nesting stops at the limit, counting the tasks below a moved one', () => {
    const limit = core.LIMITS.nesting;
    const { add, update } = planned({}, ...Array.from({ length: limit - 1 }, (_, index) => under(index + 1)));
    expect(refusal(() => add(under(limit)))).toMatchObject({ code: 'TOO_LARGE', details: { limit } });
    const { id } = add();
    add(under(id));
    expect(refusal(() => update(id, under(limit - 1))).code).toBe('TOO_LARGE');
    expect(update(id, under(limit - 2)).parent_id).toBe(limit - 2);
  });
});

describe('epics', () => {
  test('they close and reopen up every level, with events', () => {
    const { ann, add, show, done, move } = planned(EPIC, under(1, EPIC), under(2), under(2), { dependsOn: [1] });
    done(3);
    expect(show(2)).toMatchObject({ status: 'todo', progress: { done: 1, total: 2 } });
    expect([done(4).unblocked, show(1).status, show(2).status]).toEqual([[5], 'done', 'done']);
    move(1, 'archive');
    add(under(2));
    expect([show(1).status, show(2).status, show(5).waiting_on]).toEqual(['todo', 'todo', [1]]);
    const own = core.listEvents(ann, { task: 2 }).items.filter(({ actor }) => actor === 'system');
    expect(own.map(({ data }) => data.after.status).sort()).toEqual(['done', 'todo']);
  });

  test('nobody works on one, even by force', () => {
    const { ann, add, ready, update } = planned(EPIC, EPIC, under(2));
    expect(ready()).toEqual([3]);
    for (const verb of [core.claimTask, core.heartbeatTask, core.submitTask, core.blockTask, core.failTask]) {
      expect(refusal(() => verb(ann, { id: 1, force: true })).code).toBe('INVALID_STATUS');
    }
    expect(refusal(() => core.doneTask(ann, { id: 2, force: true })).code).toBe('DEP_NOT_READY');
    expect(refusal(() => add({ ...EPIC, status: 'doing' })).code).toBe('INVALID_STATUS');
    core.claimTask(ann, { id: 3 });
    expect(refusal(() => update(3, EPIC)).code).toBe('INVALID_STATUS');
  });

  test('a child archived unfinished is dropped, and an empty epic is moved by hand', () => {
    const { show, done, move } = planned(EPIC, under(1), under(1), EPIC);
    done(2);
    move(3, 'archive');
    expect(show(1)).toMatchObject({ status: 'done', progress: { done: 1, total: 1 } });
    expect(refusal(() => move(1, 'todo')).code).toBe('INVALID_STATUS');
    expect([done(4).status, move(4, 'todo').status]).toEqual(['done', 'todo']);
  });

  test('one archived unfinished stays so, and closes if it is brought back after its children', () => {
    const { show, done, move } = planned(EPIC, under(1));
    move(1, 'archive');
    done(2);
    expect([show(1).done_at, move(1, 'todo').status]).toEqual([null, 'done']);
  });

  test('a parent whose children are finished closes on becoming one', () => {
    const { done, update } = planned({}, under(1));
    done(2);
    expect(update(1, EPIC).status).toBe('done');
  });
});

describe('deadlocks', () => {
  const loop = (call) => {
    const { code, details } = refusal(call);
    return code === 'INVALID_DEP' ? details.cycle : code;
  };

  test('a dependency is refused up or down a line, and through a task outside it', () => {
    const { add, link } = planned({}, under(1), under(2), { dependsOn: [1] }, {});
    expect(loop(() => link(3, 1))).toEqual([3, 1, 2, 3]);
    expect(loop(() => link(1, 3))).toEqual([1, 3, 2, 1]);
    expect(loop(() => link(3, 4))).toEqual([3, 4, 1, 2, 3]);
    expect(loop(() => add(under(2, { dependsOn: [4] })))).toEqual([6, 4, 1, 2, 6]);
    link(1, 5);
    expect(loop(() => link(5, 3))).toEqual([5, 3, 2, 1, 5]);
  });

  test('so is a parent, but the one that a task is leaving does not count', () => {
    const { update } = planned({}, under(1), { dependsOn: [1] }, {}, { dependsOn: [4] });
    expect([loop(() => update(1, under(1))), loop(() => update(1, under(2)))]).toEqual([
      [1, 1],
      [2, 1, 2],
    ]);
    expect(loop(() => update(3, under(2)))).toEqual([2, 3, 1, 2]);
    expect(loop(() => update(4, under(5)))).toEqual([4, 5, 4]);
    expect([update(2, under(3)).parent_id, update(2, under(1)).parent_id]).toEqual([3, 1]);
  });

  test('a batch is checked among its items, and through the board', () => {
    const { ann, batch } = planned({}, { dependsOn: [1] });
    const [a, b] = [
      { ref: 'a', title: 'A' },
      { ref: 'b', title: 'B' },
    ];
    expect(loop(() => batch(a, { ...b, parent: 'a', depends_on: ['a'] }))).toEqual(['b', 'a', 'b']);
    expect(loop(() => batch({ ...a, parent: 'b' }, { ...b, parent: 'a' }))).toHaveLength(3);
    expect(loop(() => batch({ ...a, parent: 1, depends_on: ['b'] }, { ...b, parent: '#2' }))).toEqual([
      'a',
      'b',
      2,
      1,
      'a',
    ]);
    expect(core.listTasks(ann, {}).items).toHaveLength(2);
  });

  test('a restore leaves out the link that would close one', () => {
    const { ann, remove, link, show } = planned({}, under(1, {}), {});
    link(2, 3);
    remove(2);
    link(3, 1);
    expect(core.restoreTask(ann, { id: 2 })).toMatchObject({ parent_id: 1, waiting_on: [] });
    expect(show(1).waiting_on).toEqual([2]);
  });
});

describe('batches', () => {
  test('a parent may come later, and passes its labels down', () => {
    const { batch, show } = planned();
    const { ids, refs } = batch(
      { title: 'Leaf', parent: 'b' },
      { ref: 'b', title: 'B', parent: 'a', priority: 'low' },
      { ref: 'a', title: 'A', epic: true, labels: ['api'], priority: 'high' },
    );
    expect(ids.map((id) => show(id).title)).toEqual(['Leaf', 'B', 'A']);
    expect(show(ids[0])).toMatchObject({ parent_id: refs.b, labels: ['api'], priority: 'low' });
  });

  test('an epic does not close on its first child', () => {
    const { batch, show } = planned();
    batch(
      { ref: 'e', title: 'E', epic: true },
      { title: 'A', parent: 'e', status: 'done' },
      { title: 'B', parent: 'e' },
    );
    expect(show(1)).toMatchObject({ status: 'todo', finished_by: null, progress: { done: 1, total: 2 } });
  });

  test.for([1, -1])('a long line of parents is refused, in direction %i', (step) => {
    const items = Array.from({ length: 20_000 }, (_, n) => ({ ref: `t${n}`, title: 'T', parent: `t${n + step}` }));
    items.at(step > 0 ? -1 : 0).parent = 'none';
    expect(refusal(() => core.addBatch(planned().ann, { items })).code).toBe('TOO_LARGE');
  });
});

describe('rearranging', () => {
  test('removing a parent lifts its children, and restoring it takes back those that stayed', () => {
    const { ann, remove, show, update } = planned(EPIC, under(1, EPIC), under(2), under(2));
    expect(remove(2).children).toEqual({ ids: [3, 4], parent_id: 1 });
    expect(show(1).waiting_on).toEqual([3, 4]);
    update(4, { parent: 'none' });
    expect(core.restoreTask(ann, { id: 2 })).toMatchObject({ parent_id: 1, waiting_on: [3] });
  });

  test('a restored child whose parent is gone has none', () => {
    const { ann, remove } = planned({}, under(1));
    remove(2);
    remove(1);
    expect(core.restoreTask(ann, { id: 2 }).parent_id).toBeNull();
  });

  test('a parent takes its descendants to another project, and undo brings them back', () => {
    const { ann, show, update } = planned({}, under(1), under(2));
    const { id } = core.addProject(ann, { name: 'shop' });
    expect(refusal(() => update(2, { project: 'shop' })).code).toBe('USAGE');
    const { undoable } = core.withUndoRange(ann, () => update(1, { project: 'shop' }));
    expect(show(3).project_id).toBe(id);
    undoRange(ann, undoable);
    expect(show(3).project_id).toBe(1);
    expect(update(2, { project: 'shop', parent: 'none' }).project_id).toBe(id);
  });

  test('undo reopens the epic that a finish closed, and refuses a parent that would now deadlock', () => {
    const { ann, show, done, update, link } = planned(EPIC, under(1));
    undoRange(ann, core.withUndoRange(ann, () => done(2)).undoable);
    expect(show(1).status).toBe('todo');
    const { undoable } = core.withUndoRange(ann, () => update(2, { parent: 'none' }));
    link(1, 2);
    expect(refusal(() => undoRange(ann, undoable)).code).toBe('INVALID_DEP');
  });
});

describe('explanations', () => {
  const phases = () => planned(EPIC, under(1), under(1, { dependsOn: [2] }), { ...EPIC, dependsOn: [1] }, under(4), {});

  test('why names the link behind each wait', () => {
    const { ann } = phases();
    const why = (id) => core.explainTask(ann, { id }).reasons.map(({ code, message }) => `${code}: ${message}`);
    expect(why(5)).toEqual([
      'waiting: #5 waits on #1 as part of #4.',
      'epic: #1 is an epic, and is done when its children are: 0/2 so far.',
      'waiting: #2 is ready to claim.',
      'waiting: #3 waits on #2.',
    ]);
    expect(why(4)[1]).toBe('waiting: #4 waits on #1, and on its child #5.');
  });

  test('the graph follows children and inherited prerequisites', () => {
    const { ann } = phases();
    expect(core.dependencyGraph(ann, {}).critical_path).toEqual([2, 3, 1, 5, 4]);
    const around = (id) => core.dependencyGraph(ann, { id }).nodes.map((node) => node.id);
    expect([around(5), around(2), around(6)]).toEqual([[1, 2, 3, 4, 5], [1, 2, 3, 4, 5], [6]]);
  });

  test('archiving says what it leaves, and a task left waiting needs a person until that is put right', () => {
    const { ann, move } = phases();
    const needs = () => core.overview(ann, {}).needs_person.map(({ id }) => id);
    expect(core.archiveCaveat(ann, [move(6, 'archive')])).toBeUndefined();
    expect(core.archiveCaveat(ann, [move(1, 'archive')]).en).toMatch(/stay open: #2, #3\..* #4 now waits on/);
    expect(needs()).toEqual([4]);
    move(1, 'todo');
    expect(needs()).toEqual([]);
  });

  test("the caller's brief and a runner's prompt name the ancestors", () => {
    const { ann } = planned({ title: 'Sign-in', content: 'Never log a password.' }, under(1));
    const brief = core.claimTask(ann, { id: 2 });
    expect(promptFor(brief, undefined, 'en')).toMatch(/part of #1.*\n\n```text\nSign-in\nNever log a password\./);
    expect(core.callerBrief(ann, () => true).tasks[0].ancestors).toEqual([{ id: 1, title: 'Sign-in' }]);
  });
});

test.for([
  ['children', 'UPDATE tasks SET children = 5 WHERE id = 1'],
  ['parent', 'UPDATE tasks SET parent_id = 9 WHERE id = 2'],
  ['epic', "UPDATE tasks SET status = 'done', done_at = 1 WHERE id = 2"],
  ['cycle', 'INSERT INTO task_deps VALUES (2, 1, 0)'],
])('doctor finds damage to: %s', ([name, damage]) => {
  const board = testBoard();
  core.addBatch(board.as('ann'), {
    items: [
      { ref: 'e', title: 'E', epic: true },
      { title: 'A', parent: 'e' },
    ],
  });
  rawDatabase(board.path).exec(damage);
  expect(core.findViolations(board.as('ann')).map((violation) => violation.name)).toEqual([name]);
});

test('the audit log names every field that an edit changed', () => {
  const { ann, board } = planned({}, {});
  const edits = { parent: '1', epic: true, defer: '3d', due: '5d' };
  for (const [field, value] of Object.entries(edits)) core.updateTask(ann, { id: 2, [field]: value });
  const details = rawDatabase(board.path).prepare("SELECT detail FROM events WHERE kind = 'task.update'").pluck().all();
  expect(details).toEqual(['changed the parent', 'changed the epic', 'changed the deferral', 'changed the due date']);
});
