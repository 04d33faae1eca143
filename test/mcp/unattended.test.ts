import { createInterface } from 'node:readline';
import { describe, expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testCli } from '../support/cli.ts';
import { serveBoard } from '../support/mcp.ts';
import { LEASE, MINUTE, soundBoard } from '../support/scenes.ts';

describe('leases', () => {
  /** Task 1 is under test. Task 2 is claimed after it and kept busy, so its renewal shows that a tick has passed. */
  async function claimed(args) {
    const board = soundBoard();
    const mcp = await serveBoard(board, 'ann');
    const [id, witness] = [board.add(), board.add()];
    await mcp.data('task_claim', { id, ...args });
    await mcp.data('task_claim', { id: witness });
    async function pass(minutes) {
      for (let passed = 0; passed < minutes; passed += 10) {
        await mcp.data('task_show', { id: witness });
        board.advance(10 * MINUTE);
        await expect.poll(() => board.show(witness).lease_until).toBe(board.clock() + LEASE);
      }
      return board.show(id);
    }
    return { board, mcp, id, pass };
  }

  test('renew themselves for an hour after the last call, without counting as activity', async () => {
    const { board, mcp, id, pass } = await claimed({});
    const { claimed_at, claim_id, code } = board.show(id);
    expect(await pass(50)).toMatchObject({ claim_id, active_at: claimed_at });
    await mcp.data('task_show', { id: code });
    expect(await pass(70)).toMatchObject({ claim_id, lapses: 0 });
    expect(await pass(10)).toMatchObject({ status: 'todo', lapses: 1 });
  });

  test('are exact when the agent chose one, at the claim or later', async () => {
    expect(await (await claimed({ lease: '25m' })).pass(30)).toMatchObject({ status: 'todo' });
    const { mcp, id, pass } = await claimed({});
    await mcp.data('task_heartbeat', { id, lease: '15m' });
    await mcp.data('task_heartbeat', { id });
    expect(await pass(20)).toMatchObject({ status: 'todo' });
  });

  test('do not bring back a claim that a person has stopped', async () => {
    const { board, id, pass } = await claimed({});
    core.releaseTask(board.person, { id, force: true });
    expect(await pass(20)).toMatchObject({ status: 'todo', assignee: null });
  });
});

describe('waiting', () => {
  test('lets other calls pass, and takes the task that one of them adds', async () => {
    const mcp = await serveBoard(soundBoard(), 'ann');
    const waiting = mcp.data('task_next', { wait: '50s' });
    await mcp.data('task_add', { title: 'late' });
    expect(await waiting).toMatchObject({ title: 'late', assignee: 'ann' });
    expect((await mcp.call('task_next', { wait: '1ms' })).error).toMatchObject({
      code: 'NO_TASK',
      details: { doing: 1 },
    });
    for (const wait of ['51s', 'forever']) expect((await mcp.call('task_next', { wait })).error.code).toBe('USAGE');
  });

  test('claims nothing once cancelled', async () => {
    const board = soundBoard();
    const mcp = await serveBoard(board, 'ann');
    const cancel = new AbortController();
    const cancelled = mcp.call('task_next', { wait: '50s' }, { signal: cancel.signal }).catch(() => 'cancelled');
    await mcp.client.ping();
    cancel.abort();
    expect(await cancelled).toBe('cancelled');
    await mcp.client.ping();
    const id = board.add();
    // Long enough for a wait that was still running to have looked.
    await mcp.call('task_next', { wait: '300ms', label: 'none' });
    expect(board.show(id).status).toBe('todo');
  });

  test('ends with the host: the server exits, having claimed nothing and released nothing', async () => {
    const board = soundBoard({ start: Date.now() });
    const id = board.add();
    const { child, ended } = testCli(board.home).start(['mcp']);
    const send = (request, method, params) =>
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: request, method, params })}\n`);
    send(1, 'initialize', {
      protocolVersion: '2024-11-05',
      capabilities: {},
      clientInfo: { name: 'host', version: '1' },
    });
    send(2, 'tools/call', { name: 'task_next', arguments: {} });
    send(3, 'tools/call', { name: 'task_next', arguments: { wait: '50s' } });
    send(4, 'tools/call', { name: 'project_list', arguments: {} });
    for await (const line of createInterface({ input: child.stdout })) if (JSON.parse(line).id === 4) break;
    child.stdout.resume();
    child.stdin.end();
    const { exit, stdout } = await ended;
    expect([exit, stdout]).toEqual([0, expect.stringContaining('The wait was cancelled')]);
    expect(board.show(id)).toMatchObject({ status: 'doing', assignee: 'mcp' });
  });
});
