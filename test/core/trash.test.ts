import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { outcome, soundBoard } from '../support/scenes.ts';

const remove = (session, id) => core.removeTask(session, { id, confirmed: true });

it('removing needs confirming', () => {
  const { ann, add, unchangedBy } = soundBoard();
  const id = add();
  expect(unchangedBy(id, () => core.removeTask(ann, { id, confirmed: false }))).toBe('CONFIRM_REQUIRED');
});

it('a removed task takes its edges with it, leaves its events, and its id is not used again', () => {
  const { ann, add, show, events } = soundBoard();
  const [dependent, id] = [add(), add()];
  const { code } = show(id);
  core.addDependency(ann, { id: dependent, on: id });
  expect(remove(ann, id)).toEqual({ id, unblocked: [dependent] });
  expect(outcome(() => show(id))).toBe('NOT_FOUND');
  expect(show(dependent)).toMatchObject({ waiting_on: [], deps: [] });
  expect(events({ task: code }).map(({ kind }) => kind)).toEqual(['task.add', 'task.remove']);
  expect(add()).toBe(id + 1);
});

it.each(core.STATUSES)('a task in %s comes back whole, with its log and edges', (status) => {
  const { ann, add, show } = soundBoard();
  const id = add({ status, key: 'k', labels: 'a', dependsOn: [add()] });
  const dependent = add({ dependsOn: [id] });
  core.logOnTask(ann, { id, content: 'A note' });
  const before = [show(id), show(dependent)];
  remove(ann, id);
  core.restoreTask(ann, { id: before[0].code });
  expect([show(id), show(dependent)]).toEqual(before);
  expect(outcome(() => core.restoreTask(ann, { id }))).toBe('INVALID_STATUS');
});

it('a held task comes back free', () => {
  const { ann, held } = soundBoard();
  const { id } = remove(ann, held().id);
  expect(core.restoreTask(ann, { id })).toMatchObject({ status: 'todo', assignee: null, claim_id: null });
});

it('restoring drops a key since reused, and an edge that would close a cycle', () => {
  const { ann, add, show } = soundBoard();
  const first = add();
  const id = add({ key: 'k', dependsOn: [first] });
  const last = add({ dependsOn: [id] });
  remove(ann, id);
  add({ key: 'k' });
  core.addDependency(ann, { id: first, on: last });
  expect(core.restoreTask(ann, { id }).external_key).toBeNull();
  expect([...show(id).deps, ...show(id).dependents]).toHaveLength(1);
});

it('an edge between two removed tasks returns with the second', () => {
  const { ann, add, show } = soundBoard();
  const ids = [add(), add({ dependsOn: [1] })];
  for (const id of ids) remove(ann, id);
  for (const id of ids) core.restoreTask(ann, { id });
  expect(show(2).waiting_on).toEqual([1]);
});
