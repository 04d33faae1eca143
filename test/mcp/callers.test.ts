import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addTask, claimTask, HOUR_MS, moveTask, showTask } from '../../src/core/index.ts';
import { tempFolder, testBoard } from '../support/board.ts';
import { serveBoard, startMcp } from '../support/mcp.ts';

function boardWithTask() {
  const board = testBoard();
  addTask(board.as('person'), { title: 'one' });
  return board;
}

test.each([
  ['mcp', {}],
  ['claude-3fa2', { client: 'claude-code', env: { CLAUDE_CODE_SESSION_ID: '0000-3fa2' } }],
  ['cursor', { client: 'cursor-vscode' }],
  ['gemini', { client: 'gemini-cli-mcp-client' }],
  ['ann', { client: 'claude-code', env: { TASKCLI_AGENT: 'ann' } }],
  ['bob', { env: { T2A_AGENT: 'ann' }, args: ['--agent', 'bob'] }],
])('the caller is %s', async (name, options) => {
  const { data } = await startMcp(tempFolder(), options);
  await data('task_add', { title: 'one' });
  expect((await data('task_next', { agent: 'other' })).assignee).toBe(name);
});

test("one server keeps Codex's threads apart", async () => {
  const { call, data } = await startMcp(tempFolder(), { client: 'codex-mcp-client' });
  const [first, second] = ['thread-aaaa', 'thread-bbbb'].map((threadId) => ({ _meta: { threadId } }));
  await data('task_add', { title: 'one' });
  expect((await data('task_next', {}, first)).assignee).toBe('codex-aaaa');
  expect((await call('task_done', { id: 1 }, second)).error.details.caller).toBe('codex-bbbb');
  expect((await data('task_done', { id: 1 }, first)).status).toBe('done');
});

test('an assignee is spelt as the aliases say', async () => {
  const board = boardWithTask();
  writeFileSync(board.workspace.configPath, '{"agentAliases":{"cluade":"claude"}}');
  const { data } = await serveBoard(board);
  expect((await data('task_assign', { id: 1, agent: 'cluade' })).assignee).toBe('claude');
});

test.each(['todo', 'blocked'])('an agent forced back to %s is refused every time', async (status) => {
  const board = boardWithTask();
  const { call, data } = await serveBoard(board, 'ann');
  await data('task_next');
  moveTask(board.as('person'), { id: 1, status, force: true });
  for (const tool of ['task_heartbeat', 'task_done', 'task_heartbeat', 'task_fail']) {
    const { error, hint } = await call(tool, { id: 1 });
    expect(error).toMatchObject({ code: 'CONFLICT', message: expect.stringContaining('person stopped') });
    expect(hint).toContain('`task_next`');
  }
  expect((await call('task_update', { id: 1, status: 'done' })).error.code).toBe('CONFLICT');
  await data('task_claim', { id: 1 });
  expect((await data('task_done', { id: 1 })).status).toBe('done');
});

test('once told of its loss, an agent may manage the task like anyone else', async () => {
  const board = boardWithTask();
  const { call, data } = await serveBoard(board, 'ann');
  const { code } = await data('task_next');
  moveTask(board.as('person'), { id: 1, status: 'todo', force: true });
  expect((await call('task_update', { id: code, status: 'archive' })).error.code).toBe('CONFLICT');
  expect((await data('task_update', { id: code, status: 'archive' })).status).toBe('archive');
});

test.each([
  ['task_next', {}],
  ['task_heartbeat', { id: 1 }],
  ['task_update', { id: 1, status: 'doing' }],
])('a window that claimed by %s never takes over from a namesake that replaced it', async (tool, args) => {
  const board = boardWithTask();
  const [first, second] = [await serveBoard(board, 'ann'), await serveBoard(board, 'ann')];
  await first.data(tool, args);
  board.advance(HOUR_MS);
  const { claim_id } = await second.data('task_next');
  await first.data('task_update', { id: 1, status: 'doing' });
  for (const [late, more] of [
    ['task_heartbeat'],
    ['task_done', { result: 'late work' }],
    ['task_update', { status: 'done' }],
    ['task_assign', { agent: 'bob' }],
    ['task_release'],
  ]) {
    expect((await first.call(late, { id: 1, ...more })).error?.code, late).toBe('CONFLICT');
  }
  expect(showTask(board.as('person'), { id: 1 })).toMatchObject({ claim_id, tracks: [{}, { kind: 'refused' }] });
  expect((await second.data('task_done', { id: 1 })).status).toBe('done');
});

test('late is not lost', async () => {
  const board = boardWithTask();
  const { data } = await serveBoard(board, 'ann');
  const { claim_id } = await data('task_next', { lease: '90s' });
  board.advance(8 * HOUR_MS);
  expect((await data('task_show', { id: 1 })).status).toBe('todo');
  expect(await data('task_heartbeat', { id: 1 })).toMatchObject({ claim_id, lease_until: board.clock() + 90_000 });
});

test('a claim is forgotten once ended, and one made in a shell can be finished here', async () => {
  const board = boardWithTask();
  const { data } = await serveBoard(board, 'ann');
  await data('task_next');
  await data('task_release', { id: 1 });
  claimTask(board.as('ann'), { id: 1 });
  await data('task_fail', { id: 1 });
  const { claim_id } = claimTask(board.as('worker-1'), { id: 1 });
  expect(await data('task_done', { id: 1, claim: claim_id })).toMatchObject({ status: 'done', assignee: 'worker-1' });
});
