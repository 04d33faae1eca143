import { describe, expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';
import { outcome, soundBoard } from '../support/scenes.ts';

it('links items by ref or key in any order, and existing tasks by id', () => {
  const { ann, add, show } = soundBoard();
  const old = [add(), add()];
  const items = [
    { title: 'Ship', depends_on: ['build', 'the-key', 1, '#2'] },
    { title: 'Build', ref: 'build', labels: ['ci'], priority: '高' },
    { title: 'Test', key: 'the-key', status: 'idea', content: 'All of it' },
  ];
  expect(core.addBatch(ann, { items })).toMatchObject({ project: 'default', inserted: 3, ids: [3, 4, 5], skipped: [] });
  expect(show(3).waiting_on).toEqual([...old, 4, 5]);
  expect(show(4)).toMatchObject({ labels: ['ci'], priority: 'high' });
});

it('skips a key that is known, even from the same batch, and links to that task', () => {
  const { ann, add, show } = soundBoard();
  const { id, code } = show(add({ key: 'old' }));
  const items = [
    { title: 'Again', key: 'old', ref: 'r' },
    { title: 'New', key: 'new', depends_on: ['r'] },
    { title: 'Twice', key: 'new' },
  ];
  expect(core.addBatch(ann, { items })).toMatchObject({
    ids: [2],
    skipped: [
      { key: 'old', id, code },
      { key: 'new', id: 2 },
    ],
  });
  expect(show(2).waiting_on).toEqual([id]);
  expect(core.addBatch(ann, { items }).inserted).toBe(0);
});

it.each([
  [{ title: 'B', depnds: ['a'] }, 'USAGE', 'depnds'],
  [{ content: 'No title' }, 'USAGE', 'title'],
  [{ title: 7 }, 'USAGE', 'title'],
  [{ title: 'B', status: 'doign' }, 'USAGE', 'doign'],
  [{ title: 'B', labels: [{}] }, 'USAGE', 'labels'],
  [{ title: 'B', ref: 'a' }, 'USAGE', '"a"'],
  ['B', 'USAGE', 'object'],
  [{ title: 'B', depends_on: ['nothing'] }, 'NOT_FOUND', 'nothing'],
  [{ title: 'B', depends_on: [1] }, 'NOT_FOUND', '1'],
  [{ title: 'B', ref: 'b', depends_on: ['b'] }, 'INVALID_DEP', 'b → b'],
])('refuses the whole batch for %j, naming the item', (item, code, cause) => {
  const { ann, events } = soundBoard();
  const error = refusal(() => core.addBatch(ann, { items: [{ title: 'A', ref: 'a' }, item] }));
  expect(error).toMatchObject({ code, message: expect.stringMatching(/^Item 2/) });
  expect(error.message).toContain(cause);
  expect(events()).toEqual([]);
});

it('gives a cycle by its refs', () => {
  const { ann } = soundBoard();
  const items = ['ab', 'bc', 'ca'].map(([ref, on]) => ({ title: 'Step', ref, depends_on: [on] }));
  expect(refusal(() => core.addBatch(ann, { items }))).toMatchObject({
    code: 'INVALID_DEP',
    details: { cycle: ['a', 'b', 'c', 'a'] },
  });
  expect(core.listTasks(ann, {}).items).toEqual([]);
});

describe('the text of a batch', () => {
  it.each(['[{"a":1},{"a":2}]', '{"a":1}\n{"a":2}', '\r\n{"a":1}\r\n\r\n{"a":2}\r\n'])('may be %j', (text) => {
    expect(core.parseJsonItems(text)).toEqual([{ a: 1 }, { a: 2 }]);
  });

  it.each(['{\n"a": 1,\n"b": 2\n}', '{"a": 1,\n "b": 2}\n'])('may be one object over several lines: %j', (text) => {
    expect(core.parseJsonItems(text)).toEqual([{ a: 1, b: 2 }]);
  });

  it('is refused with the line that is broken', () => {
    expect(refusal(() => core.parseJsonItems('{"a":1}\n\n{"a":}'))).toMatchObject({
      code: 'USAGE',
      details: { line: 3 },
    });
    expect(outcome(() => core.parseJsonItems(' \n'))).toBe('USAGE');
  });

  it.each([
    ['UTF-8 with a mark', Buffer.from('\ufeff[中]')],
    ['UTF-16', Buffer.from('\ufeff[中]', 'utf16le')],
  ])('may be in %s', (_name, bytes) => {
    expect(core.decodeText(bytes)).toBe('[中]');
  });
});
