import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, testBoard } from '../support/board.ts';

function shop() {
  const board = testBoard();
  const ann = board.as('ann');
  core.addProject(ann, { name: 'shop' });
  core.addProject(ann, { name: 'my blog' });
  core.setDefaultProject(ann, { project: 'shop' });
  const add = (title, more = {}) => core.addTask(ann, { title, project: 'shop', ...more });
  add('Sign-in', { epic: true });
  add('Login form', { parent: '1', labels: 'api', priority: 'high' });
  add('Form for login', { labels: 'api-v2,good first issue', dependsOn: ['2'] });
  add('Later', { defer: '30d' });
  add('Child of later', { parent: '4', due: '1d' });
  add('See http://x 5" wide');
  add('Post', { project: 'my blog' });
  core.assignTask(ann, { id: 3, to: 'bobby' });
  board.advance(8 * core.DAY_MS);
  core.doneTask(board.as('bob'), { id: 6 });
  return ann;
}

const ids = (session, query) => core.listTasks(session, query).items.map(({ id }) => id);

test('each term finds its tasks, and negated finds all the others', () => {
  const ann = shop();
  const FINDS = {
    login: [2, 3],
    '"login form"': [2],
    '“login form”': [2],
    shop: [],
    'http://x': [6],
    '5"': [6],
    '＃２': [2],
    '@BOB': [6],
    'label:api': [2],
    'label:api，api-v2': [2, 3],
    'label:"good first issue"': [3],
    'status：已完成': [6],
    'Priority:high,low': [2],
    'parent:#1': [2],
    'parent:none': [1, 3, 4, 6],
    'older:7d': [1, 2, 3, 4, 5],
    'is:ready': [2],
    'is:waiting': [3, 4],
    'is:deferred': [4, 5],
    'is:overdue': [5],
    'is:unlanded': [],
    'ｉｓ：ｅｐｉｃ': [1],
  };
  for (const [where, found] of Object.entries(FINDS)) {
    expect(ids(ann, { where }), where).toEqual(found);
    const others = [1, 2, 3, 4, 5, 6].filter((id) => !found.includes(id));
    for (const minus of '-－') expect(ids(ann, { where: minus + where }), minus + where).toEqual(others);
  }
  expect(ids(ann, { where: '#2　#3 #6 -status:done' })).toEqual([2, 3]);
  expect(ids(ann, { where: 'project:"my blog"' })).toEqual([7]);
  expect(ids(ann, { where: '-project:shop' })).toEqual([]);
});

test('nothing in a filter is skipped or guessed at', () => {
  const ann = shop();
  const REFUSED = {
    ' ': 'empty',
    'status: done': 'no value',
    'login -': 'no value',
    'label:,': 'no value',
    'status:don': 'idea, todo, doing',
    'is:late': 'ready, waiting, deferred',
    'project:sho': 'my blog, shop',
    '-parent:99': 'no task #99',
    'older:2024': 'unit',
    'label:"good first': 'not closed',
    [Array.from({ length: 33 }, (_, n) => `-w${n}`).join(' ')]: 'more than 32',
    ['x'.repeat(501)]: 'longer than 500',
  };
  for (const [where, cause] of Object.entries(REFUSED))
    expect(refusal(() => ids(ann, { where })).message, where).toContain(cause);
});

test('a list can lead with the open tasks, across its pages', () => {
  const ann = testBoard().as('ann');
  core.addBatch(ann, { items: ['done', 'todo', 'archive', 'idea', 'done'].map((status) => ({ title: 'A', status })) });
  const order = [2, 4, 1, 3, 5];
  expect(ids(ann, { openFirst: true })).toEqual(order);
  for (const offset of [0, 1, 2, 3, 5])
    expect(ids(ann, { openFirst: true, limit: 2, offset })).toEqual(order.slice(offset, offset + 2));
});
