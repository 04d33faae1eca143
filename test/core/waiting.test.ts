import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testCli } from '../support/cli.ts';
import { LEASE, soundBoard } from '../support/scenes.ts';

test('a waiting `next` takes a task that another connection frees', async () => {
  const board = soundBoard();
  const first = board.held();
  const second = board.add({ dependsOn: [first.id] });
  const waiting = core.waitForNext(board.bob, {}, {});
  core.doneTask(board.ann, first);
  expect(await waiting).toMatchObject({ id: second, assignee: 'bob' });
});

test('it wakes on a lapse, when nobody has written', async () => {
  const board = soundBoard();
  const { id } = board.held();
  const waiting = core.waitForNext(board.bob, {}, {});
  await core.pause(0);
  board.advance(LEASE);
  expect(await waiting).toMatchObject({ id, assignee: 'bob', lapses: 1 });
});

test('it can begin before the database exists, and of two waiters one gets each task', async () => {
  const board = soundBoard();
  const waiting = [board.ann, board.bob].map((session) => core.waitForNext(session, {}, {}));
  board.add();
  await Promise.race(waiting);
  board.add();
  expect((await Promise.all(waiting)).map(({ id }) => id).sort()).toEqual([1, 2]);
});

test('a timeout says what is left, and a cancelled wait claims nothing', async () => {
  const board = soundBoard();
  board.held();
  await expect(core.waitForNext(board.bob, {}, { timeoutMs: 1 })).rejects.toMatchObject({
    code: 'NO_TASK',
    details: { doing: 1, finished: false },
  });
  const cancel = new AbortController();
  const waiting = core.waitForNext(board.bob, {}, { signal: cancel.signal });
  const id = board.add();
  cancel.abort();
  await expect(waiting).rejects.toMatchObject({ code: 'NO_TASK' });
  expect(board.show(id).status).toBe('todo');
});

test('bad input is refused before any waiting', async () => {
  const { ann } = soundBoard();
  await expect(core.waitForNext(ann, { lease: 'soon' }, {})).rejects.toMatchObject({ code: 'USAGE' });
  await expect(core.waitForTask(ann, { id: 9 })).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test('`wait` sees a status that the task only passed through, and counts archived work as done', async () => {
  const board = soundBoard();
  const mine = board.held();
  const waiting = core.waitForTask(board.bob, { id: mine.id, status: 'review' });
  core.submitTask(board.ann, mine);
  core.approveTask(board.person, { id: mine.id });
  core.moveTask(board.person, { id: mine.id, status: 'archive' });
  expect((await waiting).status).toBe('archive');
  expect((await core.waitForTask(board.bob, { id: mine.id })).id).toBe(mine.id);
  await expect(core.waitForTask(board.bob, { id: mine.id, status: 'review', timeout: '1ms' })).rejects.toMatchObject({
    code: 'NO_TASK',
  });
});

test('following starts from now, keeps to its filter, and reports a lapse that only it has seen', async () => {
  const board = soundBoard();
  board.held();
  const first = core.followEvents(board.bob, { kind: 'task.claim,task.reclaim' }).next();
  board.add();
  board.advance(LEASE);
  expect((await first).value).toMatchObject({ kind: 'task.reclaim', task_id: 1 });
});

test('a real follower skips and repeats nothing while several processes write', async () => {
  const cli = testCli();
  await cli.json(['task', 'add', 'first']);
  const [writers, each] = [4, 700];
  const follower = cli.start([
    'events',
    '--after',
    '1',
    '--follow',
    '--json',
    '--limit',
    String(1 + writers * (each + 3)),
  ]);
  const stdin = JSON.stringify(Array.from({ length: each }, () => ({ title: 'more' })));
  await Promise.all(
    Array.from({ length: writers }, async () => {
      await cli.json(['task', 'add', '--batch'], { stdin });
      for (const note of 'abc') await cli.json(['task', 'log', '1', note]);
    }),
  );
  const ids = (await follower.ended).stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).data.id);
  expect(ids).toEqual(Array.from({ length: 1 + writers * (each + 3) }, (_, index) => index + 2));
});
