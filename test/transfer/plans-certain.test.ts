/** The forms that are read with no flag, and the files that are refused because they could be read in two ways. */
import { describe, expect, test } from 'vitest';
import { promptFor } from '../../src/core/pipeline/agents/prompt.ts';
import { refusal } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { planning, text } from './planning.ts';

function imported(...lines: string[]) {
  const board = planning();
  return { ...board, reply: board.bring(text(...lines)) };
}

const todo = (id, status, ...more) => [`  - id: ${id}`, `    content: "Make: ${id}"`, `    status: ${status}`, ...more];
const PROSE = Array.from({ length: 30 }, (_, line) => `Thought ${line}.`);

describe('forms that a tool fixes', () => {
  test("Cursor's todos are the tasks, whatever the body says", () => {
    const todos = [...todo('base', 'completed'), ...todo('cord', 'cancelled'), ...todo('shade', 'in_progress')];
    const board = imported('---', 'name: Lamp', 'todos:', ...todos, '---', '# Lamp', '## Step 1', 'Oak.', '## Step 2');
    expect(board.outline()).toEqual([
      '1 Lamp/',
      '2 Make: base =done ^1',
      '3 Make: cord =archive ^1 <2',
      '4 Make: shade =doing ^1 <2',
    ]);
    expect(board.task('Lamp').content).toContain('## Step 1\nOak.');
    expect(board.task('Lamp').content).not.toContain('status');
  });

  test("Cursor's dependencies replace the order", () => {
    const last = todo('wire', 'pending', '    dependencies:', '      - oak-base', '      - cord');
    const board = imported('---', 'todos:', ...todo('oak-base', 'pending'), ...todo('cord', 'pending'), ...last, '---');
    expect(board.ready()).toEqual(['Make: oak-base', 'Make: cord']);
    expect(board.task('Make: wire').waiting_on).toHaveLength(2);
  });

  test("GSD's elements are tasks, and a checkpoint needs a person", () => {
    const board = imported(
      ...['<tasks>', '<task type="auto">', '  <name>Base</name>', '  <action>', '## Step 1', 'Status: 200'],
      ...['  </action>', '</task>', '<task type="checkpoint:decision">', '  <decision>Which shade</decision>'],
      ...['  <options><option><name>Silk</name></option></options>', '</task>', '</tasks>'],
    );
    expect(board.outline()).toEqual(['1 Base', '2 Which shade <1']);
    expect(board.all()).toMatchObject([{ content: expect.stringContaining('Step 1') }, { labels: ['needs-review'] }]);
    expect(board.reply.said).toBe('');
  });

  test("an ExecPlan's progress list is its tasks", () => {
    const progress = ['## Progress', '- [x] (2031-01-02 10:00Z) Cut', '- [ ] Sand'];
    const board = imported('# Lamp', ...progress, '## Plan of Work', '### Milestone 1', 'Oak.', '### Milestone 2');
    expect(board.outline()).toEqual(['1 Lamp/', '2 Cut =done ^1', '3 Sand ^1 <2']);
  });

  test("a BMAD story's tasks are those under their heading", () => {
    const tasks = ['## Tasks / Subtasks', '- [x] Cut (AC: 1)', '  - [x] Measure', '- [ ] Sand'];
    const board = imported('# Story 1.2: Lamp', '## Acceptance Criteria', '1. Lit', ...tasks, '## Notes', ...PROSE);
    expect(board.outline()).toEqual(['1 Story 1.2: Lamp/', '2 Cut (AC: 1) =done ^1', '3 Sand ^1 <2']);
  });

  test('in the form that t2a plan writes, titles, quotations and code mean nothing', () => {
    const board = imported(
      ...['# Lamp', '## Task 1: List orders (archived)', '- [ ] Listed', '', 'Depends on: none'],
      ...['> ```', '> - [x] T001 Old', '> Status: done', '> Depends on: 3', '', '### Task 9: A heading'],
      ...['## Task 2: Show who is blocked by 1', '- [ ] Shown', '', 'Depends on: none'],
      ...['```', '> ```', '## Task 4: Example', '```'],
      ...['## Task 3: Deferred', 'Depends on: Task 1, 2', '- [ ] T002 Lit'],
    );
    expect(board.outline().slice(1)).toEqual([
      '2 Task 1: List orders (archived) ^1',
      '3 Task 2: Show who is blocked by 1 ^1',
      '4 Task 3: Deferred ^1 <2,3',
    ]);
    expect(board.reply).toMatchObject({ said: '', at_once: 2 });
  });
});

test.each([
  [
    'tables that state dependencies',
    [
      ...['# 台灯', '## 1. 木工', '| 编号 | 任务 | 状态 | 依赖 |', '|---|---|---|---|', '| W1 | 锯 | ✅ 完成 | - |'],
      ...['| W2 | 磨 | ⏳ | W1 |', '## 2. 电工', '| 编号 | 任务 | 依赖 |', '|:-|:-|:-|', '| E1 | 接线 | W1、W2 |'],
    ],
    ['1 台灯/', '2 W1 锯 =done ^1', '3 W2 磨 ^1 <2', '4 E1 接线 ^1 <2,3'],
  ],
  [
    'tables under statuses',
    [
      '## Done',
      'Task | Completed',
      '--|--',
      'Cut | 2031-01-02',
      '## Next',
      'Task | Priority',
      '--|--',
      'A \\| B | low',
    ],
    ['1 Cut =done', '2 A | B'],
  ],
  ['a numbered list', ['1. Cut — done', '2. Sand', '3. Oil'], ['1 Cut — done =done', '2 Sand <1', '3 Oil <2']],
  ['a status with a remark', ['1. Cut — DONE in May', '2. Oil'], ['1 Cut — DONE in May =done', '2 Oil <1']],
  ['headings with statuses', ['## Cut [DONE]', '## Sand — todo'], ['1 Cut [DONE] =done', '2 Sand — todo <1']],
  ['one numbered parent', ['- [ ] 4. Base', '- [ ] 4.1 Cut'], ['1 4. Base', '2 4.1 Cut ^1']],
  [
    'a later phase with no checkboxes',
    ['# Lamp', '## Phase 1', '- [x] Cut', '## Phase 2', '- [x] Oil', '## Left', '### Phase 3', '- Wire'],
    ['1 Lamp/', '2 Phase 1/ =done ^1', '3 Cut =done ^2', '4 Phase 2/ =done ^1 <2', '5 Oil =done ^4', '6 Phase 3 ^1 <4'],
  ],
])('%s need no flag', (_, lines, outline) => expect(imported(...lines).outline()).toEqual(outline));

test.each([
  ['Deferred (until May)', 'idea'],
  ['🚫 Explicit non-goals', 'idea'],
  ['4. Out of scope', 'idea'],
  ['暂不做', 'idea'],
  ['Blocked', 'blocked'],
  ['Blocked users', 'todo'],
  ['Deferred loading', 'todo'],
])('an item under "%s" is %s, in a checklist and in a plan', (heading, status) => {
  for (const [first, second] of [
    ['', ''],
    ['T001 ', 'T002 '],
  ]) {
    const board = imported('## Now', `- [ ] ${first}Cut`, `## ${heading}`, '### Wood', `- [ ] ${second}Oil`);
    expect(board.task(`${second}Oil`).status).toBe(status);
  }
});

describe('plain bullets', () => {
  test.each([
    ['TODO.md', ['- Cut', '  - Measure first', '* Sand'], ['1 Cut', '2 Sand']],
    ['lamp.md', ['# To do', '', '- Cut', '- Sand'], ['1 To do/', '2 Cut ^1', '3 Sand ^1']],
    [
      'todo.txt',
      ['# Lamp', '## Done', '- Draw', '## Later', '- Box', '## Wood', '- Cut'],
      [
        '1 Lamp/',
        '2 Done/ =done ^1',
        '3 Draw =done ^2',
        '4 Later/ =idea ^1',
        '5 Box =idea ^4',
        '6 Wood/ ^1',
        '7 Cut ^6',
      ],
    ],
  ])('are the tasks of the to-do list %s, in no order', (name, lines, outline) => {
    const board = planning();
    expect(board.bring(text(...lines), { name }).reading).toContain('each top-level bullet');
    expect(board.outline()).toEqual(outline);
    expect(board.bring(text(...lines, '- Oil'), { name }).inserted).toBe(1);
  });

  test('are not archived when one of them gains a tick', () => {
    const board = planning();
    board.bring(text('- Cut', '- Sand', '- Oil'), { name: 'TODO.md' });
    board.bring(text('- [x] Cut', '- [x] Sand', '- Oil'), { name: 'TODO.md' });
    expect(board.outline()).toEqual(['1 Cut =done', '2 Sand =done', '3 Oil']);
  });

  test.each([
    ['notes.md', ['- Oak is hard', '- Silk is soft']],
    ['TODO.md', ['Mind these:', '', '- Oak is hard']],
    ['TODO.md', ['## Make the base', '- Oak', '## Sew the shade', '- Silk']],
    ['TODO.md', ['## Wood', '- Cut', '## Notes', '- Oak is hard']],
    ['TODO.md', ['# Done', '- Cut', '# Next', '- Sand']],
    ['TODO.md', ['- Step 1: Cut', '- Step 2: Sand']],
    ['tasks.yaml', ['- name: Cut', '- name: Sand']],
  ])('are only offered in %s: %j', (name, lines) => {
    const board = planning();
    expect(refusal(() => board.bring(text(...lines), { name })).message).toContain('--tasks bullets');
    expect(board.bring(text(...lines), { name, tasks: 'bullets' }).inserted).toBeGreaterThan(0);
  });
});

describe('a file that is not certain', () => {
  test.each([
    ['numbered chapters', ['## 1. Budget', 'Small.', '## 2. Base', 'Oak.'], ['headings']],
    ['Chinese chapters', ['## 一、预算', '少。', '## 二、底座', '橡木。'], ['headings']],
    [
      'phases, then to-dos',
      ['## Phase 1', 'Oak.', '## Phase 2', 'Silk.', '### To-dos', '- [ ] Cut', '- [ ] Sew'],
      ['checkboxes', 'headings'],
    ],
    [
      'a table and a checklist',
      ['| Task | Status |', '|-|-|', '| Cut | done |', '', '- [ ] Sew'],
      ['checkboxes', 'table'],
    ],
    ['a table of commands', ['| Task | Command |', '|-|-|', '| Build | make |'], ['table']],
    ['an essay with a short checklist', [...PROSE, '', '- [ ] Tests pass'], ['checkboxes']],
    ['two numbered lists', ['1. Oak', '2. Silk', '', 'Then:', '', '1. Cut'], ['list']],
  ])('%s is refused, and each reading that it names works', (_, lines, units) => {
    const board = planning();
    const error = refusal(() => board.bring(text(...lines)));
    expect([...error.message.matchAll(/--tasks (\w+)/g)].map(([, unit]) => unit)).toEqual(units);
    expect(error.wording.hint.en).toContain('t2a plan');
    expect(board.all()).toEqual([]);
    for (const tasks of units) expect(planning().bring(text(...lines), { tasks }).inserted).toBeGreaterThan(0);
  });

  test('a reading that gives no task is refused', () => {
    expect(refusal(() => planning().bring('- [ ] Cut\n', { tasks: 'table' })).message).toContain('No tasks');
  });
});

test.each([
  ['a chain', ['## Task 1', '## Task 2'], 1],
  ['a checklist', ['- [ ] Cut', '- [ ] Sew', '- [x] Oil', '## Later', '- [ ] Box'], 2],
  ['phases', ['## Phase 1', '- [ ] T1 Cut', '## Phase 2', '- [ ] T2 [P] Sew', '- [ ] T3 [P] Oil'], 2],
  ['what waits on a blocked task', ['## Task 1', 'Status: blocked', '## Task 2'], 0],
])('the reply says how many tasks of %s can run at once, each time', (_, lines, at_once) => {
  const board = imported(...lines);
  expect([board.reply, board.bring(text(...lines))]).toMatchObject([{ at_once }, { at_once }]);
});

test("the reply and the brief tell the plan's numbers from ids", async () => {
  const lines = ['# Lamp', '## Task 1: Base', '## Task 2: Shade'];
  const { stdout } = await testCli().text(['import', '-'], { stdin: text(...lines) });
  expect(stdout).toContain('"Task 1: Base" is #2 on the board');
  expect(stdout).toMatch(/Only 1 task can run at a time.*Depends on: none/);
  expect(promptFor(imported(...lines).show(3), undefined, 'en')).toContain('This task is #3.');
});
