import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { addBatch, addTask, listEvents, showTask } from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { startMcp } from '../support/mcp.ts';

const lines = (...messages) =>
  messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join('');
const toolCall = (id, name, args = {}) => ({ id, method: 'tools/call', params: { name, arguments: args } });
const parsed = (stdout) => stdout.trim().split('\n').map(JSON.parse);
const claimEvents = (board) => listEvents(board.as('person'), { kind: 'task.claim', limit: 1000 }).items;

function lockedBoard() {
  const board = testBoard({ start: Date.now() });
  addTask(board.as('person'), { title: 'one' });
  const db = new Database(board.path);
  onTestFinished(() => void db.close());
  db.exec('BEGIN IMMEDIATE');
  return { board, unlock: () => db.exec('ROLLBACK') };
}

test('calls piped in before stdin ends are all answered, past a line that is not JSON', async () => {
  const adds = Array.from({ length: 200 }, (_, n) =>
    toolCall(n + 1, 'task_add', { title: 'x', content: 'y'.repeat(5000) }),
  );
  const stdin = `not json\n${lines(...adds, { id: 999, method: 'resources/list' })}`;
  const { stdout, stderr, exit } = await testCli().text(['mcp'], { stdin });
  const replies = parsed(stdout);
  expect({ exit, stderr }).toEqual({ exit: 0, stderr: expect.stringMatching(/^t2a mcp: .* not JSON.*\n$/) });
  expect(replies.find(({ id }) => id === 999).error.code).toBe(-32601);
  const added = replies
    .filter(({ result }) => result)
    .map(({ id, result }) => [id, JSON.parse(result.content[0].text).id]);
  expect(added).toEqual(adds.map(({ id }) => [id, id]));
});

test('calls wait for the lock in order while pings are answered, and a cancelled one never runs', async () => {
  const { board, unlock } = lockedBoard();
  const { client, call, data } = await startMcp(board.home);
  const cancel = new AbortController();
  const cancelled = ['task_next', 'task_next'].map((tool) => call(tool, {}, cancel).catch(() => 'cancelled'));
  const waiting = [data('task_add', { title: 'two' }), data('task_list')];
  await client.ping();
  cancel.abort();
  await client.ping();
  unlock();
  expect(await Promise.all(cancelled)).toEqual(['cancelled', 'cancelled']);
  expect((await Promise.all(waiting))[1]).toMatchObject([{ status: 'todo' }, { title: 'two' }]);
  expect(claimEvents(board)).toEqual([]);
});

test('when the host dies while a call waits, the server exits, having claimed nothing', async () => {
  const { board, unlock } = lockedBoard();
  const { child, output, ended } = testCli(board.home).start(['mcp']);
  child.stdin.write(lines(toolCall(1, 'task_next'), { id: 2, method: 'ping' }));
  await expect.poll(() => output.stdout).toContain('"id":2');
  child.stdout.destroy();
  child.stdin.end();
  expect(await ended).toMatchObject({ exit: 0, stderr: '' });
  unlock();
  expect(claimEvents(board)).toEqual([]);
});

test('a disconnect releases nothing', async () => {
  const board = testBoard({ start: Date.now() });
  addTask(board.as('person'), { title: 'one' });
  const { client, data } = await startMcp(board.home);
  const { claim_id } = await data('task_next');
  await client.close();
  expect(showTask(board.as('person'), { id: 1 })).toMatchObject({ status: 'doing', claim_id });
});

test.each(['database', 'config'])('a broken %s fails the calls, not the server', async (which) => {
  const board = testBoard();
  const file = which === 'config' ? board.workspace.configPath : board.path;
  const junk = 'neither JSON nor SQLite '.repeat(100);
  writeFileSync(file, junk);
  const { call, data } = await startMcp(board.home);
  for (const tool of ['task_list', 'task_next']) {
    expect((await call(tool)).error).toMatchObject({ code: 'STORAGE', details: { path: file } });
  }
  expect(readFileSync(file, 'utf8')).toBe(junk);
  rmSync(file);
  expect((await data('task_add', { title: 'one' })).id).toBe(1);
});

test('16 servers loop task_next and task_done over 400 tasks: 400 claims', async () => {
  const board = testBoard({ start: Date.now() });
  addBatch(board.as('person'), { items: Array.from({ length: 400 }, (_, n) => ({ title: `Task ${n}` })) });
  const servers = await Promise.all(Array.from({ length: 16 }, () => startMcp(board.home)));
  const finished = [];
  await Promise.all(
    servers.map(async ({ call, data }) => {
      let next = await call('task_next');
      for (; next.ok; next = await call('task_next')) finished.push((await data('task_done', { id: next.data.id })).id);
      expect(next.error.code).toBe('NO_TASK');
    }),
  );
  expect([finished.length, new Set(finished).size, claimEvents(board).length]).toEqual([400, 400, 400]);
});

test('16 processes, CLI and MCP, claim one task: one winner and one event', async () => {
  const board = testBoard({ start: Date.now() });
  addTask(board.as('person'), { title: 'one' });
  const cli = testCli(board.home);
  const servers = await Promise.all(Array.from({ length: 8 }, () => startMcp(board.home)));
  // The servers queue at a held lock while the commands start, so that both kinds really race for it.
  const db = new Database(board.path);
  db.exec('BEGIN IMMEDIATE');
  const commands = servers.map((_, n) => cli.json(['task', 'claim', '1', '--agent', `worker-${n}`]));
  const calls = servers.map(({ call }) => call('task_claim', { id: 1 }));
  await cli.json(['task', 'ready']);
  db.close();
  const replies = await Promise.all([...commands, ...calls]);
  expect(replies.map(({ error }) => error?.code ?? 'won').sort()).toEqual([...Array(15).fill('CONFLICT'), 'won']);
  expect(replies.slice(0, 8).every(({ ok, exit }) => exit === (ok ? 0 : 3))).toBe(true);
  expect(claimEvents(board)).toHaveLength(1);
});
