import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveScope } from '../../src/core/board/projects/scope.ts';
import { read } from '../../src/core/board/transaction.ts';
import { csvChunks } from '../../src/core/data/transfer/csv-export.ts';
import { csv } from '../../src/core/data/transfer/readers/csv.ts';
import { addProject, addTask, decodeText, doneTask } from '../../src/core/index.ts';
import { START, testBoard } from '../support/board.ts';

const exported = (ann, project) =>
  read(ann, ({ db }) => [...csvChunks(db, resolveScope(db, ann, { project }))].join(''));
const readBack = (text) => csv.read([{ name: 'a.csv', text: decodeText(Buffer.from(text)).replaceAll('\r\n', '\n') }]);

test('has a byte-order mark and CRLF, no escapes, and the edges to finished work', () => {
  const ann = testBoard().as('ann');
  addProject(ann, { name: 'shop' });
  addTask(ann, { title: '=1+1', content: '\x1b[31mred', priority: 'high' });
  addTask(ann, { title: 'Pay', dependsOn: [1] });
  doneTask(ann, { id: 1, result: '-2' });
  const text = exported(ann, 'shop');
  expect(text).toMatch(/^\ufeffid,project,title,.*\r\n1,shop,'=1\+1,done,high,,\w*,,red,'-2,.*\r\n2,.*\r\n$/);
  expect(readBack(text).tasks).toMatchObject([
    { title: '=1+1', project: 'shop', status: 'done', priority: 'high', result: '-2', createdAt: START, doneAt: START },
    { title: 'Pay', status: 'todo', dependsOn: [{ id: '1' }] },
  ]);
});

test('any text comes back as it was, and never starts a formula', () => {
  const ann = testBoard().as('ann');
  const textOf = (units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1 }).filter((text) => text.trim());
  const tricky = `a'"=+-@;| 中＝😀`;
  const task = fc.record({
    title: textOf(`${tricky},`),
    content: textOf(`${tricky},\n\t`),
    labels: fc.array(textOf(tricky), { maxLength: 2 }),
  });
  addProject(ann, { name: 'shop' });
  const added = fc.sample(task, { seed: 6, numRuns: 300 }).map((fields) => addTask(ann, fields));
  const text = exported(ann, 'shop');
  const formulas = parse(text, { bom: true })
    .flat()
    .filter((cell) => /^\s*[=+@＝-]/.test(cell));
  expect(formulas).toEqual([]);
  const shown = ({ title, content, labels }) => ({ title, content, labels });
  expect(readBack(text).tasks.map(shown)).toEqual(added.map(shown));
});
