import { describe, expect, test, vi } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, testBoard } from '../support/board.ts';

/** Epic 1 holds 2 and parent 3, which holds 4. Task 5 is loose, and 6 is an empty epic. */
function scene() {
  const board = testBoard();
  const ann = board.as('ann');
  for (const fields of [{ epic: true }, { parent: '1' }, { parent: '1' }, { parent: '3' }, {}, { epic: true }]) {
    core.addTask(ann, { title: 'task', ...fields });
  }
  const tasks = () => core.listTasks(ann, {}).items.map(({ updated_at, moved_at, revision, ...lasting }) => lasting);
  const act = (verb): core.UndoStep => {
    const { undoable, span } = core.withUndoRange(ann, verb);
    return { range: { steps: [undoable], last: undoable.last }, span };
  };
  const read = (work, filter = '') => new core.BoardReader(ann).read({}, work, filter);
  return { board, ann, tasks, act, read };
}

describe('going back through several actions', () => {
  test('passes through every earlier state, though the actions share tasks and close epics', () => {
    const { ann, tasks, act } = scene();
    const history = [
      () => core.updateTask(ann, { id: 1, title: 'renamed' }),
      () => core.addTask(ann, { title: 'new', dependsOn: [5] }),
      () => core.addDependency(ann, { id: 5, on: 4 }),
      ...[4, 3, 2, 5].map((id) => () => core.doneTask(ann, { id })),
      () => core.updateTask(ann, { id: 7, priority: 'high' }),
      () => core.removeTask(ann, { id: 7, confirmed: true }),
    ].map((verb) => ({ before: tasks(), step: act(verb) }));
    let cancelled = [];
    for (const { before, step } of history.toReversed()) {
      ({ cancelled } = core.undoStep(ann, step, cancelled));
      expect(tasks()).toEqual(before);
    }
  });

  test("stops at another's change that lies between two of one's own", () => {
    const { board, ann, act } = scene();
    const first = act(() => core.updateTask(ann, { id: 5, title: 'one' }));
    core.updateTask(board.as('bob'), { id: 5, title: 'two' });
    const second = act(() => core.updateTask(ann, { id: 5, title: 'three' }));
    const { cancelled } = core.undoStep(ann, second, []);
    expect(refusal(() => core.undoStep(ann, first, cancelled))).toMatchObject({ code: 'CONFLICT' });
    expect(core.showTask(ann, { id: 5 }).title).toBe('two');
  });
});

describe('a draft', () => {
  const edit = (ann, id, fields) =>
    core.saveDraft(ann, { id, ifRevision: core.showTask(ann, { id }).revision, waitedOn: [], ...fields });

  test('may swap its parent and its prerequisite, as one step of undo', () => {
    const { ann, tasks, act } = scene();
    core.addDependency(ann, { id: 2, on: 6 });
    const before = tasks();
    const step = act(() => edit(ann, 2, { parent: '6', waitedOn: [6], waits: '#1，5', due: '3d' }));
    expect(core.showTask(ann, { id: 2 })).toMatchObject({ parent_id: 6, waiting_on: [1, 5] });
    core.undoStep(ann, step, []);
    expect(tasks()).toEqual(before);
  });

  test('keeps a link that another made while it was open', () => {
    const { ann } = scene();
    core.addDependency(ann, { id: 5, on: 2 });
    expect(edit(ann, 5, { waits: '3 - 4' }).waiting_on).toEqual([2, 3, 4]);
  });

  test.each([
    ['due', { due: 'soonish' }],
    ['defer', { defer: '3/4' }],
    ['parent', { parent: '4' }],
    ['parent', { parent: '99' }],
    ['waits', { waits: '5, 99' }],
    ['waits', { waits: '5, 1' }],
  ])('names the field %s when it refuses %j, and saves nothing', (field, fields) => {
    const { ann, tasks } = scene();
    const before = tasks();
    expect(refusal(() => edit(ann, 3, { title: 'changed', ...fields }))).toMatchObject({ details: { field } });
    expect(tasks()).toEqual(before);
  });

  test('adds nothing if its prerequisite would close a loop', () => {
    const { ann, tasks } = scene();
    const error = refusal(() => core.addDraft(ann, { title: 'new', parent: '3', waits: '1' }));
    expect(error).toMatchObject({ code: 'INVALID_DEP', details: { field: 'waits' } });
    expect(tasks()).toHaveLength(6);
  });
});

describe('the tree', () => {
  test.each([
    [[], [1, 6]],
    [[3], [1, 6]],
    [[1], [1, 2, 3, 6]],
    [
      [1, 3, 6],
      [1, 2, 3, 4, 6],
    ],
  ])('with %j unfolded has the rows %j, from either end', (unfolded, ids) => {
    scene().read((queries) => {
      const walk = (direction) => [...queries.tree(new Set(unfolded)).rows(undefined, direction)].map(({ id }) => id);
      expect([walk(1), walk(-1)]).toEqual([ids, ids.toReversed()]);
    });
  });

  test('finds a hidden task at its folded ancestor, and a loose one nowhere', () => {
    scene().read((queries) => {
      const tree = queries.tree(new Set([1]));
      expect(tree.rowOf(4)).toMatchObject({ id: 3, depth: 1, hasChildren: true, progress: { done: 0, total: 1 } });
      expect([tree.rowOf(5), tree.rowOf(99)]).toEqual([undefined, undefined]);
    });
  });

  test('reaches each row through an index, with no scan or sort', () => {
    const { ann, read } = scene();
    read((queries) => {
      const db = ann.store.database('read');
      const get = vi.spyOn(db, 'get');
      for (const direction of [1, -1]) Array.from(queries.tree(new Set([1, 3])).rows(undefined, direction));
      const plans = get.mock.calls.flatMap(([sql, ...params]) => db.all(`EXPLAIN QUERY PLAN ${sql}`, ...params));
      const steps = plans.map(({ detail }) => detail).join('\n');
      expect(steps).toContain('tasks_in_tree');
      expect(steps).not.toMatch(/SCAN [tc]\b|TEMP B-TREE|tasks_in_order/);
    });
  });
});

test('the ids of a status are those that pass the filter, between two places', () => {
  const { read } = scene();
  expect(read((queries) => queries.ids('todo'), 'is:epic')).toEqual([1, 6]);
  expect(read((queries) => queries.ids('todo', queries.card(2).place, queries.card(4).place))).toEqual([2, 3, 4]);
});
