/** Parents, epics and dates through every way in and out. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { importTasks } from '../../src/core/data/transfer/main.ts';
import * as core from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';
import { soundBoard } from '../support/scenes.ts';
import { exported, imported } from './exporting.ts';

function importing() {
  const board = soundBoard();
  const read = (text) => importTasks(board.ann, { from: Buffer.from(text), name: 'f' });
  const all = () => core.listTasks(board.ann, { allProjects: true }).items.sort((a, b) => a.id - b.id);
  const ready = () => core.listReady(board.ann, { allProjects: true }).items.map(({ id }) => id);
  return {
    ...board,
    read,
    all,
    ready,
    items: (...items) => read(JSON.stringify(items.map((item) => ({ title: item.key, ...item })))),
    /** Finishes whatever is ready until nothing is, and returns what is left. */
    drain() {
      for (let ids = ready(); ids.length; ids = ready()) for (const id of ids) core.doneTask(board.ann, { id });
      return all().filter(({ done_at }) => done_at === null);
    },
  };
}
const chain = (length, first = 0) =>
  Array.from({ length }, (_, n) => ({ key: `k${first + n}`, ...(first + n > 0 && { parent: `k${first + n - 1}` }) }));

describe('an import', () => {
  test('closes an epic whose children are done, and reopens it for a new child', () => {
    const board = importing();
    board.items({ key: 'c', parent: 'e', status: 'done' }, { key: 'e', epic: true, priority: 'high' });
    expect(board.all()).toMatchObject([
      { parent_id: 2, priority: 'high' },
      { epic: true, status: 'done' },
    ]);
    board.items({ key: 'd', parent: 'e', due: '2031-03-04T10:00Z', defer: '1d' });
    expect(board.all().slice(1)).toMatchObject([
      { status: 'todo' },
      { parent_id: 2, due_at: Date.UTC(2031, 2, 4, 10) },
    ]);
    expect(board.ready()).toEqual([]);
  });

  test('nests to the limit and no further, counting the parents on the board', () => {
    const board = importing();
    const { nesting } = core.LIMITS;
    expect(refusal(() => board.items(...chain(nesting + 1))).code).toBe('TOO_LARGE');
    board.items(...chain(nesting - 2));
    expect(refusal(() => board.items(...chain(3, nesting - 2))).code).toBe('TOO_LARGE');
    expect(board.items(...chain(2, nesting - 2))).toMatchObject({ inserted: 2, warnings: [] });
  });

  test('makes a parent in another project depend on its child', () => {
    const board = importing();
    const { warnings } = board.read('id,title,project,parent\n1,P,a,\n2,C,b,1\n');
    expect(board.all()).toMatchObject([{ waiting_on: [2] }, { parent_id: null }]);
    expect(warnings).toMatchObject([{ message: expect.stringContaining('another project') }]);
  });

  test('never leaves a deadlock, whatever the links and however the store is split', () => {
    const name = fc.integer({ min: 0, max: 6 }).map((n) => `k${n}`);
    const links = fc.record({ parent: fc.option(name), depends_on: fc.array(name, { maxLength: 2 }) });
    const property = fc.property(fc.array(links, { minLength: 7, maxLength: 7 }), fc.nat(6), (all, split) => {
      const board = importing();
      const items = all.map((item, n) => ({ key: `k${n}`, ...item }));
      board.items(...items.slice(split));
      board.items(...items);
      expect(board.drain()).toEqual([]);
    });
    fc.assert(property, { seed: 15, numRuns: 40 });
  });
});

describe('a store whose parents were imported as dependencies', () => {
  const STORE = [{ key: 'first' }, { key: 'p', depends_on: ['first'] }, { key: 'c', parent: 'p' }];

  function importedEarlier() {
    const board = importing();
    board.items({ key: 'first' }, { key: 'p', depends_on: ['first', 'c'] }, { key: 'c', depends_on: ['first'] });
    return board;
  }

  test('is left as it is', () => {
    const board = importedEarlier();
    const before = board.events();
    expect(board.items(...STORE)).toMatchObject({ inserted: 0, dependencies: 0, warnings: [] });
    expect(board.events()).toEqual(before);
  });

  test('gets real children when it grows, so that a new one does not wait on its sibling', () => {
    const board = importedEarlier();
    const grown = [...STORE, { key: 'd', parent: 'p' }, { key: 'g', parent: 'c' }];
    expect(board.items(...grown)).toMatchObject({ inserted: 2, warnings: [] });
    core.doneTask(board.ann, { id: 1 });
    expect([board.ready(), board.show(2).waiting_on]).toEqual([
      [4, 5],
      [3, 4],
    ]);
    expect(board.drain()).toEqual([]);
  });
});

describe('our own export', () => {
  /** In shop: epic 1, its children 2 and 3, and 3 was found in 2. In shed: 4, also found in 2. */
  function family() {
    const board = importing();
    const { ann } = board;
    for (const name of ['shop', 'shed']) core.addProject(ann, { name });
    core.addTask(ann, { project: 'shop', title: 'Epic', epic: true, due: '2031-03-04' });
    core.addTask(ann, { title: 'One', parent: '1' });
    core.claimTask(ann, { id: 2 });
    core.addTask(ann, { title: 'Two', parent: '1', defer: '3d' });
    core.addTask(ann, { project: 'shed', title: 'Aside' });
    core.releaseTask(ann, { id: 2 });
    return board;
  }
  const edited = (text, id, fields) =>
    text.replace(new RegExp(`^\\{"type":"task","id":${id},.*$`, 'm'), (line) =>
      JSON.stringify({ ...JSON.parse(line), ...fields }),
    );

  test.for(['jsonl', 'csv'])('as %s brings all five fields to a board with other ids', (format) => {
    const [source, busy] = [family(), importing()];
    core.addTask(busy.ann, { title: 'Here' });
    busy.read(exported(source, { project: 'shop', format }));
    expect(busy.all().slice(1)).toMatchObject([
      { epic: true, due_at: source.show(1).due_at },
      { epic: false, parent_id: 2, found_in: null },
      { parent_id: 2, found_in: 3, defer_until: source.show(3).defer_until },
    ]);
    expect(busy.ready().sort()).toEqual([1, 3]);
  });

  test("does not take another project's id for one of this board", () => {
    const busy = importing();
    busy.items({ key: 'a' }, { key: 'b' });
    imported(busy, exported(family(), { project: 'shed' }));
    expect(busy.show(3)).toMatchObject({ title: 'Aside', found_in: null });
  });

  test.for([
    [2, { parent_id: 9 }, /parent_id is 9/],
    [2, { found_in: 9 }, /found_in is 9/],
    [4, { parent_id: 1 }, /project of its parent/],
    [1, { parent_id: 2 }, /parent_id closes a cycle/],
    [1, { parent_id: 1 }, /parent_id closes a cycle/],
    [1, { status: 'review' }, /epic cannot be in review/],
  ])('is refused when task %i is edited to %j', ([id, fields, cause]) => {
    expect(refusal(() => imported(importing(), edited(exported(family()), id, fields))).message).toMatch(cause);
  });

  test('is refused when a child depends on its parent', () => {
    const edge = '{"type":"dependency","task_id":2,"depends_on_id":1,"created_at":0}';
    const text = exported(family()).replace('{"type":"end"}', `${edge}\n$&`);
    expect(refusal(() => imported(importing(), text)).code).toBe('INVALID_DEP');
  });

  test('leaves out a parent that would deadlock with what this board has added', () => {
    const [source, other] = [family(), importing()];
    imported(other, exported(source));
    core.addDependency(other.ann, { id: 4, on: 1 });
    core.addTask(source.ann, { title: 'Late', parent: '1', dependsOn: [4] });
    const { warnings } = imported(other, exported(source));
    expect(warnings[0].message.en).toContain('#5 is not a child of #1');
    expect(other.show(5).parent_id).toBeNull();
  });
});
