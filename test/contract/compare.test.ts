/** Which changes break a promise, and which do not. */
import { expect, test } from 'vitest';
import { brokenPromises } from './compare.ts';
import { fieldPromises, fieldsIn, namesShownIn } from './fields.ts';

const DEP = { id: 1, code: 'T-1', title: 'One', status: 'todo' };

const DECLARED = [
  'command show needs 1 arguments',
  'command show --all',
  'event task.add',
  'tool show requires [id]',
  'tool show.id: integer',
];

function program({ declared = DECLARED, show = DEP as object, list = [DEP] as object[], more = [] } = {}) {
  const answers = [
    { about: 'json show', document: { data: { ...show, secret: 1 } } },
    { about: 'json list', document: { data: list } },
    ...more,
  ];
  return { declared, fields: fieldsIn(answers) };
}

const DOCS = '`data` has `id`, `code`, `title`, `status` and `depth`, but no secret.';
const FIELDS = fieldPromises(program({ show: { ...DEP, depth: 1 } }).fields, namesShownIn(DOCS));

const brokenBy = (change: Parameters<typeof program>[0]) =>
  brokenPromises([...DECLARED, ...FIELDS], program({ show: { ...DEP, depth: 1 }, ...change }));
const adding = (...lines: string[]) => ({ declared: [...DECLARED, ...lines] });
const replacing = (old: string, now: string) => ({ declared: DECLARED.map((line) => line.replace(old, now)) });

test('a record is listed once, and a field that the docs do not show is not promised', () => {
  expect(FIELDS.toSorted()).toEqual([
    'json list .data[]: Dep',
    'json show .data.depth: number',
    'json show .data: Dep',
    'record Dep .code: string',
    'record Dep .id: number',
    'record Dep .status: string',
    'record Dep .title: string',
  ]);
});

test.each([
  ['no change', {}],
  [
    'a new command',
    { ...adding('command new needs 2 arguments'), more: [{ about: 'json new', document: { data: 1 } }] },
  ],
  ['a new flag and event kind', adding('command show --new', 'event task.new')],
  ['a new tool', adding('tool new requires [id]', 'tool new.id: integer')],
  ['a new optional tool argument', adding('tool show.limit: integer')],
  ['a new field', { list: [{ ...DEP, colour: 'red' }] }],
  ["a tool's argument becoming optional", replacing('[id]', '[]')],
  ["a command's argument becoming optional", replacing('needs 1', 'needs 0')],
])('%s breaks nothing', (_name, change) => {
  expect(brokenBy(change)).toEqual([]);
});

test.each([
  ['a flag that goes', replacing('--all', '--every'), 'command show --all'],
  ['an event kind that goes', replacing('task.add', 'task.new'), 'event task.add'],
  ['a command that goes', replacing('show needs', 'view needs'), 'command show needs 1 arguments'],
  ['a command that needs more', replacing('needs 1', 'needs 2'), 'command show needs 1 arguments'],
  ['a tool that requires more', replacing('[id]', '[id,limit]'), 'tool show requires [id]'],
  ['a tool argument of another type', replacing('integer', 'string'), 'tool show.id: integer'],
  ['a field that goes', { show: DEP }, 'json show .data.depth: number'],
  ['a field of another type', { show: { ...DEP, depth: '1' } }, 'json show .data.depth: number'],
  ['one command that drops a field', { list: [{ id: 1, code: 'T-1', status: 'todo' }] }, 'record Dep .title: string'],
  ['one command that retypes a field', { list: [{ ...DEP, id: '1' }] }, 'record Dep .id: number'],
])('%s breaks its promise', (_name, change, promise) => {
  expect(brokenBy(change)).toEqual([promise]);
});
