import { describe, expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { START } from '../support/board.ts';
import { MINUTE, soundBoard } from '../support/scenes.ts';

// The events that ann's move of her own task leaves. Out of done or archive, an update reopens the task first.
// biome-ignore format: a table
const EVENTS = {
  //        to idea   todo       doing           blocked         review           done      archive
  idea:    ['',       'update',  'claim',        'block',        'submit',        'done',   'update'],
  todo:    ['update', '',        'claim',        'block',        'submit',        'done',   'update'],
  doing:   ['update', 'release', '',             'block',        'submit',        'done',   'update'],
  blocked: ['update', 'unblock', 'claim',        '',             'submit',        'done',   'update'],
  review:  ['update', 'reject',  'claim',        'block',        '',              'approve', 'update'],
  done:    ['update', 'update',  'update claim', 'update block', 'update submit', '',       'update'],
  archive: ['update', 'update',  'update claim', 'update block', 'update submit', 'update done', ''],
};

describe.each([
  ['move', core.moveTask],
  ['update', core.updateTask],
])('%s is the verb for its target', (_name, move) => {
  it.each(Object.entries(EVENTS))('from %s', (from, expected) => {
    const { ann, bob, taskIn, events } = soundBoard();
    const verbs = core.STATUSES.map((status) => {
      const id = taskIn(from);
      const after = events().at(-1).id;
      expect(move(from === 'review' ? bob : ann, { id, status }).status).toBe(status);
      return events({ after })
        .map(({ kind }) => kind.replace('task.', ''))
        .join(' ');
    });
    expect(verbs).toEqual(expected);
  });

  it('with that verb’s checks', () => {
    const { ann, add, taskIn, unchangedBy } = soundBoard();
    const own = taskIn('review');
    expect(unchangedBy(own, () => move(ann, { id: own, status: 'done' }))).toBe('CONFLICT');
    for (const status of ['doing', 'review', 'done']) {
      const id = add({ status: 'archive', dependsOn: [own] });
      expect(unchangedBy(id, () => move(ann, { id, status }))).toBe('DEP_NOT_READY');
    }
  });
});

it.each(core.STATUSES.filter((status) => status !== 'todo'))('a move to %s keeps its reason in the log', (status) => {
  const { ann, add, log } = soundBoard();
  const id = add();
  core.moveTask(ann, { id, status, reason: 'Because' });
  expect(log(id)).toEqual([expect.stringContaining('Because')]);
});

it('reopening clears the finish and the assignee, and dependents wait again', () => {
  const { bob, add, taskIn, show } = soundBoard();
  const id = taskIn('done');
  const dependent = add({ dependsOn: [id] });
  expect(core.moveTask(bob, { id, status: 'todo' })).toMatchObject({ done_at: null, assignee: null });
  expect(show(dependent).waiting_on).toEqual([id]);
});

it('moves between done and archive keep the finishing time', () => {
  const { bob, taskIn, advance } = soundBoard();
  const id = taskIn('done');
  advance(MINUTE);
  for (const status of ['archive', 'done'])
    expect(core.moveTask(bob, { id, status })).toMatchObject({ status, done_at: START });
});

it('an update that is refused in part changes nothing', () => {
  const { bob, held, unchangedBy } = soundBoard();
  const { id } = held();
  expect(unchangedBy(id, () => core.updateTask(bob, { id, title: 'New', status: 'todo' }))).toBe('CONFLICT');
});

it('an update can move and assign at once', () => {
  const { ann, held } = soundBoard();
  expect(core.updateTask(ann, { ...held(), status: 'todo', assignee: 'bob' })).toMatchObject({
    status: 'todo',
    assignee: 'bob',
  });
});
