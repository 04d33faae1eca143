import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, testBoard } from '../support/board.ts';
import { undoBulk } from '../support/undo.ts';

/** Tasks numbered from 1, each with these fields. */
function boardOf(...tasks) {
  const board = testBoard();
  const ann = board.as('ann');
  for (const fields of tasks) core.addTask(ann, { title: 'Task', ...fields });
  const all = () => core.listTasks(ann, { allProjects: true }).items;
  return {
    board,
    ann,
    all,
    statuses: () => all().map(({ status }) => status),
    move: (ids, status, more = {}) => core.moveTasks(ann, { ids, ...more }, { status }),
  };
}

const idsIn = ({ outcomes }) => outcomes.map(({ task }) => task.id);
/** Two epics of two tasks each. The second epic waits on the first. */
const PHASES = [{ epic: true }, { parent: '1' }, { parent: '1', dependsOn: ['2'] }].concat([
  { epic: true, dependsOn: ['1'] },
  { parent: '4' },
  { parent: '4' },
]);

test('a list keeps its order, and a range skips removed tasks and other projects', () => {
  const { ann, move } = boardOf({}, {}, {}, {}, {}, {});
  core.addProject(ann, { name: 'other' });
  core.updateTask(ann, { id: 3, project: 'other' });
  core.removeTask(ann, { id: 4, confirmed: true });
  expect(idsIn(move('#6，２－5、1,6', 'idea'))).toEqual([6, 2, 5, 1]);
  const REFUSED = { '1-999999999999': 'NOT_FOUND', '1,4': 'NOT_FOUND', '4-4': 'NOT_FOUND', '5-2': 'USAGE' };
  for (const [ids, code] of Object.entries({ ...REFUSED, '1-3': 'USAGE', ',': 'USAGE', '1,x': 'USAGE' }))
    expect(refusal(() => move(ids, 'todo')).code, ids).toBe(code);
});

test('one refusal changes nothing, and names its task', () => {
  const { board, all, move } = boardOf({}, { dependsOn: ['1'] }, { dependsOn: ['2'] }, {});
  core.claimTask(board.as('bob'), { id: 1 });
  const before = all();
  expect(refusal(() => move('4,3,2,1', 'done'))).toMatchObject({ code: 'CONFLICT', details: { task_id: 1 } });
  expect(all()).toEqual(before);
  expect(refusal(() => move('2,3', 'dne')).message).toMatch(/^"dne" is not a valid status/);
});

test('a filter needs confirming, and a dry run lists what would change', () => {
  const { ann, statuses, move } = boardOf({ labels: 'api' }, { labels: 'api', status: 'idea' }, { labels: 'api-v2' });
  const where = 'label:api';
  expect(refusal(() => move(undefined, 'idea', { where })).code).toBe('CONFIRM_REQUIRED');
  expect(refusal(() => core.removeTasks(ann, { ids: '1,2' }, {})).code).toBe('CONFIRM_REQUIRED');
  for (const unsafe of ['', '-', '-lable:api'])
    expect(refusal(() => move(undefined, 'idea', { where: unsafe, confirmed: true })).code).toBe('USAGE');
  expect(idsIn(move(undefined, 'idea', { where, dryRun: true }))).toEqual([1]);
  expect(statuses()).toEqual(['todo', 'idea', 'todo']);
  expect(idsIn(move(undefined, 'idea', { where, confirmed: true }))).toEqual([1, 2]);
  expect(statuses()).toEqual(['idea', 'idea', 'todo']);
});

test.each(['1-6', '6,5,4,3,2,1', '5,3,6,2'])('%s finishes a plan, reopens it and is undone', (ids) => {
  const { ann, statuses, move } = boardOf(...PHASES);
  const finished = move(ids, 'done');
  expect(statuses()).toEqual(Array(6).fill('done'));
  expect(finished.others).toEqual(ids === '5,3,6,2' ? [1, 4] : []);
  undoBulk(ann, finished.undoable);
  expect(statuses()).toEqual(Array(6).fill('todo'));
  move(ids, 'done');
  move(ids, 'todo');
  expect(statuses()).toEqual(Array(6).fill('todo'));
});

test('parents are removed, restored and moved to a project along with their children', () => {
  const { ann, all } = boardOf(...PHASES);
  const shape = () => all().map(({ id, parent_id, status, waiting_on }) => [id, parent_id, status, waiting_on]);
  core.doneTask(ann, { id: 2 });
  const before = shape();
  const { undoable } = core.removeTasks(ann, { ids: '1-6', confirmed: true }, {});
  expect(all()).toEqual([]);
  undoBulk(ann, undoable);
  expect(shape()).toEqual(before);
  const { id: project } = core.addProject(ann, { name: 'other' });
  core.changeTasks(ann, { ids: '1-6' }, (session, id) => core.updateTask(session, { id, project }));
  expect(all().map((task) => task.project_id)).toEqual(Array(6).fill(project));
  expect(shape()).toEqual(before);
});

test('an epic that is archived with its open children does not count as finished', () => {
  const { ann, all, move } = boardOf(...PHASES);
  core.doneTask(ann, { id: 2 });
  const archived = move('3,2,1', 'archive');
  expect(all()[4].waiting_on).toEqual([1]);
  expect(core.bulkCaveat(ann, archived).en).toContain('#4');
});

test('an undo is all or nothing too', () => {
  const { board, ann, statuses, move } = boardOf({ status: 'idea' }, { status: 'idea' });
  const { undoable } = move('1,2', 'todo');
  core.claimTask(board.as('bob'), { id: 1 });
  expect(refusal(() => undoBulk(ann, undoable)).code).toBe('CONFLICT');
  expect(statuses()).toEqual(['doing', 'todo']);
});

test.each([
  [{ top: true }, [5, 3, 4, 1, 2]],
  [{ before: 2 }, [1, 5, 3, 4, 2]],
  [{ after: 1 }, [1, 5, 3, 4, 2]],
])('tasks placed with %j keep the order given', (placement, order) => {
  const { ann, all } = boardOf({}, {}, {}, {}, {});
  core.moveTasks(ann, { ids: '5,3-4' }, placement);
  expect(all().map(({ id }) => id)).toEqual(order);
});

test.each([{ before: 2 }, { after: 1 }])('placing many tasks with %j makes room once, and is undone', (placement) => {
  const { ann, all } = boardOf();
  core.addBatch(ann, { items: Array(1100).fill({ title: 'Task' }) });
  const ids = all().map(({ id }) => id);
  const { undoable } = core.moveTasks(ann, { ids: '4-1100' }, placement);
  expect(all().map(({ id }) => id)).toEqual([1, ...ids.slice(3), 2, 3]);
  expect(core.listEvents(ann, { limit: 2000 }).items.filter(({ data }) => data.shifted)).toHaveLength(1);
  undoBulk(ann, undoable);
  expect(all().map(({ id }) => id)).toEqual(ids);
});

test('several prerequisites are added together, or not at all, and undone together', () => {
  const { ann, all } = boardOf({}, {}, {}, { dependsOn: ['3'] });
  expect(refusal(() => core.addDependencies(ann, { ids: '3' }, { on: '1,4' })).code).toBe('INVALID_DEP');
  const { undoable } = core.addDependencies(ann, { ids: '3' }, { on: '1-2' });
  expect(all()[2].waiting_on).toEqual([1, 2]);
  undoBulk(ann, undoable);
  expect(all()[2].waiting_on).toEqual([]);
});

test('a message that stops a bulk finish is delivered by the refusal', () => {
  const { board, ann, statuses, move } = boardOf({}, {});
  move('1,2', 'doing');
  core.tellTask(board.as('bob'), { id: 2, content: 'Mind the cache' });
  expect(refusal(() => core.moveTasks(ann, { ids: '1,2' }, { status: 'done' })).code).toBe('UNREAD');
  move('1,2', 'done');
  expect(statuses()).toEqual(['done', 'done']);
});
