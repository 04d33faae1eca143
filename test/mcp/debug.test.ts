import { expect, onTestFinished, test, vi } from 'vitest';
import { testBoard } from '../support/board.ts';
import { serveBoard } from '../support/mcp.ts';

test.for([
  ['1', 1],
  ['0', 0],
])('with T2A_DEBUG=%s an unforeseen error prints %i stacks', async ([T2A_DEBUG, stacks]) => {
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  let stopped = false;
  const clock = () => {
    // Only the call itself: the server's renewal timer reads the clock too.
    if (stopped) return Date.now();
    stopped = true;
    throw new Error('the clock has stopped');
  };
  const { call } = await serveBoard({ ...testBoard({ env: { T2A_DEBUG } }), clock });
  expect((await call('task_add', { title: 'one' })).error.code).toBe('ERROR');
  expect(printed).toHaveBeenCalledTimes(stacks);
});
