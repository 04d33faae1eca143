import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { idsOf, outcome, soundBoard } from '../support/scenes.ts';

it.each([
  ['Fix the LOGIN page', 'page login', true],
  ['Fix the login page', 'login logout', false],
  ['整理会议记录', '会议', true],
  ['문서 정리', '문서', true],
  ['ПРИВЕТ мир', 'привет МИР', true],
  ['ÉCOLE', 'école', true],
  ['école', 'ecole', false],
  ['ΟΔΟΣ', 'οδος', true],
  ['οδος', 'ΟΔΟΣ', true],
  ['STRAẞE', 'straße', true],
  ['straße', 'STRAẞE', true],
  ['izmir', 'İZMİR', true],
  ['ILIK', 'ılık', true],
  ['Launch 🧑‍🚀', '🚀', true],
  ['100% sure', '0%', true],
  ['100 sure', '0%', false],
  ['a-b', 'a_b', false],
  ['C:\\temp', ':\\t', true],
  ['é[1]*?', 'É[1]*?', true],
  ['éx', 'é?', false],
  [`it's "so"`, `'s "so"`, true],
])('in %j, the search %j finds something: %s', (title, q, found) => {
  const { ann, add } = soundBoard();
  const id = add({ title });
  expect(idsOf(core.searchTasks(ann, { q }))).toEqual(found ? [id] : []);
});

it('looks in the title, content, result, labels and project name, and at the whole code', () => {
  const { ann, add } = soundBoard();
  add({ title: '-' });
  core.addProject(ann, { name: 'Garden' });
  const id = add({ title: 'alpha', content: 'beta', labels: 'gamma,zeta', project: 'Garden' });
  const { code } = core.doneTask(ann, { id, result: 'delta' });
  const { items } = core.searchTasks(ann, { q: `lph BET amm elt gard ${code.toLowerCase()}` });
  expect(items).toMatchObject([{ id, project_name: 'Garden' }]);
  for (const q of [code.slice(0, -1), '"', 'gamma","zeta']) expect(core.searchTasks(ann, { q }).items).toEqual([]);
});

it('covers all projects unless one is given, latest update first', () => {
  const { ann, add, advance } = soundBoard();
  const [first, second] = [add(), add({ project: core.addProject(ann, { name: 'other' }).name })];
  advance(1);
  core.updateTask(ann, { id: first, priority: 'low' });
  expect(idsOf(core.searchTasks({ ...ann, project: 'other' }, { q: 'task' }))).toEqual([first, second]);
  expect(idsOf(core.searchTasks(ann, { q: 'task', project: 'other' }))).toEqual([second]);
});

it('refuses no words, and takes hundreds', () => {
  const { ann, add } = soundBoard();
  const words = Array.from({ length: 500 }, (_, n) => String.fromCodePoint(0x4e00 + n));
  const id = add({ content: words.join('') });
  expect(outcome(() => core.searchTasks(ann, { q: ' ' }))).toBe('USAGE');
  expect(idsOf(core.searchTasks(ann, { q: words.join(' ') }))).toEqual([id]);
});

it('limits the text by characters, as a title is, so that any title can be searched for', () => {
  const { ann, add } = soundBoard();
  const title = '🚀'.repeat(core.LIMITS.titleChars);
  const id = add({ title });
  expect(idsOf(core.searchTasks(ann, { q: title }))).toEqual([id]);
  expect(outcome(() => core.searchTasks(ann, { q: `${title}x` }))).toBe('TOO_LARGE');
});
