import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { START } from '../support/board.ts';
import { idsOf, outcome, rawDatabase, soundBoard, VERBS } from '../support/scenes.ts';

// Ann holds #1. #2 is todo and waits on #1; #3 is blocked, #4 in review and #5 removed.
const WRITES = [
  ['project.add', ({ ann }) => core.addProject(ann, { name: 'new' })],
  ['project.rename', ({ ann }) => core.renameProject(ann, { project: 'default', name: 'new' })],
  ['project.set', ({ ann }) => core.setProject(ann, { project: 'default', reviewRequired: true })],
  ['project.remove', ({ ann }) => core.removeProject(ann, { project: 'default', confirmed: true })],
  ['task.add', ({ add }) => add()],
  ['task.update', ({ ann }) => core.updateTask(ann, { id: 1, title: 'New' })],
  ['task.remove', ({ ann }) => core.removeTask(ann, { id: 1, confirmed: true })],
  ['task.restore', ({ ann }) => core.restoreTask(ann, { id: 5 })],
  ['task.assign', ({ ann }) => core.assignTask(ann, { id: 2 })],
  ['task.log', ({ ann }) => core.logOnTask(ann, { id: 1, content: 'Note' })],
  ['task.dep.add', ({ ann }) => core.addDependency(ann, { id: 2, on: 3 })],
  ['task.dep.rm', ({ ann }) => core.removeDependency(ann, { id: 2, on: 1 })],
  ...['heartbeat', 'release', 'done', 'fail', 'submit', 'block'].map((verb) => [
    `task.${verb}`,
    ({ ann }) => VERBS[verb](ann, { id: 1 }),
  ]),
  ...['claim', 'unblock'].map((verb) => [`task.${verb}`, ({ bob }) => VERBS[verb](bob, { id: 3 })]),
  ...['approve', 'reject'].map((verb) => [`task.${verb}`, ({ bob }) => VERBS[verb](bob, { id: 4 })]),
  ['config.set', ({ ann, workspace }) => core.setConfig(ann, workspace.configPath, { key: 'user', name: 'ann' })],
];

it.each(WRITES)('%s happens with its event, or not at all', (kind, write) => {
  const board = soundBoard();
  board.add({ dependsOn: [board.held().id] });
  for (const status of ['blocked', 'review', 'todo']) board.taskIn(status);
  core.removeTask(board.ann, { id: 5, confirmed: true });
  const db = rawDatabase(board.path);
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const everything = () => [
    core.readConfig(board.workspace.configPath),
    ...tables.map((name) => db.prepare(`SELECT * FROM ${name}`).all()),
  ];
  const before = everything();
  const after = board.events().at(-1).id;

  db.exec("CREATE TRIGGER no_audit BEFORE INSERT ON events BEGIN SELECT raise(ABORT, 'no audit'); END");
  expect(() => write(board)).toThrow('no audit');
  expect(everything()).toEqual(before);

  db.exec('DROP TRIGGER no_audit');
  write(board);
  const events = board.events({ after });
  expect(events).toMatchObject([{ kind, ts: START }]);
  for (const line of [events[0].detail, core.describeEvent(events[0]).zh]) expect(line).toMatch(/^(?!.*undefined).+$/);
});

it('events come newest first, 50 at a time, or oldest first after an id', () => {
  const { ann, bob } = soundBoard();
  core.addBatch(ann, { items: Array.from({ length: 60 }, () => ({ title: 'T' })) });
  core.nextTask(bob, {});
  const latest = core.listEvents(ann, {});
  expect([latest.items.length, latest.items[0].id, latest.page]).toMatchObject([50, 62, { limit: 50, more: true }]);
  expect(idsOf(core.listEvents(ann, { after: 60 }))).toEqual([61, 62]);
  expect(idsOf(core.listEvents(ann, { actor: 'bob' }))).toEqual([62]);
  expect(idsOf(core.listEvents(ann, { kind: 'task.claim,project.add' }))).toEqual([62, 1]);
  expect(outcome(() => core.listEvents(ann, { kind: 'task.clam' }))).toBe('USAGE');
});
