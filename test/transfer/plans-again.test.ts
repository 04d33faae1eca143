/** Importing a plan that the board has seen, or one that only looks like it. */
import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { importTasks } from '../../src/core/data/transfer/main.ts';
import * as core from '../../src/core/index.ts';
import { planning, text } from './planning.ts';

const plan = (title: string, ...names: string[]) =>
  text(
    `# ${title}`,
    ...names.flatMap((name, index) => [`## Task ${index + 1}: ${name}`, `Make the ${name}.`, '- [ ] Commit']),
  );
const LAMP = plan('Lamp', 'base', 'shade', 'cord');

const list = (...titles: string[]) => text(...titles.map((title) => `- [ ] ${title}`));
const changed = ({ changes = [] }: core.ImportResult) => changes.map(({ id, fields }) => `${id} ${fields}`);

test.each([
  ['unchanged', LAMP, []],
  ['ticked', LAMP.replace('[ ]', '[x]'), ['2 content,status']],
  ['with a new title', LAMP.replace('Lamp', 'Light'), ['1 title']],
  ['with a task reworded', LAMP.replaceAll('shade', 'shades'), ['3 title,content']],
  ['with new text', `${LAMP}Use copper.\n`, ['4 content']],
  ['with a task removed', plan('Lamp', 'shade', 'cord'), ['2 status', '3 title,depends_on', '4 title']],
])('the board follows a plan that is %s, and follows it back', (_, content, changes) => {
  const board = planning();
  board.bring(LAMP);
  const before = board.outline();
  expect(changed(board.bring(content, { dryRun: true }))).toEqual(changes);
  expect(board.outline()).toEqual(before);
  const result = board.bring(content);
  expect([result.inserted, result.said, changed(result)]).toEqual([0, '', changes]);
  expect(changed(board.bring(content))).toEqual([]);
  expect(board.bring(LAMP).inserted).toBe(0);
  expect(board.outline()).toEqual(before);
});

test('inserting and swapping renumber the tasks, and none takes the place of another', () => {
  const board = planning();
  board.bring(LAMP);
  expect(board.bring(plan('Lamp', 'base', 'stem', 'cord', 'shade'))).toMatchObject({ inserted: 1, said: '' });
  expect(board.outline().slice(2)).toEqual(['3 Task 4: shade ^1 <4', '4 Task 3: cord ^1 <5', '5 Task 2: stem ^1 <2']);
  const inOrder = board.all().sort((a, b) => a.position - b.position);
  expect(inOrder.map(({ id }) => id)).toEqual([1, 2, 5, 4, 3]);
});

test('a reworded task that inherits the number of a dropped one keeps its own place', () => {
  const board = planning();
  board.bring(plan('Lamp', 'base', 'left arm', 'right arm'));
  board.bring(plan('Lamp', 'base', 'right arms'));
  expect(board.outline().slice(2)).toEqual(['3 Task 2: left arm =archive ^1 <2', '4 Task 2: right arms ^1 <2']);
});

test('other work under an old number is a new task', () => {
  const board = planning();
  board.bring(text('# Shop', '## Task 1: Take payment', '## Task 2: Send a receipt'));
  board.bring(text('# Shop', '## Task 1: Take payment', '## Task 2: Count the stock'));
  expect(board.outline().slice(2)).toEqual([
    '3 Task 2: Send a receipt =archive ^1 <2',
    '4 Task 2: Count the stock ^1 <2',
  ]);
});

test('tasks that were started or edited are left alone and named, but a log line stops nothing', () => {
  const board = planning();
  board.bring(LAMP);
  core.claimTask(board.person, { id: 2 });
  core.updateTask(board.person, { id: 3, priority: 'high' });
  core.logOnTask(board.person, { id: 4, content: 'Two metres' });
  const before = [board.show(2), board.show(3)].map(({ title, content, status }) => ({ title, content, status }));
  const result = board.bring(plan('Lamp', 'shades', 'cord'));
  expect([board.show(2), board.show(3)]).toMatchObject(before);
  expect(changed(result)).toEqual(['4 title']);
  expect(result.said).toMatch(/#3 .* does not follow.*\n.*rewording of #3.*\n.*#2 .* no longer in the file/);
});

test('a task that still waits on an archived one is named', () => {
  const board = planning();
  board.bring(LAMP);
  core.updateTask(board.person, { id: 4, priority: 'high' });
  expect(board.bring(plan('Lamp', 'base', 'cord')).said).toContain('#3 is archived unfinished, and holds up #4');
});

test('a checklist follows a reworded, a dropped and a nested line', () => {
  const board = planning();
  board.bring(list('Water 5 plants', 'Sweep the yard', 'Oil the gate', '给仓库盘点库存'));
  board.bring(`${list('Water 9 plants', 'Sweep the yard')}  ${list('给仓库盘点全部库存')}`);
  expect(board.outline()).toEqual([
    '1 Water 9 plants',
    '2 Sweep the yard',
    '3 Oil the gate =archive',
    '4 给仓库盘点全部库存 ^2',
  ]);
});

test('a moved file is followed, and a copy of one that is still there changes nothing', () => {
  const board = planning();
  board.bring(LAMP);
  const shorter = plan('Lamp', 'base', 'shade');
  expect(board.bring(shorter, { name: 'copy.md' })).toMatchObject({ inserted: 0 });
  expect(board.show(4).status).toBe('todo');
  rmSync(path.join(board.home, 'plan.md'));
  expect(changed(board.bring(shorter, { name: 'copy.md' }))).toEqual(['4 status']);
});

test('a stream is followed, but archives nothing and keeps the links to what it lacks', () => {
  const board = planning();
  board.bring(LAMP);
  const from = Buffer.from(plan('Lamp', 'shade', 'cord').replace('[ ]', '[x]'));
  expect(importTasks(board.person, { from, name: 'stdin' }).warnings[0].message).toContain('still on the board: #2');
  expect(board.outline().slice(1, 3)).toEqual(['2 Task 1: base ^1', '3 Task 1: shade =done ^1 <2']);
});

test('another format replaces the first reading, and is remembered', () => {
  const board = planning();
  board.bring(list('Dig', 'Sow'));
  expect(board.bring(list('Dig', 'Sow'), { format: 'plan' }).inserted).toBe(0);
  expect(board.bring(list('Dig', 'Sow')).format).toBe('plan');
  expect(board.outline()).toEqual(['1 Dig', '2 Sow <1']);
});

test("an older release's checklist is never doubled or archived", () => {
  const board = planning();
  for (const title of ['Water 5 plants', 'Sweep the yard', 'Oil the gate', 'Mow'])
    core.addTask(board.person, { title, key: `markdown:${title[0]}@1` });
  const result = board.bring(`${list('Water 9 plants', 'Mow')}- [x] Sweep the yard\n`);
  expect([result.inserted, result.said]).toEqual([0, expect.stringContaining('#1 "Water 5 plants" may belong')]);
  expect(board.outline()).toEqual(['1 Water 5 plants', '2 Sweep the yard =done', '3 Oil the gate', '4 Mow']);
});

test("a piece of another tool's export archives nothing", () => {
  const board = planning();
  const bead = (id: number) =>
    JSON.stringify({ id: `bd-${id}`, title: `Part ${id}`, status: 'open', issue_type: 'task' });
  board.bring(text(bead(1), bead(2), bead(3)), { name: 'issues.jsonl' });
  board.bring(text(bead(1), bead(2)), { name: 'issues.jsonl' });
  expect(board.ready()).toHaveLength(3);
});

test.each([
  ['the same file and title', plan('Lamp', 'seat', 'legs', 'cord'), 'plan.md'],
  ['the same tasks', plan('Torch', 'base', 'shade', 'cord'), 'torch.md'],
])('another plan with %s is kept apart', (_, content, name) => {
  const board = planning();
  board.bring(LAMP);
  expect(board.bring(content, { name }).inserted).toBe(4);
  expect([board.bring(LAMP).inserted, board.bring(content, { name }).inserted]).toEqual([0, 0]);
});

test('a card that moved to another lane is the same card', () => {
  const board = planning();
  board.bring(text('## To do', '- [ ] Base', '- [ ] Shade', '## Done'));
  expect(board.bring(text('## To do', '- [ ] Shade #silk', '- [ ] Cord', '## Done', '- [x] Base')).inserted).toBe(1);
});

test('a plan that came in as a checklist stays one, even when edited, and another with the same steps is a plan', () => {
  const board = planning();
  board.bring(LAMP, { format: 'markdown' });
  expect(board.bring(LAMP)).toMatchObject({
    format: 'markdown',
    inserted: 0,
    reading: expect.stringContaining('--format plan'),
  });
  expect(board.bring(`${LAMP}  With a message.\n- [ ] Push\n`).inserted).toBe(1);
  expect(board.bring(plan('Stool', 'seat', 'legs'))).toMatchObject({ format: 'plan', inserted: 3 });
});
