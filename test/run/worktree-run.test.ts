import { chmodSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { testCli } from '../support/cli.ts';
import { CLEAN_GIT, commitAll, gitIn, scratchRepository, write } from '../support/repository.ts';

function project() {
  const root = scratchRepository();
  const cli = testCli();
  const t2a = (...args: string[]) => cli.json(args, { cwd: root, env: CLEAN_GIT });
  return {
    root,
    cli,
    t2a,
    run: (script: string, flags: string[] = [], options = {}) =>
      cli.text(['run', '--worktree', ...flags, '--', 'sh', '-c', script], { cwd: root, env: CLEAN_GIT, ...options }),
    show: async (id: string) => (await t2a('task', 'show', id)).data,
    diff: async (id: string) => (await t2a('task', 'diff', id)).data.text,
  };
}

test("workers build on their prerequisites, in the runner's subfolder, and leave the checkout alone", async () => {
  const { root, t2a, run, diff } = project();
  await t2a('task', 'add', 'one');
  await t2a('task', 'add', 'two');
  await t2a('task', 'add', 'three', '--on', '1,2');
  const cwd = path.join(root, 'app');
  mkdirSync(cwd);
  const script = 'seen=$(ls); echo "$seen" > "$T2A_TASK_ID.txt"';
  expect(await run(script, ['--workers', '3', '--trust-exit'], { cwd })).toMatchObject({ exit: 0 });
  const patch = await diff('3');
  expect(patch.match(/^\+.*/gm)).toEqual(['+++ b/app/3.txt', '+1.txt', '+2.txt']);
  expect([gitIn(root, 'status', '-sb', '-uall'), gitIn(root, 'log', '--format=%s')]).toEqual(['## main', 'Start']);
});

const LISTS = 'seen=$(ls *.out); echo $seen > "$T2A_TASK_ID.out"';

test('a chain through a task done by hand keeps the earlier branch', async () => {
  const { t2a, run, diff } = project();
  await t2a('task', 'add', 'one');
  await t2a('task', 'add', 'two', '--on', '1');
  await t2a('task', 'add', 'three', '--on', '2');
  await run(LISTS, ['--trust-exit', '--once']);
  expect((await t2a('task', 'done', '2')).data.status).toBe('done');
  expect((await run(LISTS, ['--trust-exit'])).stdout).not.toContain('Warning');
  expect((await diff('3')).match(/^\+.*/gm)).toEqual(['+++ b/3.out', '+1.out']);
});

test.for([
  [false, '+1.out\n'],
  [true, '+1.out 2.out\n'],
])("a prerequisite's missing commit brings a warning unless it was merged: %s", async ([merged, seen]) => {
  const { root, t2a, run, diff } = project();
  await t2a('task', 'add', 'one');
  const { code } = (await t2a('task', 'add', 'two', '--on', '1')).data;
  await run(LISTS, ['--trust-exit']);
  const name = `2-${code.replace(/\W/g, '')}`;
  if (merged) gitIn(root, 'merge', `t2a/${name}`);
  gitIn(root, 'branch', '-D', `t2a/${name}`);
  gitIn(root, 'reflog', 'expire', '--expire=now', '--all');
  gitIn(root, 'prune');
  await t2a('task', 'add', 'three', '--on', '2');
  const shown = [(await run(LISTS)).stdout, (await t2a('task', 'output', '3')).data.text];
  expect(shown.map((text) => text.includes('#3 may lack the work of #2,'))).toEqual([!merged, !merged]);
  expect(await diff('3')).toContain(seen);
});

test('a program given by a relative path need not be committed', async () => {
  const { root, cli, t2a, diff } = project();
  await t2a('task', 'add', 'one');
  write(root, 'agent.sh', '#!/bin/sh\necho made > a.txt\n');
  chmodSync(path.join(root, 'agent.sh'), 0o755);
  await cli.text(['run', '--worktree', '--', './agent.sh'], { cwd: root, env: CLEAN_GIT });
  expect(await diff('1')).toContain('+made');
});

test('a failed and a sent-back task go on from their work, and the diff outlives the branch', async () => {
  const { root, cli, t2a, run, show, diff } = project();
  const { code } = (await t2a('task', 'add', 'one')).data;
  expect((await t2a('task', 'diff', '1')).error.code).toBe('NOT_FOUND');
  await run('echo first >> a.txt; exit 1', ['--once']);
  await run('echo second >> a.txt', ['--once', '--backoff', '0s']);
  await t2a('task', 'reject', '1', '--reason', 'More');
  await run("printf '\\033[2Jthird\\n' >> a.txt", ['--once', '--check', 'grep -q third a.txt']);
  expect((await show('1')).status).toBe('done');
  const stored = await diff('1');
  expect(stored).toContain('+first\n+second\n+\x1b[2Jthird\n');
  expect((await cli.text(['task', 'diff', '1'])).stdout).toMatch(/\+second\n\+third\n$/);

  const name = `1-${code.replace(/\W/g, '')}`;
  gitIn(root, 'switch', '-q', `t2a/${name}`);
  write(root, 'a.txt', 'by hand\n');
  commitAll(root);
  gitIn(root, 'switch', '-q', 'main');
  // Only the accepted patch lands, so that is the one to show.
  expect(await diff('1')).toBe(stored);
  gitIn(root, 'branch', '-D', `t2a/${name}`);
  expect(await diff('1')).toBe(stored);
});
