/** What in a plan is work, and what that work waits on. */
import { expect, test } from 'vitest';
import { planning, text } from './planning.ts';

function imported(...lines) {
  const board = planning();
  return { ...board, said: board.bring(text(...lines)).said };
}

test('a task that states nothing waits on all before it that nothing else covers', () => {
  const tasks = (...numbers) => numbers.map((number) => `## Task ${number}`);
  const board = imported(...tasks(1, 2, 3), 'Depends on: Task 1', ...tasks(4, 5));
  expect(board.outline()).toEqual(['1 Task 1', '2 Task 2 <1', '3 Task 3 <1', '4 Task 4 <2,3', '5 Task 5 <4']);
});

test('a phase keeps its checkpoint, and its items keep their subheading', () => {
  const board = imported(
    '## Phase 1',
    '### Tests',
    '- [ ] T001 Try',
    '### Work',
    '- [ ] T002 Cut',
    '**Checkpoint**: lit',
  );
  expect(board.task('Phase 1').content).toMatch(/^\*\*Checkpoint\*\*: lit/);
  expect(board.task('Phase 1').content).not.toContain('###');
  expect(board.task('T002')).toMatchObject({ title: 'T002 Cut', content: expect.stringMatching(/section.*Work/) });
  expect(board.task('T002').content).not.toContain('Checkpoint');
});

test.each([
  ['- [ ] T002 ~~Blog~~ (dropped)', 'archive', 1],
  ['- [ ] ~~T002 Blog~~', 'archive', 1],
  ['- [x] T002 ~~Blog~~', 'done', 2],
  ['- [ ] T002 ~~Blog~~ News', 'todo', 2],
])('%s is %s', (line, status, last) => {
  const board = imported('- [ ] T001 Base', line, '- [ ] T003 Ship');
  expect(board.show(2).status).toBe(status);
  expect(board.show(3).deps.at(-1).id).toBe(last);
});

test('a struck-out phase is cancelled with its items, but a plain checklist goes by its boxes alone', () => {
  const board = imported('## ~~Phase 1~~', '- [ ] Blog', '## Phase 2', '- [ ] Ship');
  expect(board.all().map(({ status }) => status)).toEqual(['archive', 'archive', 'todo', 'todo']);
  expect(board.ready()).toEqual(['Ship']);
  expect(imported('- [ ] ~~Blog~~', '- [ ] Ship').ready()).toEqual(['~~Blog~~', 'Ship']);
});
