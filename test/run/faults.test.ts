import { existsSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { contentOf, write } from '../support/repository.ts';
import { DONE, repositoryRun } from './repository-run.ts';

test('a stale lock, a deleted folder and a write outside a sparse checkout are mended', async () => {
  const { git, add, run, task, changed } = repositoryRun({ 'in/a': '', 'out/a': '', 'out/b': '' });
  git('sparse-checkout', 'set', 'in');
  const ids = [
    add('touch a "$(g rev-parse --git-path index.lock)"'),
    add('touch a; save Mine; rm -rf "$PWD"'),
    add('mkdir out && echo x | tee out/a out/new'),
  ];
  expect((await run(['--check', 'true'])).exit).toBe(0);
  expect(ids.map((id) => [task(id).status, ...changed(id)])).toEqual([
    ['done', 'a'],
    ['done', 'a'],
    ['done', 'out/a', 'out/new'],
  ]);
});

test("a program that the agent made unusable is taken from the user's checkout", async () => {
  const agent = '#!/bin/sh\ntest -f tried && exit; touch tried; chmod -x agent.sh; exit 1\n';
  const { cli, inRoot, add, task } = repositoryRun({ 'agent.sh': agent });
  const id = add('');
  await cli.text(['run', '--worktree', '--trust-exit', '--backoff', '0s', '--', './agent.sh'], inRoot());
  expect(task(id).status).toBe('done');
});

test("a folder that has lost its .git blocks its task, is set aside, and never commits in the user's checkout", async () => {
  const { root, git, add, script, run, t2a, task, folder } = repositoryRun();
  write(root, 'mine.txt', 'x\n');
  const [broken, other] = [add('touch orphan; rm .git'), add('touch a')];
  await run(['--trust-exit']);
  expect(task(broken)).toMatchObject({ attempts: 0, blocked_reason: expect.stringMatching(/no longer.*unblock 1/) });
  expect(task(other).status).toBe('done');
  script(broken, 'touch a');
  await t2a('task', 'unblock', broken);
  await run(['--trust-exit']);
  const folders = path.dirname(folder(broken));
  expect(readdirSync(folders).filter((name) => existsSync(path.join(folders, name, 'orphan')))).toHaveLength(1);
  expect([task(broken).status, git('status', '-s')]).toEqual(['done', '?? mine.txt']);
});

test('a branch that is checked out, or cannot be made, blocks its task alone', async () => {
  const { root, git, add, run, task, folder } = repositoryRun();
  const inUse = add('touch a; exit 1');
  await run(['--once']);
  git('worktree', 'remove', folder(inUse));
  git('switch', task(inUse).branch);
  const [taken, other] = [add('true'), add('true')];
  git('branch', `t2a/${taken}-${task(taken).code.replace(/\W/g, '')}/mine`);
  await run(['--trust-exit', '--into', 'main']);
  expect(task(inUse).blocked_reason).toContain(`is checked out in ${root}`);
  expect([task(taken).status, task(other).status]).toEqual(['blocked', 'done']);
});

test('a fault that would meet every task stops each run, and blocks none', async () => {
  const { root, add, run, task } = repositoryRun();
  const ids = [add('true'), add('true')];
  write(root, '.t2a/worktrees', 'not a folder');
  expect([(await run()).exit, (await run()).exit]).toEqual([1, 1]);
  for (const id of ids) expect(task(id)).toMatchObject({ status: 'todo', attempts: 0 });
});

test('a retry keeps what a killed runner left, and survives a deleted folder or branch', async () => {
  const { home, git, add, script, start, run, changed, folder, task } = repositoryRun();
  const id = add('touch left "$HOME/started"; sleep 300');
  const { child, ended } = start(['--lease', '1s']);
  await expect.poll(() => existsSync(path.join(home, 'started'))).toBe(true);
  child.kill('SIGKILL');
  await ended;
  script(id, 'touch second; exit 1');
  await run(['--once', '--max', '9']);
  rmSync(folder(id), { recursive: true });
  script(id, 'touch third; exit 1');
  await run(['--once', '--max', '9']);
  expect(changed(id)).toEqual(['left', 'second', 'third']);
  git('worktree', 'remove', folder(id));
  git('branch', '-D', task(id).branch);
  script(id, 'touch afresh');
  await run();
  expect(changed(id)).toEqual(['afresh']);
});

test('a runner that resumes after another has finished its task commits nothing', async () => {
  const { home, git, add, script, start, run, task, folder } = repositoryRun();
  const id = add('touch "$HOME/started"; until test -f "$HOME/go"; do sleep 0.05; done; echo late > late');
  const first = start(['--lease', '3s', '--trust-exit']);
  await expect.poll(() => existsSync(path.join(home, 'started'))).toBe(true);
  first.child.kill('SIGSTOP');
  script(id, `touch second; ${DONE}`);
  await run();
  const accepted = git('rev-parse', task(id).branch);
  write(home, 'go', '');
  await expect.poll(() => existsSync(path.join(folder(id), 'late')) && contentOf(folder(id), 'late')).toBe('late\n');
  first.child.kill('SIGCONT');
  await first.ended;
  expect(git('rev-parse', task(id).branch)).toBe(accepted);
  expect(task(id)).toMatchObject({ status: 'done', pending_commit: accepted });
});
