import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SNAPSHOT_VERSION } from '../../src/core/data/transfer/snapshot/format.ts';
import * as core from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';
import { outcome, soundBoard } from '../support/scenes.ts';
import { exported, imported, withSnapshot as read } from './exporting.ts';

/** A released format: this file must stay as it is. */
const FILE = readFileSync(new URL('../fixtures/export-1.jsonl', import.meta.url), 'utf8');
const LINES = FILE.trimEnd().split('\n');
const warningsOf = ({ warnings }) => warnings.map(({ where, message }) => `${where} ${message.en}`).join('\n');

test('version 1 is copied verbatim, in whatever order its lines are, and the copy works', () => {
  const board = soundBoard();
  const shuffled = [LINES[0], ...LINES.slice(1, -1).reverse(), '', LINES.at(-1)].join('\n');
  expect(imported(board, shuffled)).toEqual({
    inserted: 3,
    already_present: 0,
    left_out: 0,
    dependencies: 2,
    warnings: [],
  });
  // As in a migration, a task gains the branch of its run.
  const withBranch = FILE.replace('"last_error":"Timeout"', '$&,"branch":"t2a/2"');
  expect(exported(board)).toBe(withBranch.replace('"t2a":1', `"t2a":${SNAPSHOT_VERSION}`));
  expect(board.add()).toBe(10);
  expect(core.restoreTask(board.person, { id: 4 }).waiting_on).toEqual([3]);
  expect(core.releaseTask(board.bob, { id: 2, claim: 'cbbbbbbb' }).status).toBe('todo');
});

test('another board renumbers, drops live claims and taken keys, and says so', () => {
  const board = soundBoard();
  board.add({ key: 'cart' });
  const result = imported(board, FILE);
  expect(result).toMatchObject({ inserted: 3, already_present: 0, left_out: 1, dependencies: 2 });
  expect(warningsOf(result)).toMatch(
    /:4 #1 already has the key.*\n.*:5 The claim of "bob".*\n.*1 removed task.*\n.*new ids/,
  );
  expect(board.show('T-BBBBBB')).toMatchObject({ id: 3, status: 'todo', assignee: null, deps: [{ id: 2 }] });
  expect(board.log(2)).toEqual(['Done: Built']);
  expect(core.listTasks(board.person, { project: 'shop' }).items.map(({ id }) => id)).toEqual([3, 2, 4]);
  expect(board.events().at(-1)).toMatchObject({ kind: 'import', detail: 'imported 3 tasks (t2a)' });
  expect(core.claimTask(board.ann, { id: 3 }).assignee).toBe('ann');
});

test('a named project takes everything', () => {
  const board = soundBoard();
  imported(board, FILE, { project: 'inbox' });
  expect(core.listProjects(board.person).items).toMatchObject([{ name: 'inbox', task_count: 3 }]);
});

test('a code shared by chance loses no task, and a second import still adds nothing', () => {
  const board = soundBoard();
  const text = FILE.replace('T-CCCCCC', board.show(board.add()).code);
  expect(warningsOf(imported(board, text))).toMatch(/so this one is now T-[A-Z2-9]{6}/);
  expect(imported(board, text)).toMatchObject({ inserted: 0, already_present: 3 });
});

test.for([
  ['would close a cycle', (board) => core.addDependency(board.person, { id: 1, on: 3, force: true })],
  ['has been removed', (board) => core.removeTask(board.person, { id: 1, confirmed: true })],
])('an edge to a task already here is left out if it %s', ([why, change]) => {
  const board = soundBoard();
  imported(board, LINES.filter((line) => !/bbbbbbb|"dependency"/.test(line)).join('\n'));
  change(board);
  const result = imported(board, FILE);
  expect(result).toMatchObject({ inserted: 1, already_present: 2, dependencies: 1 });
  expect(warningsOf(result)).toContain(why);
});

test.for([
  ['"t2a":1', '"t2a":99', 1, 'in format 99'],
  ['"t2a":1', '"t2a":0', 1, 'starts with'],
  ['"t2a":1', '"t2a":"one"', 1, 'starts with'],
  [LINES[2], '<<<<<<< HEAD', 3, 'merge conflict'],
  [LINES[2], '{"type":"setting",}', 3, 'JSON'],
  ['"type":"log"', '"type":"toString"', 9, 'The type is'],
  ['"title":"Launch"', '"titel":"Launch"', 6, 'field "titel"'],
  ['"title":"Launch",', '', 6, 'has no title'],
  ['"blocked"', '"stuck"', 6, '"stuck" for status'],
  ['"blocked"', '"done"', 6, 'needs a done_at'],
  ['"id":3,"code"', '"id":2,"code"', 6, 'line 5 has the same id'],
  ['T-DDDDDD', 'T-AAAAAA', 13, 'same code'],
  ['"task_id":3,"depends_on_id":2', '"task_id":3,"depends_on_id":4', 8, 'no such task'],
  ['"task_id":3,"depends_on_id":2', '"task_id":1,"depends_on_id":2', 8, 'cycle'],
  ['"agent":"bob"', '"agent":"ann"', 5, 'is held, but'],
  ['"ending":"finished","ended_at":5,', '', 10, 'does not hold'],
  ['"t2a/2"', '"--output=x"', 12, 'dash'],
  ['{"after":{"title":"Cart"}}', '{"after":null}', 15, 'does not fit'],
  ['{"type":"end"}\n', `{"type":"end"}\n${FILE}`, 21, 'one export'],
])('%s changed to %s is refused at its line', ([from, to, line, cause]) => {
  const error = refusal(() => read(FILE.replace(from, to)));
  expect(error.message).toMatch(new RegExp(`^board.jsonl: Line ${line}: .*${cause}`));
  expect(error.details.line).toBe(line);
});

test('a file cut anywhere is refused', () => {
  for (let length = 0; length < FILE.length - 1; length++)
    expect(outcome(() => read(FILE.slice(0, length)))).toBe('USAGE');
  expect(refusal(() => read(FILE.slice(0, 400))).message).toContain('cut short');
});

test('any edit is refused, or gives a sound board that can be used', { timeout: 120_000 }, () => {
  const VALUES = [
    undefined,
    null,
    0,
    1,
    2,
    4,
    -1,
    0.5,
    1e14,
    2 ** 53,
    '',
    'x',
    'done',
    'doing',
    'review',
    true,
    [],
    {},
    [1],
  ];
  const edit = fc.tuple(fc.nat(LINES.length - 1), fc.nat(30), fc.constantFrom(...VALUES, 'drop', 'repeat'));
  let accepted = 0;
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), fc.boolean(), (edits, occupied) => {
    const lines = LINES.map((line) => [JSON.parse(line)]);
    for (const [index, field, value] of edits) {
      const [record = {}] = lines[index];
      const names = Object.keys(record);
      lines[index] = { drop: [], repeat: [record, record] }[value] ?? [
        { ...record, [names[field % names.length]]: value },
      ];
    }
    const text = lines
      .flat()
      .map((record) => JSON.stringify(record))
      .join('\n');
    if (outcome(() => read(text)) !== 'ok') return;
    accepted += 1;
    const board = soundBoard();
    if (occupied) board.add();
    imported(board, text);
    read(exported(board));
    board.events().forEach(core.describeEvent);
    outcome(() => board.add());
    for (const id of [4, 2, 1]) {
      for (const verb of [core.restoreTask, core.showTask, core.releaseTask]) outcome(() => verb(board.bob, { id }));
    }
    expect(core.findViolations(board.person)).toEqual([]);
  });
  fc.assert(property, { seed: 2030, numRuns: 500 });
  expect(accepted).toBeGreaterThan(40);
});
