import { expect, test } from 'vitest';
import { readStuckTasks } from '../../src/core/board/queries/screens/needs.ts';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { serveBoard } from '../support/mcp.ts';

test('an epic is built, listed, shown and archived from the command line', async () => {
  const cli = testCli();
  const run = (line, ...more) => cli.text([...line.split(' '), ...more]);
  await run('task add Sign-in --epic --content', 'Never log a password.');
  await run('task add Schema --parent 1 --status done');
  expect((await run('task add Billing --on 1')).stdout).toBe('Added #3 Billing (todo · ready)\n');
  await run('task add API --parent 1');
  expect((await run('task list')).stdout).toMatch(/Sign-in +epic 1\/2/);
  expect((await run('task show 4')).stdout).toContain('Part of\n  #1  todo  Sign-in\n      Never log a password.');
  expect((await run('task move 1 archive')).stderr).toMatch(/stay open: #4\..*#3 now waits/s);
  expect((await run('status')).stdout).toMatch(/Needs you\n +#3 .*waits on archived work/);
  expect((await run('task remove 1 --yes')).stderr).toContain('with no parent: #2, #4.');
});

test('an agent plans under an epic over MCP, and the board lists what an archived task strands', async () => {
  const board = testBoard();
  const { client } = await serveBoard(board, 'ann');
  const call = async (name, args) => JSON.stringify((await client.callTool({ name, arguments: args })).content);
  await call('task_add', { title: 'Sign-in', epic: true, content: 'Never log a password.' });
  await call('task_plan', {
    tasks: [
      { ref: 'a', title: 'Store', parent: '#1' },
      { title: 'Schema', parent: 'a' },
      { title: 'Billing', depends_on: ['a'] },
    ],
  });
  expect(await call('task_next', {})).toMatch(/Schema.*ancestors.*Never log a password/);
  expect(await call('task_update', { id: 2, status: 'archive', clear: ['parent'] })).toContain('#4 now waits');
  const ann = board.as('ann');
  expect(core.showTask(ann, { id: 2 }).parent_id).toBeNull();
  expect(readStuckTasks(ann.store.database('read')).map(({ id }) => id)).toEqual([4]);
});
