import { describe, expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';
import { idsOf, LEASE, outcome, rawDatabase, soundBoard } from '../support/scenes.ts';

it('next takes reservations first, then by priority and position, as ready lists them', () => {
  const { ann, person, add } = soundBoard();
  const [low, second, first, high, reserved, others] = ['low', 'normal', 'normal', 'high', 'low', 'high'].map(
    (priority) => add({ priority }),
  );
  core.moveTask(person, { id: first, top: true });
  core.assignTask(person, { id: reserved, to: 'ann' });
  core.assignTask(person, { id: others, to: 'bob' });
  const order = [reserved, high, first, second, low];
  expect(idsOf(core.listReady(ann, {}))).toEqual(order);
  expect(order.map(() => core.nextTask(ann, {}).id)).toEqual(order);
});

it('next filters by status and label', () => {
  const { ann, add } = soundBoard();
  add({ labels: 'docs' });
  const [idea, labelled] = [add({ status: 'idea' }), add({ labels: 'ui,api' })];
  expect(core.nextTask(ann, { label: 'api' }).id).toBe(labelled);
  expect(core.nextTask(ann, { status: 'idea,blocked' }).id).toBe(idea);
  expect(outcome(() => core.nextTask(ann, { status: 'done' }))).toBe('USAGE');
});

describe('finding nothing, next', () => {
  it('counts what is left, whatever the filters', () => {
    const { bob, person, add, taskIn } = soundBoard();
    for (const status of core.STATUSES) taskIn(status);
    add({ dependsOn: [1] });
    core.assignTask(person, { id: add(), to: 'ann' });
    const details = {
      ready: 1,
      waiting: 1,
      deferred: 0,
      reserved: 1,
      doing: 1,
      blocked: 1,
      review: 1,
      finished: false,
    };
    expect(refusal(() => core.nextTask(bob, { label: 'none' }))).toMatchObject({ code: 'NO_TASK', details });
  });

  it.each([[[]], [['idea', 'done', 'archive']]])('says that all is finished on a board of %j', (statuses) => {
    const { bob, taskIn } = soundBoard();
    for (const status of statuses) taskIn(status);
    expect(refusal(() => core.nextTask(bob, {}))).toMatchObject({ code: 'NO_TASK', details: { finished: true } });
  });
});

it('ready lists a lapsed task as it will be, and writes nothing', () => {
  const { bob, held, show, advance, path } = soundBoard();
  const { id } = held();
  advance(LEASE);
  const watcher = rawDatabase(path);
  const version = watcher.pragma('data_version');
  const [listed] = core.listReady(bob, {}).items;
  expect(watcher.pragma('data_version')).toEqual(version);
  expect(listed).toMatchObject({ id, status: 'todo', assignee: null, lapses: 1 });
  expect(show(id)).toMatchObject(listed);
});

it('ready gives all of 130 tasks, or says that there are more', () => {
  const { ann } = soundBoard();
  core.addBatch(ann, { items: Array.from({ length: 130 }, () => ({ title: 'One of many' })) });
  expect(core.listReady(ann, {}).items).toHaveLength(130);
  expect(core.listReady(ann, { limit: 130 }).page).toBeUndefined();
  expect(core.listReady(ann, { limit: 2, offset: 5 })).toMatchObject({
    items: [{ id: 6 }, { id: 7 }],
    page: { offset: 5, limit: 2, more: true, total: 130 },
  });
});
