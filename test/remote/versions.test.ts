/** A runner and its remote board must be of one release. Other commands need only the same protocol. */
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runnerServer } from '../../src/commands/shell/remote/serve-runner.ts';
import { addTask, showTask } from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { ROOT, testCli } from '../support/cli.ts';

test.each([undefined, '0.0.1'])('the board gives no task to a runner whose release is %s', async (release) => {
  const board = testBoard({ start: Date.now() });
  addTask(board.as('ann'), { title: 'One' });
  const serve = runnerServer({ argv: ['--db', board.path, '--project', 'default'], origin: 'box:/shop', release });
  const input = { skip: [], lease: '5m', host: 'box', folder: '/shop', worktree: false };
  const { error } = await serve(1, { call: 'take', caller: 'old-1', input });
  expect(JSON.stringify(error.wording)).toContain('Update t2a');
  expect(showTask(board.as('ann'), { id: 1 }).status).toBe('todo');
});

/** A CLI whose stand-in for ssh starts t2a on this machine, and lets `edit`, a sed script, change its greeting. */
function withGreeting(edit: string) {
  const cli = testCli();
  const serve = `"${process.execPath}" "${ROOT}/bin/t2a" --serve-remote`;
  const script = `[ "$1" = -G ] && exit\n${serve} | { read -r line; echo "$line" | sed '${edit}'; cat; }`;
  writeFileSync(`${cli.home}/ssh`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const options = { env: { T2A_SSH: `${cli.home}/ssh`, T2A_REMOTE: 'box' } };
  return {
    json: (...args: string[]) => cli.json(args, options),
    run: () => cli.start(['--json', 'run', '--once', '--trust-exit', '--', 'true'], options).ended,
  };
}

test('a runner refuses a board of another release, which other commands can still use', async () => {
  const remote = withGreeting('s/^t2a [^ ]*/t2a 0.0.1/');
  expect((await remote.json('task', 'add', 'One')).exit).toBe(0);
  expect(JSON.parse((await remote.run()).stdout)).toMatchObject({
    error: { code: 'REMOTE', details: { may_have_run: false } },
    hint: expect.stringContaining('Update t2a'),
  });
  expect((await remote.json('task', 'show', '1')).data.status).toBe('todo');
});

test('a board of the same release answers the runner', async () => {
  const remote = withGreeting('');
  await remote.json('task', 'add', 'One');
  expect((await remote.run()).exit).toBe(0);
  expect((await remote.json('task', 'show', '1')).data.status).toBe('done');
});
