import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { write } from '../support/repository.ts';
import { DONE, repositoryRun, until } from './repository-run.ts';

test('a stale lock is mended', async () => {
  const { add, run, task, changed } = repositoryRun();
  const id = add('touch a "$(g rev-parse --git-path index.lock)"');
  expect((await run(['--check', 'true'])).exit).toBe(0);
  expect([task(id).status, changed(id)]).toEqual(['done', ['a']]);
});

test('a folder that is deleted during a run fails it, and does not count as deleting every file', async () => {
  const { add, script, run, task, changed } = repositoryRun();
  const id = add('touch first; exit 1');
  await run(['--once']);
  script(id, 'touch lost; rm -rf "$PWD"');
  await run(['--once', '--check', 'true']);
  expect(task(id)).toMatchObject({ status: 'todo', last_error: expect.stringContaining('folder was deleted') });
  expect(changed(id)).toEqual(['first']);
});

test("a program that the agent made unusable is taken from the user's checkout", async () => {
  const agent = '#!/bin/sh\ntest -f tried && exit; touch tried; chmod -x agent.sh; exit 1\n';
  const { cli, inRoot, add, task } = repositoryRun({ 'agent.sh': agent });
  const id = add('');
  await cli.text(['run', '--worktree', '--trust-exit', '--backoff', '0s', '--', './agent.sh'], inRoot());
  expect(task(id).status).toBe('done');
});

test("a folder whose .git is deleted or replaced still gives its work, and never commits in the user's checkout", async () => {
  const { root, git, add, run, task, changed } = repositoryRun();
  write(root, 'mine.txt', 'x\n');
  const ids = [add('touch a; rm -rf .git'), add('touch a; rm -rf .git; g init -q; save Afresh')];
  await run(['--trust-exit']);
  for (const id of ids) expect([task(id).status, changed(id)]).toEqual(['done', ['a']]);
  expect(git('status', '-s')).toBe('?? mine.txt');
});

test('a branch that is checked out, or cannot be made, blocks its task alone', async () => {
  const { root, git, add, run, task } = repositoryRun();
  const inUse = add('touch a; exit 1');
  await run(['--once']);
  git('switch', task(inUse).branch);
  const [taken, other] = [add('true'), add('true')];
  git('branch', `t2a/${taken}-${task(taken).code.replace(/\W/g, '')}/mine`);
  await run(['--trust-exit', '--into', 'main']);
  expect(task(inUse).blocked_reason).toContain(`is checked out in ${root}`);
  expect([task(taken).status, task(other).status]).toEqual(['blocked', 'done']);
});

test('a fault that would meet every task stops each run, and blocks none', async () => {
  const { root, home, add, run, task } = repositoryRun();
  const ids = [add('true'), add('true')];
  write(home, '.local/state/t2a', 'not a folder');
  expect(await run()).toMatchObject({ exit: 1, stderr: expect.stringContaining('.local/state/t2a') });
  const inside = await run([], { env: { XDG_STATE_HOME: `${root}/state` } });
  expect(inside).toMatchObject({ exit: 4, stderr: expect.stringContaining('Set XDG_STATE_HOME') });
  for (const id of ids) expect(task(id)).toMatchObject({ status: 'todo', attempts: 0 });
});

test('a retry keeps what a killed runner left, and survives a deleted folder or branch', async () => {
  const { git, add, script, start, run, changed, folder, task, reached } = repositoryRun();
  const id = add('touch left "$HOME/started"; sleep 300');
  const { child, ended } = start(['--lease', '1s']);
  await reached('started');
  child.kill('SIGKILL');
  await ended;
  script(id, 'touch second; exit 1');
  await run(['--once', '--max', '9']);
  rmSync(folder(id), { recursive: true });
  script(id, 'touch third; exit 1');
  await run(['--once', '--max', '9']);
  expect(changed(id)).toEqual(['left', 'second', 'third']);
  rmSync(folder(id), { recursive: true });
  git('branch', '-D', task(id).branch);
  script(id, 'touch afresh');
  await run();
  expect(changed(id)).toEqual(['afresh']);
});

test("the agent of a runner that is frozen past its lease cannot touch the next holder's work", async () => {
  const { home, git, add, script, start, task, reached, onMain } = repositoryRun();
  const overwrite = 'echo late | tee shared.txt "$PWD/shared.txt" "$PWD/late"; save Late';
  const id = add(`touch "$HOME/first"; ${until('second')}; ${overwrite}; ${DONE}; touch "$HOME/overwritten"`);
  const first = start(['--lease', '3s', '--trust-exit']);
  await reached('first');
  first.child.kill('SIGSTOP');
  script(id, `echo holder > shared.txt; touch "$HOME/second"; ${until('go')}; ${DONE}`);
  const second = start(['--land', '--check', 'true']);
  await reached('overwritten');
  first.child.kill('SIGCONT');
  await expect.poll(() => first.output.stdout, { timeout: 60_000 }).toMatch(/#1 .*\n[\s\S]*#1 /);
  write(home, 'go', '');
  await Promise.all([first.ended, second.ended]);
  expect([task(id).landing, onMain(), git('show', 'main:shared.txt')]).toEqual(['landed', ['shared.txt'], 'holder']);
});
