import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { leading, sizeOf } from '../../src/mcp/replies/shorten.ts';
import { testBoard } from '../support/board.ts';
import { serveBoard, startMcp } from '../support/mcp.ts';
import { reportText } from '../support/scenes.ts';

const LIMIT = 16_000;
const HUGE = '汉"\u0001🧑'.repeat(116_000);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));
const addMany = (session, count, make) => core.addBatch(session, { items: times(count, make) });

/** Follows the notes, as an agent would, and returns the data of each reply. */
async function follow(call, tool, args) {
  const parts = [];
  for (let more = {}; more; ) {
    const { data, note, bytes } = await call(tool, { ...args, ...more });
    expect(bytes).toBeLessThanOrEqual(LIMIT);
    parts.push(data);
    const [, next] = /repeat this call with ("\w+":\d+)/.exec(note ?? '') ?? [];
    more = next && JSON.parse(`{${next}}`);
  }
  return parts;
}

test('130 ready tasks: a page, word that there are more, and the way to all of them', async () => {
  const board = testBoard();
  addMany(board.as('ann'), 130, (n) => ({ title: `Task number ${n}`, content: 'Some words. '.repeat(100) }));
  const { call } = await startMcp(board.home);
  for (const tool of ['task_ready', 'task_list']) {
    const first = await call(tool);
    expect(first.data).toHaveLength(20);
    expect(first.note).toContain('1-20 of 130');
    expect((await follow(call, tool, {})).flat().map(({ id }) => id)).toEqual(times(130, (n) => n));
    expect((await call(tool, { limit: 130 })).data).toHaveLength(130);
  }
});

test('a reply that left nothing out has no note', async () => {
  const { call, data } = await serveBoard(testBoard());
  await data('task_add', { title: 'one', content: 'x'.repeat(12_000) });
  const shown = await call('task_show', { id: 1 });
  expect([shown.data.content.length, shown.note]).toEqual([12_000, undefined]);
});

test('every default reply stays small on a board where everything is huge', async () => {
  const board = testBoard();
  const ann = board.as('ann');
  const [title, labels] = ['题'.repeat(1000), times(200, (n) => `${n}${'签'.repeat(90)}`)];
  core.addTask(ann, { title });
  addMany(ann, 2000, (n) => ({ title, ...(n < 25 && { content: HUGE, labels }), depends_on: [1] }));
  core.addTask(ann, { title, dependsOn: times(2000, (n) => n + 1) });
  for (let n = 0; n < 60; n++) core.logOnTask(board.as('名'.repeat(100)), { id: 1, content: HUGE.slice(0, 20_000) });
  // Last, because each of the writes above reads this task.
  core.updateTask(ann, { id: 1, addLabels: labels, content: HUGE });
  const { call } = await serveBoard(board, 'bob');
  for (const [tool, args] of [
    ['project_add', { name: 'big', description: HUGE }],
    ['project_list'],
    ['task_list'],
    ['task_ready'],
    ['task_search', { q: '题' }],
    ['task_update', { id: 1, result: HUGE, last_error: HUGE }],
    ['task_show', { id: 1 }],
    ['task_show', { id: 2002 }],
    ['task_claim', { id: 2002 }],
    ['task_deps', { id: 2002 }],
    ['task_next'],
    ['task_heartbeat', { id: 1 }],
    ['task_log', { id: 1, content: HUGE }],
    ['task_logs', { id: 1 }],
    ['task_done', { id: 1, result: HUGE }],
    ['task_show', { id: 2 }],
    ['task_report', { task: 1 }],
    ['events'],
  ]) {
    const { bytes, note, error } = await call(tool, args);
    expect(error?.code, tool).toBe(tool === 'task_claim' ? 'DEP_NOT_READY' : undefined);
    expect(bytes, tool).toBeLessThanOrEqual(LIMIT);
    expect(note, tool).toMatch(/Cut short|For more/);
  }
});

test('whatever was cut can be read back exactly', async () => {
  const board = testBoard();
  const text = HUGE.slice(0, 100_000);
  core.addTask(board.as('ann'), { title: 'one', content: HUGE });
  addMany(board.as('ann'), 400, (n) => ({ title: `Dependent ${n}`, depends_on: [1] }));
  const line = core.logOnTask(board.as('ann'), { id: 1, content: text });
  const { call, data } = await serveBoard(board);
  const read = async (field) => (await follow(call, 'task_show', { id: 1, field })).map((piece) => piece.text).join('');
  expect((await data('task_show', { id: 1 })).content).toMatch(/…\[\+\d+ chars\]$/);
  expect((await read('content')) === HUGE).toBe(true);
  expect((await read(`log:${line.id}`)) === text).toBe(true);
  expect(JSON.parse(await read('dependents'))).toHaveLength(400);
  const report = (await follow(call, 'task_report', { task: 2 })).map(({ markdown }) => markdown).join('');
  expect(report).toBe(reportText(board.as('ann'), { task: 2 }));
});

test('a brief of 500 log lines gives the latest 20, and the latest answer and send-back reason', async () => {
  const board = testBoard();
  const [ann, bob] = [board.as('ann'), board.as('bob')];
  core.addTask(ann, { title: 'one' });
  for (const reason of ['old reason', 'add tests']) {
    core.submitTask(ann, { id: 1 });
    core.rejectTask(bob, { id: 1, reason });
  }
  core.blockTask(ann, { id: 1, reason: 'which port?' });
  core.unblockTask(bob, { id: 1, answer: 'port 8080' });
  for (let n = 7; n <= 500; n++) core.logOnTask(ann, { id: 1, content: `line ${n}` });
  const { call } = await serveBoard(board, 'ann');
  const { data, note } = await call('task_next');
  expect(data.tracks.map(core.logDetail)).toEqual(['add tests', 'port 8080', ...times(20, (n) => `line ${480 + n}`)]);
  expect(note).toContain('478 older log lines of 500 are left out. Read them with `task_logs {"id":1}`');
  const pages = await follow(call, 'task_logs', { id: 1 });
  expect(pages.map((page) => page.length)).toEqual(times(10, () => 50));
});

test('text is cut within its bytes and between characters', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 80 }), fc.integer({ min: 6, max: 200 }), (text, bytes) => {
      const kept = leading(text, bytes);
      expect(text.startsWith(kept) && kept.isWellFormed()).toBe(true);
      expect(sizeOf(kept)).toBeLessThanOrEqual(bytes);
      expect(kept === text).toBe(sizeOf(text) <= bytes);
    }),
  );
});
