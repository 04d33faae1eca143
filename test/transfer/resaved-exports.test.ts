import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { importTasks } from '../../src/core/data/transfer/main.ts';
import { refusal } from '../support/board.ts';
import { soundBoard } from '../support/scenes.ts';
import { exported } from './exporting.ts';

const FILE = readFileSync(new URL('../fixtures/export-1.jsonl', import.meta.url), 'utf8');
const LINES = FILE.trimEnd().split('\n');
const RECORDS = LINES.map((line) => JSON.parse(line));
const bringIn = (board, file) => importTasks(board.person, { from: Buffer.from(file), name: 'board.jsonl' });

it('reads an export whose keys were sorted', () => {
  const sorted = RECORDS.map((record) => JSON.stringify(Object.fromEntries(Object.entries(record).sort())));
  const [board, reference] = [soundBoard(), soundBoard()];
  expect(sorted[0]).toMatch(/^\{"scope"/);
  expect(bringIn(board, sorted.join('\n'))).toEqual(bringIn(reference, FILE));
  expect(exported(board)).toBe(exported(reference));
});

it.each([
  ['without its first line', LINES.slice(1).join('\n'), /t2a export that has lost its start/],
  ['as an array', JSON.stringify(RECORDS, null, 2), /one record on each line/],
  ['indented', RECORDS.map((record) => JSON.stringify(record, null, 2)).join('\n'), /one record on each line/],
  ['compressed', gzipSync(FILE), /compressed with gzip/],
])('names the cause when an export comes %s', (_how, file, cause) => {
  const error = refusal(() => bringIn(soundBoard(), file));
  expect(error).toMatchObject({ code: 'USAGE', message: expect.stringMatching(cause) });
});

it('does not take a Task Master tag named t2a for the header', () => {
  const tagged = JSON.stringify({ t2a: { tasks: [{ id: 1, title: 'One', status: 'pending' }] } });
  expect(bringIn(soundBoard(), tagged)).toMatchObject({ format: 'taskmaster', inserted: 1 });
});
