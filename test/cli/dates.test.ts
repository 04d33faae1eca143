import { expect, test } from 'vitest';
import { addTask } from '../../src/core/index.ts';
import { PATIENT, running } from '../run/running.ts';
import { testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { serveBoard } from '../support/mcp.ts';

test("words are read in the caller's zone, and the reply shows what was understood", async () => {
  const cli = testCli();
  const options = { env: { TZ: 'Asia/Shanghai' } };
  const added = await cli.text(
    ['task', 'add', 'Keys', '--defer', '2099年3月2日', '--due', 'march 6 2099 5pm'],
    options,
  );
  expect(added.stdout).toBe('Added #1 Keys (todo · deferred until Mon 2099-03-02 · due Fri 2099-03-06 17:00)\n');
  expect((await cli.json(['task', 'show', '1'])).data.defer_until).toBe(Date.parse('2099-03-02T00:00+08:00'));
  const past = await cli.text(['task', 'update', '1', '--defer', '2020-01-01', '--due', '2020-01-02'], options);
  expect(past.stdout).toContain('ready · overdue since Thu 2020-01-02');
  expect(past.stderr).toContain('deferred until Wed 2020-01-01');
  expect((await cli.text(['status'], options)).stdout).toMatch(/1 overdue.*Due first\n.*Keys/s);
});

test('a plain run says what is deferred, and a watch takes it when its time comes', PATIENT, async () => {
  const { session, cli, start, task } = running();
  addTask(session, { title: 'Far off', defer: '2099-03-02T00:00Z' });
  expect((await cli.text(['run', '--', 'true'])).stdout).toContain('Left: 1 deferred until Mon 2099-03-02.');

  const { id, defer_until } = addTask(session, { title: 'Soon', defer: '2s' });
  expect((await start(['--watch', '--max-runs', '1'], 'echo ok').finished).exit).toBe(0);
  expect(task(id).moved_at).toBeGreaterThanOrEqual(defer_until);
});

test('over MCP, a note says what was understood', async () => {
  const { call } = await serveBoard(testBoard(), 'ann');
  expect((await call('task_add', { title: 'a', defer: '2099-03-02' })).note).toContain(
    '#1 is deferred until Mon 2099-03-02.',
  );
  expect((await call('task_plan', { tasks: [{ title: 'b', due: 'march 6 2099' }] })).note).toContain(
    '#2 is due Fri 2099-03-06.',
  );
  expect((await call('task_update', { id: 1, defer: 'none' })).data).not.toHaveProperty('wakes_at');
  expect((await call('task_update', { id: 2, clear: ['due'] })).data).not.toHaveProperty('due_at');
});
