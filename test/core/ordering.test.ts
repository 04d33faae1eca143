import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { idsOf, soundBoard } from '../support/scenes.ts';

it.each([
  [{ id: 3, top: true }, [3, 1, 2]],
  [{ id: 1, top: true }, [1, 2, 3]],
  [{ id: 3, before: 2 }, [1, 3, 2]],
  [{ id: 2, before: 1 }, [2, 1, 3]],
  [{ id: 1, after: 2 }, [2, 1, 3]],
  [{ id: 1, after: 3 }, [2, 3, 1]],
])('placing %o gives %o', (placement, order) => {
  const { ann, add } = soundBoard();
  for (const _ of order) add();
  core.moveTask(ann, placement);
  expect(idsOf(core.listTasks(ann, {}))).toEqual(order);
});

it('one gap can be split without end, and positions stay whole', () => {
  const { ann, add } = soundBoard();
  const order = [add(), add()];
  for (let count = 0; count < 40; count++) order.splice(1, 0, core.moveTask(ann, { id: add(), after: 1 }).id);
  const list = core.listTasks(ann, {});
  expect(idsOf(list)).toEqual(order);
  expect(list.items.filter(({ position }) => !Number.isInteger(position))).toEqual([]);
});

it('a task goes last in a project that it moves to', () => {
  const { ann, add } = soundBoard();
  const id = add();
  const project = core.addProject(ann, { name: 'other' }).name;
  const there = [add({ project }), add({ project })];
  core.updateTask(ann, { id, project });
  expect(idsOf(core.listTasks(ann, { project }))).toEqual([...there, id]);
});

it.each([{}, { before: 1 }, { before: 3 }, { top: true, after: 2 }])(
  'the placement %o makes no sense, and is refused',
  (placement) => {
    const { ann, add, unchangedBy } = soundBoard();
    const [id] = [add(), add(), add({ project: core.addProject(ann, { name: 'other' }).name })];
    expect(unchangedBy(id, () => core.moveTask(ann, { id, ...placement }))).toBe('USAGE');
  },
);
