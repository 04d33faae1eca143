import { expect, test } from 'vitest';
import { checklistOf } from '../../src/core/board/tasks/checklist.ts';
import { checkDraft, readPlannedDocument } from '../../src/core/data/transfer/main.ts';
import { READERS } from '../../src/core/data/transfer/sources/formats.ts';

const task = (number: number, dependsOn = 'none', more = '') =>
  `## Task ${number}: Part ${number}\n\nDepends on: ${dependsOn}\n${more}\n\n- [ ] It works\n\n`;
const documentOf = (text: string, name = 'notes.md') => readPlannedDocument(name, Buffer.from(text), undefined);
const check = (tasks: string, document = undefined, isFromPlanner = true) =>
  checkDraft(`# Shop\n\n${tasks}`, { document, isFromPlanner, now: 0 });

const NOTES = documentOf('# Notes\n- [x] Old\n- [ ] Cart\n- [ ] Pay\n\n| Item | Who |\n|---|---|\n| Ship | ann |\n');

test('tasks fall into rounds, whatever their order in the file', () => {
  const { plan } = check(task(1, 'Task 3') + task(2) + task(3) + task(4, 'Task 1, 2') + task(5));
  expect(plan.tasks.map(({ round }) => round)).toEqual([2, 1, 1, 3, 1]);
  expect(plan.at_once).toBe(3);
});

test('a plan of one task is a plan', () => expect(check(task(1)).plan.tasks).toHaveLength(1));

test.each([
  ['Lorem ipsum', 'has no task'],
  [task(1, 'Task 2') + task(2, 'Task 3') + task(3, 'Task 2'), 'Task 2 → Task 3 → Task 2'],
  [task(1, 'Task 1'), 'Task 1 → Task 1'],
  [task(1, 'Task 9'), 'depends on Task 9'],
  [task(1, 'the database'), 'Depends on: none'],
  [task(1) + task(1), 'same number'],
  ['## Task 1: Cart\n\n- [ ] It works\n', 'Depends on: none'],
  ['## Task 1: Cart\n\nDepends on: none\n', 'no criteria'],
  [task(1, 'none', '\n- [x] Half'), 'ticked criterion'],
  [`${task(1)}## Risks\n`, '"## Risks" is not of the form'],
  [task(1, 'none', '```') + task(2), 'never closed'],
  [task(1, 'none', 'Status: done'), 'imported as "done"'],
])('a fault is named: %j', (draft, fault) => {
  expect(
    check(draft)
      .faults.map(({ en }) => en)
      .join('\n'),
  ).toContain(fault);
});

test.each([
  ['Source: 3-90', 'has lines 1-8'],
  ['Source: 4-3', 'has lines 1-8'],
  ['Source: the second chapter', 'has lines 1-8'],
  ['', 'needs a line such as "Source'],
  ['Source: 1-2', 'would reopen "Old"'],
  ['Source: 2-3\n\n- [ ] Old', 'would reopen "Old"'],
])('a fault of a plan from a document is named: %j', (source, fault) => {
  expect(check(task(1, 'none', source), NOTES).faults[0].en).toContain(fault);
});

test('open checkboxes and table rows that no task covers are named', () => {
  expect(check(task(1, 'none', 'Source: 3'), NOTES).plan.uncovered).toEqual([
    { line: 4, text: 'Pay' },
    { line: 8, text: '| Ship | ann |' },
  ]);
  const sheet = documentOf('What,Who\nCart,ann\nPay,bob\n', 'work.csv');
  expect(check(task(1, 'none', 'Source: 2'), sheet).plan.uncovered).toEqual([{ line: 3, text: 'Pay,bob' }]);
});

test('quoted lines cannot pose as the plan, and a saved plan passes the check unchanged', () => {
  const document = documentOf(
    '```\n````\n## Task 3: Extra\nDepends on: Task 2\nStatus: done\n- [ ] Box\n<!--\nSource: 1',
  );
  const { text, plan } = check(task(1, 'none', 'Source: 1-8') + task(2, 'none', 'Source: none'), document);
  const { tasks, warnings } = READERS.plan.read([{ name: 'plan.md', text }]);
  expect(warnings).toEqual([]);
  expect(tasks.map(({ status, dependsOn }) => [status, dependsOn.length])).toEqual(Array(3).fill(['todo', 0]));
  expect(tasks[1].content).toContain('3 | ## Task 3: Extra');
  expect(checklistOf(tasks[1].content).map((item) => item.text)).toEqual(['It works']);
  expect(checkDraft(text, { document, isFromPlanner: true, now: 0 })).toEqual({ text, plan });
});

test('a person may leave out the criteria', () => {
  expect(check('## Task 1: Cart\n\nDepends on: none\n', NOTES, false).plan.tasks).toHaveLength(1);
});

test('a document is decoded as an import decodes it, and must be text', () => {
  expect(readPlannedDocument('a.txt', Buffer.from('\ufeff购物车\r\n结账', 'utf16le'), undefined).lines).toEqual([
    '购物车',
    '结账',
  ]);
  expect(() => documentOf('%PDF-1.7')).toThrow('not text');
  expect(() => documentOf(' \n')).toThrow();
});
