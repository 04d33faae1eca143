import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { serveBoard } from '../support/mcp.ts';

function boardOf(...statuses) {
  const board = testBoard({ start: Date.now() });
  for (const status of statuses) core.addTask(board.as('ann'), { title: 'Task', status });
  return board;
}

test('each verb takes a list or a filter on the command line', { timeout: 60_000 }, async () => {
  const cli = testCli(boardOf('todo', 'todo', 'todo').home);
  const task = (...args) => cli.json(['task', ...args]);
  const after = async (field, ...args) => (await task(...args)).data.map((one) => one[field]);
  expect(await after('labels', 'update', '1-2', '--label', 'a')).toEqual([['a'], ['a']]);
  expect((await task('move', '--where', 'label:a', 'blocked')).exit).toBe(5);
  expect((await task('move', '1', '--where', 'label:a', '--yes')).exit).toBe(4);
  expect((await task('remove', '--where', 'label:a', '--where', 'Task', '--yes')).exit).toBe(4);
  expect(await after('status', 'move', '--where', '-#3', 'blocked', '--yes')).toEqual(['blocked', 'blocked']);
  expect(await after('status', 'unblock', '1,2')).toEqual(['todo', 'todo']);
  expect(await after('assignee', 'assign', '--where', 'label:a', '--to', 'bob', '--yes')).toEqual(['bob', 'bob']);
  expect(await after('assignee', 'release', '1,2', '--agent', 'bob')).toEqual([null, null]);
  await task('move', '1-3', 'review', '--agent', 'bob');
  expect(await after('status', 'approve', '1,')).toEqual(['done']);
  expect(await after('status', 'reject', '2-3')).toEqual(['todo', 'todo']);
  expect(await after('depends_on_id', 'dep', 'add', '3', '--on', '1-2')).toEqual([1, 2]);
  expect((await cli.text(['task', 'list'])).stdout.match(/^\s*#\d/gm).join()).toMatch(/2.*3.*1/);
  expect(await after('id', 'remove', '1-3', '--dry-run')).toEqual([1, 2, 3]);
  expect(await after('id', 'list', '--where', 'task')).toEqual([1, 2, 3]);
});

test('task_bulk does the same over MCP, and the server keeps track of the claims', async () => {
  const mcp = await serveBoard(boardOf('todo', 'todo', 'idea'), 'claude');
  const bulk = (args) => mcp.call('task_bulk', args);
  const statuses = async (where) => (await mcp.data('task_list', { where })).map(({ status }) => status);
  const start = { action: 'update', where: 'is:ready', status: 'doing' };
  expect(await bulk(start)).toMatchObject({
    error: { code: 'CONFIRM_REQUIRED' },
    hint: expect.stringMatching('dry_run'),
  });
  expect((await bulk({ ...start, dry_run: true })).data).toHaveLength(2);
  expect((await bulk({ ...start, action: 'release' })).error.message).toContain('does not take "status"');
  expect((await bulk({ ...start, yes: true })).note).toBe('Changed 2 tasks.');
  expect((await bulk({ action: 'release', ids: [1, 2, 3] })).error.details.task_id).toBe(3);
  expect(await statuses('@claude')).toEqual(['doing', 'doing']);
  await bulk({ action: 'release', ids: '1-2' });
  await bulk({ action: 'dep_add', ids: 1, depends_on: '2,3' });
  await bulk({ action: 'update', ids: '1-3', status: 'done' });
  await bulk({ action: 'remove', ids: '3', yes: true });
  expect(await statuses('task')).toEqual(['done', 'done']);
});
