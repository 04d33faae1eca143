/** A runner of the first release, whose remote board has been updated. */
import { expect, test } from 'vitest';
import { runnerServer } from '../../src/commands/shell/remote/serve-runner.ts';
import { addTask, showTask } from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';

test('it gets tasks in the shape that it reads, but none for a worktree', async () => {
  const board = testBoard({ start: Date.now() });
  addTask(board.as('ann'), { title: 'One' });
  const serve = runnerServer({ argv: ['--db', board.path, '--project', 'default'], origin: 'box:/shop' });
  const take = (worktree: boolean) =>
    serve(1, {
      call: 'take',
      caller: 'old-1',
      input: { skip: [], lease: '5m', host: 'box', folder: '/shop', worktree },
    });

  expect((await take(true)).error.wording.message.en).toContain('too old');
  expect(showTask(board.as('ann'), { id: 1 }).status).toBe('todo');
  expect((await take(false)).result).toMatchObject({ brief: { id: 1, assignee: 'old-1' }, ancestors: [] });
});
