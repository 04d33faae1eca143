import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';
import { idsOf, outcome, soundBoard, VERBS } from '../support/scenes.ts';

it.each(['claim', 'heartbeat', 'done', 'submit'])('%s waits for prerequisites, unless forced', (verb) => {
  const { ann, add, taskIn, show, events } = soundBoard();
  const pending = show(add({ title: 'First' }));
  const id = add({ dependsOn: [taskIn('done'), pending.id] });
  const { code, details } = refusal(() => VERBS[verb](ann, { id }));
  expect([code, details]).toEqual([
    'DEP_NOT_READY',
    { pending: [{ id: pending.id, code: pending.code, title: 'First', status: 'todo' }] },
  ]);
  VERBS[verb](ann, { id, force: true });
  expect(events().at(-1).data.forced).toEqual(['prerequisites']);
});

it('done names the tasks that it frees, whose brief carries its result', () => {
  const { ann, add, show } = soundBoard();
  const [first, second] = [add(), add()];
  const [one, both] = [add({ dependsOn: [first] }), add({ dependsOn: [first, second] })];
  expect(core.doneTask(ann, { id: first, result: 'Use port 80' }).unblocked).toEqual([one]);
  expect(core.doneTask(ann, { id: second }).unblocked).toEqual([both]);
  expect(core.nextTask(ann, {})).toMatchObject({
    id: one,
    project_name: 'default',
    deps: [{ id: first, result: 'Use port 80' }],
  });
  expect(show(first).dependents.map(({ id }) => id)).toEqual([one, both]);
});

it('an archived prerequisite is finished only if it was done', () => {
  const { ann, add, taskIn, show } = soundBoard();
  const [finished, abandoned] = [taskIn('done'), taskIn('todo')];
  const id = add({ dependsOn: [finished, abandoned] });
  for (const one of [finished, abandoned]) core.moveTask(ann, { id: one, status: 'archive' });
  expect(show(id).waiting_on).toEqual([abandoned]);
});

it('an edge may cross projects, is added once and removed once', () => {
  const { ann, add, show } = soundBoard();
  const on = add();
  const id = add({ project: core.addProject(ann, { name: 'other' }).name });
  expect(core.addDependency(ann, { id, on })).toEqual({ task_id: id, depends_on_id: on });
  expect(outcome(() => core.addDependency(ann, { id, on }))).toBe('EXISTS');
  expect(outcome(() => core.addDependency(ann, { id, on: 99 }))).toBe('NOT_FOUND');
  expect(idsOf(core.listDependencies(ann, { id }))).toEqual([on]);
  core.removeDependency(ann, { id, on });
  expect(outcome(() => core.removeDependency(ann, { id, on }))).toBe('NOT_FOUND');
  expect(show(id).waiting_on).toEqual([]);
});

it.each([1, 2, 3, 4, 5000])('a cycle of %i is refused, and listed in the order of waiting', (length) => {
  const { ann, unchangedBy } = soundBoard();
  const items = Array.from({ length }, (_, n) => ({ title: 'Link', ref: `r${n}`, depends_on: n ? [`r${n - 1}`] : [] }));
  const { ids } = core.addBatch(ann, { items });
  const close = () => core.addDependency(ann, { id: 1, on: length });
  expect(unchangedBy(1, close)).toBe('INVALID_DEP');
  expect(refusal(close).details).toEqual({ cycle: [1, ...ids.reverse()] });
});

it('a diamond is no cycle', () => {
  const { ann, add } = soundBoard();
  const root = add();
  const id = add({ dependsOn: [add({ dependsOn: [root] }), add({ dependsOn: [root] })] });
  expect(outcome(() => core.addDependency(ann, { id, on: root }))).toBe('ok');
});
