import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { importStream, importTasks } from '../../src/core/data/transfer/main.ts';
import * as core from '../../src/core/index.ts';
import { soundBoard } from '../support/scenes.ts';
import { exported } from './exporting.ts';

// With limits this low, a small export is as far past them as a year's is past the real ones.
vi.mock('../../src/core/base/model.ts', async (original) => {
  const model = await original<typeof import('../../src/core/base/model.ts')>();
  return { ...model, LIMITS: { ...model.LIMITS, batchBytes: 8192, batchTasks: 5 } };
});

const TASKS = 12;

/** Its export is several blocks long. In UTF-16, `ਊĀਊ` holds the bytes of a line feed, between two characters. */
function exportOfABoard(content = '汉字 ਊĀਊ 😀 '.repeat(1000)) {
  const board = soundBoard();
  for (let id = 1; id <= TASKS; id++) {
    core.addTask(board.as('person'), { title: `Task ${id}`, content, dependsOn: id > 1 ? [id - 1] : [] });
  }
  return exported(board);
}

function* pieces(bytes: Buffer, size: number) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

const piped = (board, bytes: Buffer, size = 1001) =>
  importStream(board.as('person'), { from: Readable.from(pieces(bytes, size)), name: 'stdin' });

test('an export past the limits of a batch is copied from a file, and merged from a pipe', async () => {
  const text = exportOfABoard();
  const [copy, used] = [soundBoard(), soundBoard()];
  const file = path.join(path.dirname(copy.as('person').store.path), 'board.jsonl');
  writeFileSync(file, text);
  importTasks(copy.as('person'), { from: file, name: 'board.jsonl' });
  expect(exported(copy)).toBe(text);

  core.addTask(used.as('person'), { title: 'Here already' });
  expect(await piped(used, Buffer.from(text))).toMatchObject({ inserted: TASKS, dependencies: TASKS - 1 });
  expect(await piped(used, Buffer.from(text))).toMatchObject({ inserted: 0, already_present: TASKS });
});

test("other tools' files keep both limits", async () => {
  const board = soundBoard();
  const table = (rows: number) => Buffer.from(`title,status\n${'Task,todo\n'.repeat(rows)}`);
  await expect(piped(board, table(1000))).rejects.toMatchObject({ code: 'TOO_LARGE', details: { limit: 8192 } });
  await expect(piped(board, table(6))).rejects.toMatchObject({
    code: 'TOO_LARGE',
    message: expect.stringContaining('more than 5'),
  });
});

test.each([
  ['UTF-8 with CRLF', (text: string) => Buffer.from(text.replaceAll('\n', '\r\n')), undefined],
  ['UTF-16 with a mark', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'), 'utf-16le'],
  ['big-endian UTF-16', (text: string) => Buffer.from(text, 'utf16le').swap16(), 'utf-16be'],
])('%s is read whole, wherever the pipe cuts it', async (_name, encode, encoding) => {
  const text = exportOfABoard();
  const copy = soundBoard();
  expect((await piped(copy, encode(text))).encoding).toBe(encoding);
  expect(exported(copy)).toBe(text);
});

test('the longest lines that a task, its edit and its removal make are read back', async () => {
  const [board, copy] = [soundBoard(), soundBoard()];
  const person = board.as('person');
  // Each of these bytes takes six in JSON.
  const longest = (character: string) => character.repeat(core.LIMITS.textBytes);
  core.addTask(person, { title: 'Long', content: longest('\x01') });
  core.updateTask(person, { id: 1, content: longest('\x02') });
  core.removeTask(person, { id: 1, confirmed: true });
  const text = exported(board);
  expect(text.length).toBeGreaterThan(30 * core.LIMITS.textBytes);
  await piped(copy, Buffer.from(text), 65_536);
  expect(exported(copy) === text).toBe(true);
}, 60_000);

test('a fault far into the stream names its line, and nothing is written', async () => {
  const text = exportOfABoard();
  const last = text.split('\n').length - 1;
  const body = Buffer.from(text.slice(0, text.lastIndexOf('{"type":"end"}')));
  const board = soundBoard();
  const before = exported(board);
  for (const [ending, cause] of [
    ['{"type":"en', 'cut short'],
    ['{"type":"end","type":"end"}\n', 'twice'],
    [`{"type":${'['.repeat(70)}${']'.repeat(70)}}\n`, 'deep|nest'],
    ['{"type":"nothing"}\n', 'The type is'],
    ['{"type":"\xff"}\n', 'UTF-8'],
  ]) {
    const failing = piped(board, Buffer.concat([body, Buffer.from(ending, 'latin1')]));
    await expect(failing).rejects.toMatchObject({
      details: { line: last },
      message: expect.stringMatching(new RegExp(cause, 'i')),
    });
  }
  expect(exported(board)).toBe(before);
});
