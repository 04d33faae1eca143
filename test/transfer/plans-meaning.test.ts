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

test('what is struck out is cancelled with its items, in a plan and in a plain checklist', () => {
  const board = imported('## ~~Phase 1~~', '- [ ] Blog', '## Phase 2', '- [ ] Ship');
  expect(board.all().map(({ status }) => status)).toEqual(['archive', 'archive', 'todo', 'todo']);
  expect(board.ready()).toEqual(['Ship']);
  const list = imported('## Web', '- [ ] ~~Blog~~', '  - [ ] Feed', '- [ ] Ship', '## ~~Phone~~', '- [ ] Icon');
  expect(list.all().map(({ status }) => status)).toEqual(['archive', 'archive', 'todo', 'archive']);
});

test.each([
  ['facts', ['A lamp has two parts.', '', '1. A base', '2. A shade']],
  ['chapters', ['1. Budget', 'It is small.', '2. Materials', 'Oak will do.']],
])('numbered %s amid prose are not taken for tasks', (_, lines) => {
  expect(() => imported(...lines)).toThrow('--tasks list');
});

test('headings are named when a stray fence runs on over them to the end of the next code block', () => {
  const stray = ['````', '## Task 2: Sand', '```sh', 'sand', '````'];
  expect(imported('## Task 1: Cut', ...stray, '## Task 3: Oil').said).toContain('hides "## Task 2: Sand"');
});

test('open work in several sections beside the numbered tasks is not left behind as text', () => {
  const more = ['Wiring', 'Shade', 'Switch'].flatMap((name) => [`## ${name}`, `- [ ] Mend the ${name}`]);
  expect(() => imported('## Task 1: Cut', '## Task 2: Sand', ...more)).toThrow('--tasks checkboxes');
});

test('a JSON example in a document does not hide why the document was refused', () => {
  expect(() => imported('## Budget', 'Small.', '## Data', '```json', '{ "a": 1 }', '```')).toThrow('--tasks headings');
});
